package webp

import (
	"cmp"
	"context"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/vp8"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/vp8l"
)

// sizes are the bytes that a sample suggests for a page. Both are 0 if there
// was no sample, and each way must be tried in full.
type sizes struct {
	exact, lossy int
	// firm says that the sample was large enough to rule out the lossy way.
	firm bool
}

// exactMayWin allows for a sample's having fewer repeats to copy than the page.
func (s sizes) exactMayWin() bool { return 3*s.exact <= 4*s.lossy }

// exactHasWon reports that there is no need to try the lossy way, given the true
// exact size. The guesses must be close too, since a sample that fell on the
// densest art overstates both.
func (s sizes) exactHasWon(exact int) bool { return exact <= s.lossy && 5*s.exact <= 6*s.lossy }

// guessSizes encodes one in 24 of the page's rows each way, and two bands at least.
func guessSizes(ctx context.Context, page *codec.Page, o *codec.Options) (sizes, error) {
	const every, tallPage, tinyPage = 768, 512, 1 << 13
	bandRows := 16
	if page.Size.Y >= tallPage {
		bandRows = 32
	}
	if o.Effort == codec.Best || page.Size.X*page.Size.Y <= tinyPage || page.Size.Y < 8*bandRows {
		return sizes{}, nil
	}
	bands := make([]image.Rectangle, max((page.Size.Y+every-1)/every, 2))
	for i := range bands {
		top := (2*i+1)*page.Size.Y/(2*len(bands)) - bandRows/2
		bands[i] = image.Rect(0, top, page.Size.X, top+bandRows)
	}
	exact, exactErr := vp8l.Estimate(ctx, page, o, vp8l.All, bands)
	alpha, alphaErr := vp8l.Estimate(ctx, page, o, vp8l.Alpha, bands)
	color, colorErr := vp8.Estimate(ctx, page, o, bands)
	whole := func(size int) int { return int(int64(size) * int64(page.Size.Y) / int64(len(bands)*bandRows)) }
	return sizes{whole(exact), whole(alpha + color), page.Size.Y >= tallPage}, cmp.Or(exactErr, alphaErr, colorErr)
}
