package batch

import "github.com/atlaspack/atlaspack/batch/internal/queue"

// A Vec is a point or a size.
type Vec struct{ X, Y float32 }

// V returns the vector x, y.
func V(x, y float32) Vec { return Vec{x, y} }

// A Rect is a top left corner and a size.
type Rect struct{ X, Y, W, H float32 }

// R returns the rectangle at x, y of size w, h.
func R(x, y, w, h float32) Rect { return Rect{x, y, w, h} }

// Contains reports whether a point is in r. Its right and bottom edges are not.
func (r Rect) Contains(p Vec) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Overlaps reports whether the rectangles share any area.
func (r Rect) Overlaps(s Rect) bool {
	return max(r.X, s.X) < min(r.X+r.W, s.X+s.W) && max(r.Y, s.Y) < min(r.Y+r.H, s.Y+s.H)
}

// around returns the upright rectangle around four points.
func around(corners [4]queue.Vec) Rect {
	box := queue.Around(corners)
	return Rect{box.Left, box.Top, box.Right - box.Left, box.Bottom - box.Top}
}

func (v Vec) complex() complex128 { return complex(float64(v.X), float64(v.Y)) }

func vecOf(z complex128) Vec { return Vec{float32(real(z)), float32(imag(z))} }
