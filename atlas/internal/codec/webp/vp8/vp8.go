// Package vp8 encodes the colour of pages in WebP's lossy format, a key frame
// of VP8 as RFC 6386 specifies it.
//
// A page is cut into strips of rows, which are coded at once and cached alone:
// the first row of each uses only modes that do not look up. What is left for
// the whole page is to write them with the odds that suit it. The stages:
//
//	weights.go   weigh each pixel by how much of it can be seen
//	source.go    convert to luma and chroma, and sharpen.go the chroma
//	segment.go   pick each macroblock's quantisers, by quality and by its art
//	choose.go    try modes (predict.go) for whole macroblocks, and blocks.go for
//	             each block, through transform.go and quantize.go; and keep
//	             what costs least in error and bits
//	record.go    keep each row's tokens (tokens.go) until their odds are known
//	loss.go      decode the rows again, to measure what each sprite lost
//	frame.go     write modes and tokens through boolwriter.go
package vp8

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

var efforts = [...]effort{
	codec.Fast: {wholeModes: 1, blockModes: 1, outlineModes: 1},
	codec.Good: {wholeModes: 1, blockModes: 2, outlineModes: 1},
	codec.Best: {wholeModes: wholeModeCount, blockModes: blockModeCount, outlineModes: blockModeCount},
}

// settings are all that a strip depends on, beside its pixels.
type settings struct {
	tuning *tuning
	effort effort
	thrift int32
}

func newSettings(o *codec.Options) settings {
	return settings{newTuning(o.Quality), efforts[o.Effort], 1}
}

// ErrTooLarge says that a page has more detail than a frame can describe.
var ErrTooLarge = errors.New("the page is too large for lossy WebP")

// Encode returns the contents of a "VP8 " chunk, in parts, and each cell's
// loss if alpha is stored exactly. Every cell is taken as colour.
func Encode(ctx context.Context, page *codec.Page, o *codec.Options) (parts [][]byte, losses []codec.Loss, err error) {
	return encodeWithin(ctx, page, o, mostModeBytes)
}

// encodeWithin chooses ever plainer modes until they fit in so many bytes. The
// format leaves them little room, so a page of more than 4096×4096 may need that.
func encodeWithin(ctx context.Context, page *codec.Page, o *codec.Options, modeBytes int) ([][]byte, []codec.Loss, error) {
	const mostThrift = 256
	for s := newSettings(o); s.thrift <= mostThrift; s.thrift *= 2 {
		strips, losses, err := encodeStrips(ctx, page, o, s, cutStrips(page.Size))
		if err != nil {
			return nil, nil, err
		}
		f := newFrame(page.Size, s.tuning, strips)
		streams, err := f.streams(ctx)
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(streams, func(stream []byte) bool { return len(stream) > mostTokenBytes }) {
			break
		}
		if len(streams[0]) <= modeBytes {
			return f.parts(streams), losses, nil
		}
		if 3*len(streams[0]) > 4*modeBytes {
			s.thrift *= 2 // it is far over, and each try is a whole encoding
		}
	}
	return nil, nil, ErrTooLarge
}

// Estimate returns about how many bytes the bands of a page would take.
func Estimate(ctx context.Context, page *codec.Page, o *codec.Options, bands []image.Rectangle) (size int, err error) {
	s, quiet := newSettings(o), *o
	quiet.Progress = nil
	strips, _, err := encodeStrips(ctx, page, &quiet, s, bands)
	if err != nil {
		return 0, err
	}
	streams, err := newFrame(page.Size, s.tuning, strips).streams(ctx)
	for _, stream := range streams {
		size += len(stream)
	}
	return size, err
}

// cutStrips divides a page into strips tall enough that their blind first rows cost little.
func cutStrips(size image.Point) (areas []image.Rectangle) {
	const leastRows, mostRows, leastPixels, enoughStrips = 128, 256, 1 << 16, 8
	height := 16 * macroblocks(max(min(size.Y/enoughStrips, mostRows), leastRows, leastPixels/size.X))
	for y := 0; y < size.Y; y += height {
		areas = append(areas, image.Rect(0, y, size.X, min(y+height, size.Y)))
	}
	return areas
}

func encodeStrips(ctx context.Context, page *codec.Page, o *codec.Options, s settings, areas []image.Rectangle) ([]*strip, []codec.Loss, error) {
	strips, chunks := make([]*strip, len(areas)), make([]codec.Chunk, len(areas))
	err := parallel.For(ctx, len(areas), func(_ *struct{}, i int) (err error) {
		area := areas[i]
		kind := fmt.Sprint("vp8 ", s.thrift, page.Bleed, area.Min.Y == 0, area.Dy())
		chunks[i], err = o.Cached(kind, page.Digest(withMargin(area, page)), func() (codec.Chunk, error) {
			e := encoders.Get()
			defer encoders.Put(e)
			coded, losses, err := e.encodeStrip(page, area, s)
			if err != nil {
				return codec.Chunk{}, err
			}
			return codec.Chunk{Data: coded.marshal(), Losses: losses}, nil
		})
		if err == nil {
			strips[i] = unmarshalStrip(chunks[i].Data, macroblocks(area.Dx()))
			o.Advance(area.Dx() * area.Dy())
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	losses := make([]codec.Loss, len(page.Cells))
	for i, area := range areas {
		for n, cell := range page.Touching(area) {
			losses[cell].Add(chunks[i].Losses[n])
		}
	}
	return strips, losses, nil
}
