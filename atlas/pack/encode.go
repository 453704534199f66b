package pack

import (
	"context"
	"errors"
	"image"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/png"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

const (
	// pixelsAtOnce bounds the pictures that are encoded together, since some
	// encoders hold a whole one. A larger picture is encoded alone.
	pixelsAtOnce = 2 * 4096 * 4096
	// stepPixels are the pixels in one step of progress.
	stepPixels = 128 << 10
)

// Encode returns the native files of an atlas whose pages are in memory: its
// pages as exact PNG files and then its sidecar, or its single file. It sets
// each picture's File and Stamp. [Files] writes the other textures.
func Encode(ctx context.Context, a *atlas.Atlas, naming Naming, effort Effort) ([]atlas.File, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	var sheets []sheet
	for _, picture := range a.Pictures() {
		if picture.Image == nil || picture.Image.Rect != (image.Rectangle{Max: picture.Size}) {
			return nil, errors.New("a page has no image of its stated size; pack or load the whole atlas first")
		}
		sheets = append(sheets, sheet{picture, codec.PageOf(picture.Image)})
	}
	a.Textures = nil
	encoded, err := encodeSheets(ctx, sheets, a.StoredTextures(), &Options{Effort: effort}, nil, nil)
	if err != nil {
		return nil, err
	}
	artifacts, err := naming.artifacts(ctx, a, encoded)
	if err != nil {
		return nil, err
	}
	return naming.withSidecar(a, artifacts)
}

// Encode returns the files of the atlas's pictures in each of its textures, or
// its single file. It records their names and stamps in the atlas, and sets
// l.Losses. If progress is not nil, it is called concurrently as each of total
// steps ends.
func (l *Layout) Encode(ctx context.Context, naming Naming, progress func(total int)) ([]artifact.Artifact, error) {
	encoded, err := encodeSheets(ctx, l.sheets(), l.Atlas.StoredTextures(), &l.options, l.cache, progress)
	if err != nil {
		return nil, err
	}
	l.Losses = l.lossesOf(encoded)
	return naming.artifacts(ctx, l.Atlas, encoded)
}

// PNGBytes returns about how large the atlas's pictures would be in [atlas.PNG],
// for a small part of the time that encoding them takes.
func (l *Layout) PNGBytes(ctx context.Context) (int64, error) {
	var pages []*codec.Page
	for _, s := range l.sheets() {
		pages = append(pages, s.page)
	}
	return png.Estimate(ctx, pages, l.cache)
}

// An encodedSheet is a picture in one texture, before it is a file.
type encodedSheet struct {
	sheet
	codec.Encoded
	texture atlas.Texture
	effort  Effort
	// style is how the pixels were given to the encoder.
	style BlockStyle
}

// encodeSheets returns every sheet in the first texture, then in the second, and so on.
func encodeSheets(ctx context.Context, sheets []sheet, textures []atlas.Texture, o *Options, cache Cache, progress func(total int)) ([]encodedSheet, error) {
	var (
		encoded []encodedSheet
		steps   int
	)
	for _, t := range textures {
		for _, s := range sheets {
			encoded, steps = append(encoded, encodedSheet{sheet: s, texture: t, effort: o.Effort}), steps+s.steps()
		}
	}
	memory := semaphore.NewWeighted(pixelsAtOnce)
	err := parallel.For(ctx, len(encoded), func(_ *struct{}, i int) (err error) {
		e := &encoded[i]
		weight := min(int64(e.Size.X*e.Size.Y), pixelsAtOnce)
		if err := memory.Acquire(ctx, weight); err != nil {
			return err
		}
		defer memory.Release(weight)
		options := codec.Options{Effort: codec.Effort(o.Effort), Quality: o.Quality, Dither: o.Dither, MipLevels: o.MipLevels, Cache: cache}
		if progress != nil {
			options.Progress = inSteps(e.steps(), func() { progress(steps) })
		}
		page := e.page
		if e.texture.BlockSide() > 0 {
			page = o.Blocks.apply(e.sheet)
			e.style = BlockStyle{page.Premultiplied, o.Blocks.BottomUp}
		}
		e.Encoded, err = encoders[e.texture].encode(ctx, page, &options)
		options.Advance(e.steps() * stepPixels)
		return err
	})
	return encoded, err
}

func (s *sheet) steps() int { return roundUp(s.Size.X*s.Size.Y, stepPixels) / stepPixels }

// inSteps returns a function that counts pixels, and calls step for every
// stepPixels of them, up to so many times.
func inSteps(most int, step func()) func(pixels int) {
	var done atomic.Int64
	return func(pixels int) {
		after := int(done.Add(int64(pixels)))
		for range min(after/stepPixels, most) - (after-pixels)/stepPixels {
			step()
		}
	}
}
