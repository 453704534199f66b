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

// A forecast is the bytes that a sample suggests for a strip, by style. Its
// fields are exported for package binary.
type forecast struct {
	// Green is subtracted from the whole page or from none of it. Art that is
	// shaded in green alone is smaller with it kept.
	Subtracted, Kept [decorrelated + 1]int32
}

// survey returns the best style, up to last, for each of the areas, and about
// how many bytes they will take in all. It also settles p.keepsGreen.
func (p *picture) survey(ctx context.Context, o *codec.Options, areas []image.Rectangle, last style) (styles []style, size int, err error) {
	if !p.inColor() {
		last = predicted
	}
	forecasts := make([]forecast, len(areas))
	err = parallel.For(ctx, len(areas), func(_ *struct{}, i int) error {
		kind := fmt.Sprint("vp8l survey ", p.describe(), last, areas[i].Min.Y == 0)
		stored, err := o.Cached(kind, p.page.Digest(withRowAbove(areas[i])), func() (codec.Chunk, error) {
			e := encoders.Get()
			defer encoders.Put(e)
			f, err := e.tryStyles(p, areas[i], last, o.Effort)
			if err != nil {
				return codec.Chunk{}, err
			}
			data, err := binary.Append(nil, binary.LittleEndian, f)
			return codec.Chunk{Data: data}, err
		})
		if err == nil {
			_, err = binary.Decode(stored.Data, binary.LittleEndian, &forecasts[i])
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	var subtracted, kept choice
	for _, f := range forecasts {
		subtracted.addBest(f.Subtracted[:last+1])
		kept.addBest(f.Kept[:last+1])
	}
	p.keepsGreen = kept.size < subtracted.size
	if p.keepsGreen {
		return kept.styles, kept.size, nil
	}
	return subtracted.styles, subtracted.size, nil
}

// A choice is a style for each strip, and their size in all.
type choice struct {
	styles []style
	size   int
}

func (c *choice) addBest(sizes []int32) {
	least := slices.Min(sizes)
	c.styles, c.size = append(c.styles, style(slices.Index(sizes, least))), c.size+int(least)
}

// tryStyles encodes a sample of the strip in each style up to last.
func (e *encoder) tryStyles(p *picture, area image.Rectangle, last style, level codec.Effort) (forecast, error) {
	bands := sampleBands(area, level)
	f, err := e.tryBands(p, area, bands, last)
	// Thin bands miss repeats, from which the styles gain unequally. So a close
	// call is made again on a deeper sample.
	if err == nil && bands[0] != area && level != codec.Fast && isCloseCall(f.Subtracted[:last+1]) {
		const deepPixels = 1 << 17
		rows := min(max(deepPixels/area.Dx(), 2*rowUnit), area.Dy())
		top := area.Min.Y + (area.Dy()-rows)/2
		return e.tryBands(p, area, []image.Rectangle{image.Rect(0, top, area.Dx(), top+rows)}, last)
	}
	return f, err
}

// tryBands returns what some bands of the strip suggest for all of it.
func (e *encoder) tryBands(p *picture, area image.Rectangle, bands []image.Rectangle, last style) (f forecast, err error) {
	samples := e.samples[:last+1]
	for s := range samples {
		samples[s] = samples[s][:0]
	}
	sampled := 0
	for _, band := range bands {
		if err := p.load(&e.painter, &e.rows, band); err != nil {
			return f, err
		}
		sampled += band.Dy()
		samples[plain] = append(samples[plain], e.rows.all()...)
		e.chooser.subtract(&e.rows, e.chooser.choose(&e.rows))
		e.rows.subtractGreen(e.rows.all())
		samples[predicted] = append(samples[predicted], e.rows.all()...)
		if last == decorrelated {
			crossColor(&e.rows, p.colorTileBits(), nil)
			samples[decorrelated] = append(samples[decorrelated], e.rows.all()...)
		}
	}
	e.rows.subtractGreen(samples[plain])
	for s, pix := range samples {
		e.tokenize(passage{pix: pix, width: p.width(), residuals: style(s) != plain, cacheBits: p.cacheBits()}, effort{depth: 2})
		var h histogram
		h.add(e.stream.tokens)
		size := func() int32 {
			cost := h.cost()/entropy.Bit + int64(e.stream.plainSize)
			if style(s) == plain {
				cost -= cost / 20 // it needs no maps, and has most to gain from the repeats that a sample misses
			}
			return int32(cost * int64(area.Dy()) / int64(8*sampled))
		}
		f.Subtracted[s] = size()
		// Multipliers can stand in for the subtraction, at a small cost.
		f.Kept[s] = f.Subtracted[s] + f.Subtracted[s]/32
		if p.inColor() && style(s) != decorrelated {
			h.restoreGreen(e.stream.tokens)
			f.Kept[s] = size()
		}
	}
	return f, nil
}

// restoreGreen counts the tokens' red and blue again, as if green had not been subtracted.
func (h *histogram) restoreGreen(tokens []token) {
	clear(h[redBase:alphaBase])
	for _, t := range tokens {
		if t[0] < lengthBase {
			green := t[0] - greenBase
			h[redBase+(t[1]-redBase+green)%256]++
			h[blueBase+(t[2]-blueBase+green)%256]++
		}
	}
}

// isCloseCall reports whether the sizes leave it in doubt that plain is best, or is not.
func isCloseCall(sizes []int32) bool {
	other := slices.Min(sizes[predicted:])
	return 4*sizes[plain] < 5*other && 7*other < 8*sizes[plain]
}

// sampleBands spreads bands of rows evenly over a strip, two at least if there
// is room, since one may fall on art unlike the rest. A small strip is its own sample.
func sampleBands(area image.Rectangle, level codec.Effort) (bands []image.Rectangle) {
	const oneIn, small = 9, 1 << 16
	if level == codec.Best || area.Dx()*area.Dy() <= small || area.Dy() <= 2*rowUnit {
		return []image.Rectangle{area}
	}
	count := max(area.Dy()/(oneIn*rowUnit), min(area.Dy()/(2*rowUnit), 2))
	for i := range count {
		top := area.Min.Y + (2*i+1)*area.Dy()/(2*count) - rowUnit/2
		bands = append(bands, image.Rect(0, top, area.Dx(), top+rowUnit))
	}
	return bands
}
