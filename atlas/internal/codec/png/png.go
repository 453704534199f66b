// Package png encodes pages as exact 8-bit RGBA PNG files. It paints,
// compresses and caches a strip of rows at a time, so it never holds a page.
package png

import (
	"context"
	"encoding/binary"
	"image"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

type scratch struct {
	encoder pngwrite.Encoder
	pixels  []byte
}

// scratches outlive a page, since a deflater costs more to make than a small
// page does to encode.
var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Encode is a [codec.Encoder].
func Encode(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
	rows := pngwrite.StripRows(page.Size.X)
	strips := make([]pngwrite.Strip, (page.Size.Y+rows-1)/rows)
	err := parallel.For(ctx, len(strips), func(_ *struct{}, i int) (err error) {
		area := image.Rect(0, i*rows, page.Size.X, (i+1)*rows).Intersect(page.Bounds())
		strips[i], err = encodeStrip(page, area, o)
		o.Advance(area.Dx() * area.Dy())
		return err
	})
	if err != nil {
		return codec.Encoded{}, err
	}
	return codec.Encoded{Parts: pngwrite.Parts(page.Size, strips), Sum: sumOf(strips)}, nil
}

// encodeStrip caches a strip as its chunk, followed by its Adler checksum.
func encodeStrip(page *codec.Page, area image.Rectangle, o *codec.Options) (pngwrite.Strip, error) {
	stored, err := o.Cached("png", page.Digest(area), func() (codec.Chunk, error) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		rows, err := page.PaintInto(&s.pixels, area)
		if err != nil {
			return codec.Chunk{}, err
		}
		strip := s.encoder.Strip(rows, pngwrite.Effort(o.Effort))
		return codec.Chunk{Data: binary.LittleEndian.AppendUint32(strip.Chunk, strip.Adler)}, nil
	})
	if err != nil {
		return pngwrite.Strip{}, err
	}
	end := len(stored.Data) - 4
	return pngwrite.Strip{
		Chunk: stored.Data[:end], Adler: binary.LittleEndian.Uint32(stored.Data[end:]), Length: area.Dy() * (1 + 4*area.Dx()),
	}, nil
}

// sumOf hashes the two checksums that each strip already has.
func sumOf(strips []pngwrite.Strip) uint64 {
	var sums []byte
	for _, s := range strips {
		sums = append(binary.LittleEndian.AppendUint32(sums, s.Adler), s.Chunk[len(s.Chunk)-4:]...)
	}
	return xxh3.Hash(sums)
}
