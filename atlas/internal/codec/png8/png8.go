// Package png8 encodes a page as a PNG file with a palette of 256 colours.
//
// It surveys a sample of the sprites' pixels, groups those into clusters whose
// centres are the palette, and gives each pixel its nearest entry. Distances
// are taken as they reach the screen, with colour multiplied by alpha, and all
// arithmetic is in integers. A page of few enough colours is stored exactly.
package png8

import (
	"bytes"
	"context"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

// stripPixels is about the size of a strip, the unit of work for one core.
const stripPixels = 512 << 10

// A plan is what an effort spends its time on.
type plan struct {
	samples int // about how many pixels the palette is chosen from
	rounds  int // the most times that the clusters are refined
}

var plans = [...]plan{
	codec.Fast: {samples: 32 << 10, rounds: 4},
	codec.Good: {samples: 128 << 10, rounds: 16},
	codec.Best: {samples: 1 << 20, rounds: 60},
}

// Encode is a [codec.Encoder]. Any change to a page changes its palette, so
// the page is cached as a whole.
func Encode(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
	kind := "png8"
	if o.Dither {
		kind += canvasDigest(page)
	}
	chunk, err := o.Cached(kind, page.Digest(page.Bounds()), func() (codec.Chunk, error) {
		samples := plans[o.Effort].samples
		found, err := surveyPage(ctx, page, samples)
		// The time goes by distinct samples, so a sparse or plain page can have more.
		if err == nil && found.exact == nil && len(found.samples) < samples/8 && page.Size.X*page.Size.Y >= 2*samples {
			found, err = surveyPage(ctx, page, 4*samples)
		}
		if err != nil {
			return codec.Chunk{}, err
		}
		return write(ctx, page, choosePalette(found, page, plans[o.Effort].rounds), o)
	})
	return codec.Encoded{Parts: [][]byte{chunk.Data}, Losses: chunk.Losses}, err
}

// strips cuts the page into bands of rows.
func strips(page *codec.Page) []image.Rectangle {
	var all []image.Rectangle
	rows := max(1, stripPixels/page.Size.X)
	for y := 0; y < page.Size.Y; y += rows {
		all = append(all, image.Rect(0, y, page.Size.X, min(y+rows, page.Size.Y)))
	}
	return all
}

// A writer is the scratch memory of one core.
type writer struct {
	mapper  *mapper
	encoder pngwrite.Encoder
	pixels  []byte
	indexes []byte
}

// write returns the page's file in the given palette, and each cell's loss.
func write(ctx context.Context, page *codec.Page, p *palette, o *codec.Options) (codec.Chunk, error) {
	areas := strips(page)
	compressed, stripLosses := make([]pngwrite.Strip, len(areas)), make([][]codec.Loss, len(areas))
	err := parallel.For(ctx, len(areas), func(w *writer, i int) error {
		rows, err := page.PaintInto(&w.pixels, areas[i])
		if err != nil {
			return err
		}
		if w.mapper == nil {
			w.mapper = newMapper(p, o.Dither, len(rows.Pix)/4)
		}
		// Outside the cells, index 0 is clear if any entry is.
		w.indexes = slices.Grow(w.indexes[:0], len(rows.Pix)/4)[:len(rows.Pix)/4]
		clear(w.indexes)
		for _, cell := range page.Touching(rows.Rect) {
			stripLosses[i] = append(stripLosses[i], w.mapper.mapCell(w.indexes, rows, &page.Cells[cell]))
		}
		compressed[i] = w.encoder.IndexedStrip(w.indexes, page.Size.X, p.colors, pngwrite.Effort(o.Effort))
		o.Advance(len(w.indexes))
		return nil
	})
	if err != nil {
		return codec.Chunk{}, err
	}
	losses := make([]codec.Loss, len(page.Cells))
	for i, area := range areas {
		for j, cell := range page.Touching(area) {
			losses[cell].Add(stripLosses[i][j])
		}
	}
	return codec.Chunk{Data: bytes.Join(pngwrite.IndexedParts(page.Size, p.colors, compressed), nil), Losses: losses}, nil
}
