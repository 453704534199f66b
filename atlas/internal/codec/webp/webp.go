// Package webp encodes pages as WebP files, exact or lossy. Package vp8l makes
// the exact streams, vp8 the lossy ones, and webpread decodes the files.
package webp

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/vp8"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/vp8l"
	"github.com/atlaspack/atlaspack/atlas/internal/riff"
)

// MostSide is the longest side that a WebP file can have.
const MostSide = 16383

// EncodeLossless is a [codec.Encoder] that keeps every pixel, seen or not.
func EncodeLossless(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
	stream, err := vp8l.Encode(ctx, page, o, vp8l.All)
	return codec.Encoded{Parts: riff.File(riff.Chunk("VP8L", stream))}, err
}

// Encode is a [codec.Encoder] that keeps alpha exactly and loses some colour,
// unless the page is about as small with nothing lost, as pixel art is. A page
// that holds data is exact too: the lossy format can only treat channels as
// colour, and keeps a quarter of what tells them apart.
func Encode(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
	if page.HasData() {
		return EncodeLossless(ctx, page, o)
	}
	guess, err := guessSizes(ctx, page, o)
	if err != nil {
		return codec.Encoded{}, err
	}
	var (
		exact    codec.Encoded
		exactErr error
		running  sync.WaitGroup
	)
	if guess.exactMayWin() {
		running.Go(func() { exact, exactErr = EncodeLossless(ctx, page, o) })
	}
	// Without a firm guess both ways are needed, so they share the cores.
	if guess.exactMayWin() && guess.firm {
		running.Wait()
		if exactErr != nil || guess.exactHasWon(riff.Size(exact.Parts)) {
			return exact, exactErr
		}
	}
	lossy, err := encodeLossy(ctx, page, o)
	running.Wait()
	switch {
	case exactErr != nil:
		return exact, exactErr
	case errors.Is(err, vp8.ErrTooLarge):
		return EncodeLossless(ctx, page, o)
	case err == nil && exact.Parts != nil && exactWins(riff.Size(exact.Parts), riff.Size(lossy.Parts)):
		return exact, nil
	}
	return lossy, err
}

func encodeLossy(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
	var (
		color  [][]byte
		alpha  []byte
		losses []codec.Loss
	)
	// Each fills the cores that the other leaves idle between its stages.
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		color, losses, err = vp8.Encode(ctx, page, o)
		return err
	})
	group.Go(func() (err error) {
		alpha, err = vp8l.Encode(ctx, page, o, vp8l.Alpha)
		return err
	})
	if err := group.Wait(); err != nil {
		return codec.Encoded{}, err
	}
	// The first byte of the alpha chunk says that a lossless stream follows.
	parts := riff.File(riff.Extended(page.Size, true), riff.Chunk("ALPH", []byte{1}, alpha), riff.Chunk("VP8 ", color...))
	return codec.Encoded{Parts: parts, Losses: losses}, nil
}

// exactWins allows a few more bytes for losing nothing.
func exactWins(exact, lossy int) bool { return exact <= lossy+lossy/16 }
