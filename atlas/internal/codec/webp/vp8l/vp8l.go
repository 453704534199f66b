// Package vp8l encodes pages in WebP's lossless format, as RFC 9649 specifies it.
//
// A page is cut into strips of rows, which are encoded at once and cached
// alone. Each has its own prefix codes, so joining them is little more than
// laying their bits end to end. The stages, a file for each:
//
//	palette.go     find whether the page has few colours
//	picture.go     paint it as colours or indexes
//	survey.go      try a sample of each strip in each style
//	tiles.go       choose each tile's predictor (predict.go), and subtract it, then green
//	crosscolor.go  take out what one channel's residuals tell of another's
//	parse.go       choose literals, cached colours and copies (match.go) by price
//	group.go       sort tiles into groups that share prefix codes, from seed.go
//	prefix.go      make the codes, and describe them
//	join.go        write the header and the maps of tiles, then the strips
package vp8l

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// An effort is the limits of the searches.
type effort struct {
	depth    int    // places tried for each copy
	reparse  int    // further parses, each at the prices that the last one showed
	rounds   int    // of grouping tiles
	lookBack bool   // whether copies may come from the strip before
	steps    []int8 // by which to move colour multipliers
	// careful groups by every tile, starts with more groups, and tries plainer prefix codes.
	careful bool
}

var efforts = [...]effort{
	codec.Fast: {depth: 1, rounds: 1},
	codec.Good: {depth: 8, rounds: 5, lookBack: true, steps: []int8{2}},
	codec.Best: {depth: 64, reparse: 2, rounds: 10, lookBack: true, steps: []int8{8, 4, 2}, careful: true},
}

// These stand in for Good. Alpha is the lesser part of its file, and a small page takes little time.
var (
	alphaEffort = effort{depth: 2, rounds: 2}
	smallEffort = effort{depth: 32, rounds: 6, lookBack: true, steps: []int8{8, 4, 2}, careful: true}
)

// Encode returns the stream of a page, whose sides must be at most 16384.
func Encode(ctx context.Context, page *codec.Page, o *codec.Options, channels Channels) ([]byte, error) {
	p := &plan{picture: picture{page: page, channels: channels}, options: o}
	var err error
	if p.palette, err = p.findPalette(ctx, o); err != nil {
		return nil, err
	}
	p.areas = cutStrips(page.Size, p.width())
	if p.styles, _, err = p.survey(ctx, o, p.areas, decorrelated); err != nil {
		return nil, err
	}
	strips, err := p.encodeStrips(ctx)
	if err != nil {
		return nil, err
	}
	return p.join(ctx, strips)
}

// Estimate returns about how many bytes the bands of a page would take alone.
func Estimate(ctx context.Context, page *codec.Page, o *codec.Options, channels Channels, bands []image.Rectangle) (int, error) {
	p := picture{page: page, channels: channels}
	_, size, err := p.survey(ctx, o, bands, predicted) // the last style gains too little to matter here
	return size, err
}

// A plan is how a page is to be encoded.
type plan struct {
	picture
	options *codec.Options
	areas   []image.Rectangle // of the strips
	styles  []style           // likewise
}

// cutStrips divides a page whose rows are stored as width pixels. Strips are
// large enough to pay for their codes, and else as many as lets cores share
// them evenly. They depend on nothing but the size.
func cutStrips(size image.Point, width int) (areas []image.Rectangle) {
	const leastPixels, mostPixels, leastStrips = 1 << 17, 1 << 20, 4
	pixels := width * size.Y
	count := max((pixels+2*mostPixels-1)/(2*mostPixels)*2, min(pixels/leastPixels, leastStrips))
	if pixels < 2*leastPixels {
		count = 1
	}
	height := (size.Y + count*rowUnit - 1) / (count * rowUnit) * rowUnit
	for y := 0; y < size.Y; y += height {
		areas = append(areas, image.Rect(0, y, size.X, min(y+height, size.Y)))
	}
	return areas
}

// predicted reports whether the stream has the predictor transform at all.
func (p *plan) predicted() bool { return slices.Max(p.styles) >= predicted }

func (p *plan) encodeStrips(ctx context.Context) ([]strip, error) {
	strips := make([]strip, len(p.areas))
	return strips, parallel.For(ctx, len(strips), func(_ *struct{}, i int) error {
		job := p.job(i)
		kind := fmt.Sprint("vp8l ", p.describe(), job.style, job.history, job.hasPredictors, job.groups, job.effort, job.area.Min.Y == 0)
		stored, err := p.options.Cached(kind, p.page.Digest(withRowAbove(job.area)), func() (codec.Chunk, error) {
			e := encoders.Get()
			defer encoders.Put(e)
			s, err := e.encodeStrip(&p.picture, job)
			return codec.Chunk{Data: s.marshal()}, err
		})
		if err != nil {
			return err
		}
		strips[i] = unmarshalStrip(stored.Data)
		if p.channels == All {
			p.options.Advance(p.areas[i].Dx() * p.areas[i].Dy())
		}
		return nil
	})
}

func (p *plan) job(i int) stripJob {
	// Decoders are slow with more groups than this, or refuse them.
	const mostPageGroups = 1000
	job := stripJob{
		area: p.areas[i], style: p.styles[i], hasPredictors: p.predicted(),
		groups: min(mostGroups, mostPageGroups/len(p.areas)), effort: efforts[p.options.Effort],
	}
	switch {
	case p.options.Effort != codec.Good:
	case p.channels == Alpha:
		job.effort = alphaEffort
	case p.isSmall():
		job.effort = smallEffort
	}
	// Plain strips live by their copies, so they may also copy from the strip
	// before, whose residuals are known without encoding it.
	if i > 0 && job.style == plain && p.styles[i-1] == plain && job.effort.lookBack {
		job.history = p.areas[i-1].Dy()
		job.area.Min.Y -= job.history
	}
	return job
}

// describe tells the cache how the picture's pixels follow from the page's.
func (p *picture) describe() string {
	if p.palette == nil {
		return fmt.Sprint(p.channels, p.keepsGreen, p.cacheBits(), p.colorTileBits())
	}
	return fmt.Sprintf("%s %x", p.channels, p.palette.colors)
}
