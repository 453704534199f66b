// Package spatial finds the boxes that a view can see, among very many.
package spatial

import "math"

// A Box is an upright rectangle, edges included.
type Box struct{ Left, Top, Right, Bottom float32 }

// Nothing is the box that meets no other, and adds nothing to a union.
var Nothing = Box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return !(b.Left <= b.Right && b.Top <= b.Bottom) }

// Area returns 0 for an empty box.
func (b Box) Area() float64 {
	if b.Empty() {
		return 0
	}
	return (float64(b.Right) - float64(b.Left)) * (float64(b.Bottom) - float64(b.Top))
}

// Meets reports whether the boxes have a point in common.
func (b Box) Meets(c Box) bool {
	return b.Left <= c.Right && c.Left <= b.Right && b.Top <= c.Bottom && c.Top <= b.Bottom
}

// Holds reports whether all of c lies in b.
func (b Box) Holds(c Box) bool { return b.Union(c) == b }

// Union returns the box around both. Unlike min and max, it ignores a NaN in c,
// so that one bad sprite cannot hide its neighbours.
func (b Box) Union(c Box) Box {
	if c.Left < b.Left {
		b.Left = c.Left
	}
	if c.Top < b.Top {
		b.Top = c.Top
	}
	if c.Right > b.Right {
		b.Right = c.Right
	}
	if c.Bottom > b.Bottom {
		b.Bottom = c.Bottom
	}
	return b
}

// With returns the box around b and a point.
func (b Box) With(x, y float32) Box { return b.Union(Box{x, y, x, y}) }

// Grown returns b with a margin on every side.
func (b Box) Grown(x, y float32) Box { return Box{b.Left - x, b.Top - y, b.Right + x, b.Bottom + y} }

// A HalfPlane is the points where X×x + Y×y + Offset is not negative.
type HalfPlane struct{ X, Y, Offset float64 }

// Within returns the box around what is left of b inside four half planes,
// such as the sides of a view.
func (b Box) Within(sides *[4]HalfPlane) Box {
	if b.Empty() {
		return Nothing
	}
	type point struct{ x, y float64 }
	// Each cut adds at most one corner to a convex shape. The rest is room for rounding.
	var shapes [2][16]point
	left, top, right, bottom := float64(b.Left), float64(b.Top), float64(b.Right), float64(b.Bottom)
	shape := append(shapes[0][:0], point{left, top}, point{right, top}, point{right, bottom}, point{left, bottom})
	for i, side := range sides {
		cut := shapes[(i+1)%2][:0]
		for j, from := range shape {
			to := shape[(j+1)%len(shape)]
			here, there := side.X*from.x+side.Y*from.y+side.Offset, side.X*to.x+side.Y*to.y+side.Offset
			if here >= 0 {
				cut = append(cut, from)
			}
			if (here >= 0) != (there >= 0) {
				t := here / (here - there)
				cut = append(cut, point{from.x + t*(to.x-from.x), from.y + t*(to.y-from.y)})
			}
		}
		shape = cut
	}
	around := Nothing
	for _, p := range shape {
		around = around.With(float32(p.x), float32(p.y))
	}
	return around
}
