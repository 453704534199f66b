package png

import (
	"context"
	"image"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

// Estimate returns about how many bytes the pages would take as PNG files. Of
// large ones it encodes only thin bands, spread evenly.
func Estimate(ctx context.Context, pages []*codec.Page, cache codec.Cache) (int64, error) {
	const (
		bandRows   = 24
		fewPixels  = 256 << 10 // are encoded whole
		mostSpread = 16
	)
	type sample struct {
		page *codec.Page
		band image.Rectangle
		rows int // how many it stands for
	}
	var (
		samples []sample
		pixels  int
	)
	for _, page := range pages {
		pixels += page.Size.X * page.Size.Y
	}
	spread := min(pixels/fewPixels+1, mostSpread)
	for _, page := range pages {
		// Deflate looks back 32 KiB, which is many rows of a narrow page.
		height := max(bandRows, (16<<10)/page.Size.X)
		if spread == 1 {
			height = pngwrite.StripRows(page.Size.X) // which is exact, and quicker than many bands
		}
		for y := 0; y < page.Size.Y; y += spread * height {
			rows := min(spread*height, page.Size.Y-y)
			top := y + max(rows-height, 0)/2
			samples = append(samples, sample{page, image.Rect(0, top, page.Size.X, top+min(height, rows)), rows})
		}
	}
	var total atomic.Int64
	o := codec.Options{Effort: codec.Good, Cache: cache}
	err := parallel.For(ctx, len(samples), func(_ *struct{}, i int) error {
		s := samples[i]
		strip, err := encodeStrip(s.page, s.band, &o)
		total.Add(int64(len(strip.Chunk)) * int64(s.rows) / int64(s.band.Dy()))
		return err
	})
	return total.Load(), err
}
