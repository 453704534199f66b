// Package vector turns outlines into the coverage of pixels: it flattens
// curves, dashes and strokes them, and scan-converts the result.
//
// Its results are the same on every CPU. Some fuse a product with a sum, and
// round differently, so every product that is added goes through [Mul], and no
// function of package math is used whose result is not exactly defined.
package vector

import (
	"image"
	"math"
)

// Mul returns a × b, rounded before it can be added to anything.
func Mul(a, b float64) float64 { return float64(a * b) }

// A Point is a place or a direction.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by k.
func (p Point) Times(k float64) Point { return Point{Mul(p.X, k), Mul(p.Y, k)} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return Mul(p.X, q.X) + Mul(p.Y, q.Y) }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Toward returns the point that lies the fraction t of the way to q.
func (p Point) Toward(q Point, t float64) Point { return p.Add(q.Sub(p).Times(t)) }

// Unit returns the direction of p at length 1. The origin gives the x axis.
func (p Point) Unit() Point {
	if length := p.Length(); length > 0 {
		return Point{p.X / length, p.Y / length}
	}
	return Point{1, 0}
}

func (p Point) cross(q Point) float64 { return Mul(p.X, q.Y) - Mul(p.Y, q.X) }

// normal returns p after a quarter turn from the x axis toward the y axis.
func (p Point) normal() Point { return Point{-p.Y, p.X} }

// Halfway returns the direction midway round the shorter arc between two unit vectors.
func Halfway(a, b Point) Point {
	switch {
	case a.Dot(b) > 0:
		return a.Add(b).Unit()
	case a.cross(b) < 0:
		return b.Sub(a).normal().Unit()
	}
	return a.Sub(b).normal().Unit()
}

// Direction returns the cosine and sine of an angle, by their power series.
func Direction(degrees float64) Point {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	angle := Mul(degrees-Mul(quarters, 90), math.Pi/180)
	sum, term := Point{1, 0}, Point{1, 0}
	for n := 1.0; n < 18; n++ {
		term = term.normal().Times(angle / n)
		sum = sum.Add(term)
	}
	for range Clamp(quarters, -4, 4) & 3 {
		sum = sum.normal()
	}
	return sum
}

// Power returns x to a power, for x from 0 to 1, by square roots and squares.
func Power(x, exponent float64) float64 {
	const fractionBits, largest = 24, 1 << 10
	if exponent < 0 {
		return 1 / Power(x, -exponent)
	}
	for range fractionBits {
		x = math.Sqrt(x)
	}
	result := 1.0
	for n := int64(min(exponent, largest) * (1 << fractionBits)); n > 0; n >>= 1 {
		if n&1 != 0 {
			result = Mul(result, x)
		}
		x = Mul(x, x)
	}
	return result
}

// Clamp returns x as a whole number from least to most. Go leaves the
// conversion of a larger number, or of NaN, to the CPU.
func Clamp(x float64, least, most int) int {
	switch {
	case x >= float64(most):
		return most
	case x > float64(least):
		return int(x)
	}
	return least
}

// A Matrix maps (x, y) to Origin + x × X + y × Y.
type Matrix struct{ X, Y, Origin Point }

// Translation returns the matrix that adds p.
func Translation(p Point) Matrix { return Matrix{Point{1, 0}, Point{0, 1}, p} }

// Scaling returns the matrix that multiplies each coordinate.
func Scaling(x, y float64) Matrix { return Matrix{X: Point{x, 0}, Y: Point{0, y}} }

// Rotation returns the matrix that turns the x axis to a unit vector.
func Rotation(to Point) Matrix { return Matrix{X: to, Y: to.normal()} }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Scaling(1, 1) }

// Apply maps a place.
func (m Matrix) Apply(p Point) Point { return m.Turn(p).Add(m.Origin) }

// Turn maps a direction, which has no origin.
func (m Matrix) Turn(p Point) Point { return m.X.Times(p.X).Add(m.Y.Times(p.Y)) }

// After returns the matrix that applies first and then m.
func (m Matrix) After(first Matrix) Matrix {
	return Matrix{m.Turn(first.X), m.Turn(first.Y), m.Apply(first.Origin)}
}

// Inverse returns false for a matrix that flattens the plane.
func (m Matrix) Inverse() (Matrix, bool) {
	k := 1 / m.X.cross(m.Y)
	inverse := Matrix{X: Point{m.Y.Y, -m.X.Y}.Times(k), Y: Point{-m.Y.X, m.X.X}.Times(k)}
	inverse.Origin = inverse.Turn(m.Origin).Times(-1)
	return inverse, k != 0 && math.Abs(k) <= math.MaxFloat64
}

// Stretch returns about the most that m lengthens a line by.
func (m Matrix) Stretch() float64 { return max(m.X.Length(), m.Y.Length()) }

// A Rect holds the points from Min to Max. Its zero value holds none, unlike a
// rectangle with no area.
type Rect struct {
	Min, Max Point
	exists   bool
}

// RectAt returns the rectangle with the given corner and size.
func RectAt(corner, size Point) Rect { return Rect{corner, corner.Add(size), true} }

// RectOf returns the area that pixels cover.
func RectOf(r image.Rectangle) Rect {
	return Rect{Point{float64(r.Min.X), float64(r.Min.Y)}, Point{float64(r.Max.X), float64(r.Max.Y)}, true}
}

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// HasArea reports whether r is more than a line.
func (r Rect) HasArea() bool { return r.Max.X > r.Min.X && r.Max.Y > r.Min.Y }

// FromUnit returns the matrix that maps the unit square to r.
func (r Rect) FromUnit() Matrix { return Matrix{Point{r.Size().X, 0}, Point{0, r.Size().Y}, r.Min} }

func (r Rect) with(p Point) Rect {
	if !r.exists {
		return Rect{p, p, true}
	}
	return Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}, true}
}

// Union returns the least rectangle that holds both.
func (r Rect) Union(s Rect) Rect {
	if !s.exists {
		return r
	}
	return r.with(s.Min).with(s.Max)
}

// Intersect returns what two rectangles that overlap have in common.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}, r.exists && s.exists}
}

// Grown returns r with a margin.
func (r Rect) Grown(by float64) Rect {
	return Rect{r.Min.Sub(Point{by, by}), r.Max.Add(Point{by, by}), r.exists}
}

// Under returns the least rectangle that holds r as m maps it.
func (r Rect) Under(m Matrix) (out Rect) {
	if r.exists {
		for _, corner := range r.corners() {
			out = out.with(m.Apply(corner))
		}
	}
	return out
}

func (r Rect) corners() [4]Point {
	return [4]Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// Pixels returns the pixels that r touches.
func (r Rect) Pixels() image.Rectangle {
	const far, slack = 1 << 28, 1e-6
	if !r.exists {
		return image.Rectangle{}
	}
	low := func(x float64) int { return Clamp(math.Floor(x+slack), -far, far) }
	high := func(x float64) int { return Clamp(math.Ceil(x-slack), -far, far) }
	return image.Rectangle{image.Pt(low(r.Min.X), low(r.Min.Y)), image.Pt(high(r.Max.X), high(r.Max.Y))}
}
