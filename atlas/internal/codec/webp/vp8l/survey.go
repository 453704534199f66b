package vp8l

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A style is which transforms a strip's tiles use. Each transform shrinks
// smooth art, but hides colours and runs that repeat exactly.
type style uint8

const (
	plain        style = iota // for pixel art
	predicted                 // for smooth art that repeats, as frames do
	decorrelated              // predicted and cross-coloured, for paintings
)

// survey returns the best style, up to last, for each of the areas, and about
// how many bytes they will take in all.
func (p *picture) survey(ctx context.Context, o *codec.Options, areas []image.Rectangle, last style) (styles []style, size int, err error) {
	if !p.inColor() {
		last = predicted
	}
	found := make([]codec.Chunk, len(areas))
	err = parallel.For(ctx, len(areas), func(_ *struct{}, i int) (err error) {
		kind := fmt.Sprint("vp8l survey ", p.describe(), last, areas[i].Min.Y == 0)
		found[i], err = o.Cached(kind, p.page.Digest(withRowAbove(areas[i])), func() (codec.Chunk, error) {
			e := encoders.Get()
			defer encoders.Put(e)
			best, size, err := e.tryStyles(p, areas[i], last, o.Effort)
			return codec.Chunk{Data: binary.LittleEndian.AppendUint32([]byte{byte(best)}, uint32(size))}, err
		})
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	for _, chunk := range found {
		styles, size = append(styles, style(chunk.Data[0])), size+int(binary.LittleEndian.Uint32(chunk.Data[1:]))
	}
	return styles, size, nil
}

// tryStyles returns the style in which a sample of the strip is smallest, and the
// size of the strip that this suggests.
func (e *encoder) tryStyles(p *picture, area image.Rectangle, last style, level codec.Effort) (best style, size int, err error) {
	bands := sampleBands(area, level)
	sizes, err := e.sizesOf(p, area, bands, last)
	// Thin bands miss repeats, from which the styles gain unequally. So a close
	// call is made again on a deeper sample.
	if err == nil && bands[0] != area && level != codec.Fast && isCloseCall(sizes) {
		const deepPixels = 1 << 17
		rows := min(max(deepPixels/area.Dx(), 2*rowUnit), area.Dy())
		top := area.Min.Y + (area.Dy()-rows)/2
		sizes, err = e.sizesOf(p, area, []image.Rectangle{image.Rect(0, top, area.Dx(), top+rows)}, last)
	}
	size = slices.Min(sizes)
	return style(slices.Index(sizes, size)), size, err
}

// sizesOf returns the size of the strip in each style that some bands of it suggest.
func (e *encoder) sizesOf(p *picture, area image.Rectangle, bands []image.Rectangle, last style) ([]int, error) {
	samples, sizes := e.samples[:last+1], make([]int, last+1)
	for s := range samples {
		samples[s] = samples[s][:0]
	}
	sampled := 0
	for _, band := range bands {
		if err := p.load(&e.painter, &e.rows, band); err != nil {
			return sizes, err
		}
		sampled += band.Dy()
		samples[plain] = append(samples[plain], e.rows.all()...)
		e.chooser.subtract(&e.rows, e.chooser.choose(&e.rows))
		samples[predicted] = append(samples[predicted], e.rows.all()...)
		if last == decorrelated {
			crossColor(&e.rows, p.colorTileBits(), nil)
			samples[decorrelated] = append(samples[decorrelated], e.rows.all()...)
		}
	}
	for s, pix := range samples {
		e.tokenize(passage{pix: pix, width: p.width(), residuals: style(s) != plain, cacheBits: p.cacheBits()}, effort{depth: 2})
		var h histogram
		h.add(e.stream.tokens)
		cost := h.cost()/entropy.Bit + int64(e.stream.plainSize)
		if style(s) == plain {
			cost -= cost / 32 // it has most to gain from the repeats that a sample misses
		}
		sizes[s] = int(cost * int64(area.Dy()) / int64(8*sampled))
	}
	return sizes, nil
}

// isCloseCall reports whether the sizes leave it in doubt that plain is best, or is not.
func isCloseCall(sizes []int) bool {
	other := slices.Min(sizes[predicted:])
	return 4*sizes[plain] < 5*other && 7*other < 8*sizes[plain]
}

// sampleBands spreads bands of rows evenly over a strip. A small strip is its own sample.
func sampleBands(area image.Rectangle, level codec.Effort) (bands []image.Rectangle) {
	const oneIn, small = 9, 1 << 16
	if level == codec.Best || area.Dx()*area.Dy() <= small || area.Dy() <= 2*rowUnit {
		return []image.Rectangle{area}
	}
	count := max(area.Dy()/(oneIn*rowUnit), 1)
	for i := range count {
		top := area.Min.Y + (2*i+1)*area.Dy()/(2*count) - rowUnit/2
		bands = append(bands, image.Rect(0, top, area.Dx(), top+rowUnit))
	}
	return bands
}
