package pack

import (
	"image"
	"math"

	"github.com/disintegration/imaging"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// scaledSize depends on the canvas alone, so frames of one size stay in register.
func scaledSize(size image.Point, scale float64) image.Point {
	side := func(n int) int { return max(1, int(math.Round(float64(n)*scale))) }
	return image.Pt(side(size.X), side(size.Y))
}

func scaledBorders(b *atlas.Borders, from, to image.Point) *atlas.Borders {
	if b == nil {
		return nil
	}
	pair := func(near, far, from, to int) (int, int) {
		near = (near*to + from/2) / from
		return near, min((far*to+from/2)/from, to-near)
	}
	var scaled atlas.Borders
	scaled.Left, scaled.Right = pair(b.Left, b.Right, from.X, to.X)
	scaled.Top, scaled.Bottom = pair(b.Top, b.Bottom, from.Y, to.Y)
	return &scaled
}

// resize returns m at the given size and at the origin. The channels of data
// are filtered apart.
func resize(m image.Image, size image.Point, nearest, data bool) *image.NRGBA {
	straight := *pixel.Straight(m)
	straight.Rect = straight.Rect.Sub(straight.Rect.Min)
	switch {
	case size == straight.Rect.Size():
		return &straight
	case nearest:
		return imaging.Resize(&straight, size.X, size.Y, imaging.NearestNeighbor)
	}
	return pixel.Resize(&straight, size, data)
}
