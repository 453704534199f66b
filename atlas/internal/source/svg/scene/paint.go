package scene

import (
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A Paint colours a shape: a [Solid], [Gradient], [Bitmap] or [Pattern].
type Paint interface {
	// brush readies the paint for a shape that m maps to pixels.
	brush(r *renderer, m vector.Matrix) brush
}

// A shader gives the colour at a pixel's centre.
type shader func(vector.Point) texel

// A brush paints with its shader, or else with its colour.
type brush struct {
	color texel
	shade shader
	// cost is that of one pixel.
	cost int64
	// tile is a layer to free afterwards, or nil.
	tile *image.RGBA
}

// A Solid is a straight colour with an alpha from 0 to 1.
type Solid struct {
	R, G, B byte
	A       float64
}

func (s Solid) color() blend.Color {
	return blend.RGBA(int32(s.R), int32(s.G), int32(s.B), int32(level(s.A)))
}

func (s Solid) brush(*renderer, vector.Matrix) brush {
	return brush{color: premultiplied(s.color()), cost: 1}
}

// A Bitmap is a premultiplied picture whose edges go on for ever.
type Bitmap struct {
	Image *image.RGBA
	// Transform maps the picture's pixels to the shape's coordinates.
	Transform vector.Matrix
	// Blocky turns off smoothing.
	Blocky bool

	repeats bool
}

func (b Bitmap) at(x, y int) texel {
	size := b.Image.Rect.Max
	if b.repeats {
		x, y = (x%size.X+size.X)%size.X, (y%size.Y+size.Y)%size.Y
	}
	return load(b.Image.Pix[min(max(y, 0), size.Y-1)*b.Image.Stride+4*min(max(x, 0), size.X-1):])
}

func floor(x float64) int { return vector.Clamp(math.Floor(x), -1<<30, 1<<30) }

func (b Bitmap) nearest(p vector.Point) texel { return b.at(floor(p.X), floor(p.Y)) }

func (b Bitmap) bilinear(p vector.Point) texel {
	fineX, fineY := floor(vector.Mul(p.X, 256)-127.5), floor(vector.Mul(p.Y, 256)-127.5)
	x, y, across := fineX>>8, fineY>>8, uint32(fineX&255)
	return between(between(b.at(x, y), b.at(x+1, y), across), between(b.at(x, y+1), b.at(x+1, y+1), across), uint32(fineY&255))
}

func (b Bitmap) brush(_ *renderer, m vector.Matrix) brush {
	const shrunk, mostSamples = 4.0 / 3, 16
	inverse, ok := m.After(b.Transform).Inverse()
	switch {
	case !ok:
		return brush{}
	case b.Blocky:
		return brush{cost: 8, shade: func(p vector.Point) texel { return b.nearest(inverse.Apply(p)) }}
	case inverse.Stretch() < shrunk:
		return brush{cost: 16, shade: func(p vector.Point) texel { return b.bilinear(inverse.Apply(p)) }}
	}
	// A pixel of a shrunken picture is the mean of a grid of samples. Their sums fit in 16 bits.
	n := vector.Clamp(math.Ceil(4*inverse.Stretch()), 1, mostSamples)
	offsets := make([]vector.Point, n*n)
	for i := range offsets {
		offsets[i] = inverse.Turn(vector.Point{X: (float64(i%n)+0.5)/float64(n) - 0.5, Y: (float64(i/n)+0.5)/float64(n) - 0.5})
	}
	return brush{cost: int64(4 * n * n), shade: func(p vector.Point) texel {
		var sums, means uint64
		centre, count := inverse.Apply(p), uint64(len(offsets))
		for _, offset := range offsets {
			sums += b.nearest(centre.Add(offset)).spread()
		}
		for shift := 0; shift < 64; shift += 16 {
			means |= (sums>>shift&0xffff + count/2) / count << shift
		}
		return gather(means)
	}}
}

// A Pattern repeats the part of its content between the origin and Size.
type Pattern struct {
	Content *Node
	Size    vector.Point
	// Transform maps the tile to the shape's coordinates.
	Transform vector.Matrix
}

func (p Pattern) brush(r *renderer, m vector.Matrix) brush {
	const largestTile = 4096
	toPixels := m.After(p.Transform)
	side := func(length float64, axis vector.Point) int {
		return vector.Clamp(vector.Mul(length, axis.Length())+0.5, 1, largestTile)
	}
	tile := r.newLayer(image.Rect(0, 0, side(p.Size.X, toPixels.X), side(p.Size.Y, toPixels.Y)))
	if tile.Rect.Empty() {
		return brush{}
	}
	toTile := vector.Scaling(float64(tile.Rect.Dx())/p.Size.X, float64(tile.Rect.Dy())/p.Size.Y)
	page := r.page
	r.page = tile.Rect
	r.draw(tile, p.Content, toTile, 1)
	r.page = page
	fromTile, _ := toTile.Inverse()
	b := Bitmap{Image: tile, Transform: p.Transform.After(fromTile), repeats: true}.brush(r, m)
	b.tile = tile
	return b
}
