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

// scaledInsets rounds each side to the nearest pixel. Nil gives nil.
func scaledInsets(b *atlas.Borders, from, to image.Point) *atlas.Borders {
	if b == nil {
		return nil
	}
	across := func(n int) int { return (n*to.X + from.X/2) / from.X }
	down := func(n int) int { return (n*to.Y + from.Y/2) / from.Y }
	return &atlas.Borders{Left: across(b.Left), Top: down(b.Top), Right: across(b.Right), Bottom: down(b.Bottom)}
}

// scaledBorders is [scaledInsets] for sides that rounding must not cross.
func scaledBorders(b *atlas.Borders, from, to image.Point) *atlas.Borders {
	scaled := scaledInsets(b, from, to)
	if scaled != nil {
		scaled.Right, scaled.Bottom = min(scaled.Right, to.X-scaled.Left), min(scaled.Bottom, to.Y-scaled.Top)
	}
	return scaled
}

// resize returns m at the given size. The channels of data are filtered apart.
func resize(m image.Image, size image.Point, nearest, data bool) (pixel.Sparse, error) {
	if drawing, ok := m.(Drawing); ok {
		drawn, err := drawing.DrawAt(size)
		return pixel.Sparse{Part: drawn, Size: size}, err
	}
	canvas := canvasOf(m)
	switch {
	case size == canvas.Size:
		return canvas, nil
	case nearest:
		return pixel.Sparse{Part: imaging.Resize(pixel.Straight(canvas), size.X, size.Y, imaging.NearestNeighbor), Size: size}, nil
	}
	return canvas.Resize(size, data), nil
}

// canvasOf returns m in straight alpha and at the origin.
func canvasOf(m image.Image) pixel.Sparse {
	if sparse, ok := m.(pixel.Sparse); ok {
		return sparse
	}
	straight := *pixel.Straight(m)
	straight.Rect = straight.Rect.Sub(straight.Rect.Min)
	return pixel.Sparse{Part: &straight, Size: straight.Rect.Size()}
}
