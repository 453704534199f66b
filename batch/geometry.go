package batch

// A Vec is a point or a size.
type Vec struct{ X, Y float32 }

// V returns the vector x, y.
func V(x, y float32) Vec { return Vec{x, y} }

// A Rect is a top left corner and a size.
type Rect struct{ X, Y, W, H float32 }

// R returns the rectangle at x, y of size w, h.
func R(x, y, w, h float32) Rect { return Rect{x, y, w, h} }

func (v Vec) complex() complex128 { return complex(float64(v.X), float64(v.Y)) }

func vecOf(z complex128) Vec { return Vec{float32(real(z)), float32(imag(z))} }
