package scene

import (
	"math"
	"sort"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A Spread says how a gradient goes on past its ends.
type Spread int

// The spreads.
const (
	Pad Spread = iota
	Reflect
	Repeat
)

// A Stop is a gradient's colour at an offset from 0 to 1.
type Stop struct {
	Offset float64
	Color  Solid
}

// A Gradient runs from one point to another or, if Radius is set, from the
// circle around one to the circle around the other.
type Gradient struct {
	From, To           vector.Point
	FromRadius, Radius float64
	// Stops are at least one, in order.
	Stops  []Stop
	Spread Spread
	// Transform maps the gradient to the shape's coordinates.
	Transform vector.Matrix
}

func (g *Gradient) brush(r *renderer, m vector.Matrix) brush {
	inverse, ok := m.After(g.Transform).Inverse()
	if !ok || !r.spend(int64(len(g.Stops))) {
		return brush{}
	}
	ramp, line := newRamp(g), g.To.Sub(g.From)
	inverse.Origin = inverse.Origin.Sub(g.From)
	if g.Radius == 0 {
		along := line.Times(1 / line.Dot(line))
		return brush{cost: 4, shade: func(p vector.Point) texel { return ramp.at(inverse.Apply(p).Dot(along)) }}
	}
	// The circle at offset t passes through p where a t² - 2 b t + c = 0. The later circle wins.
	growth := g.Radius - g.FromRadius
	a := line.Dot(line) - vector.Mul(growth, growth)
	return brush{cost: 8, shade: func(p vector.Point) texel {
		p = inverse.Apply(p)
		b, c := p.Dot(line)+vector.Mul(g.FromRadius, growth), p.Dot(p)-vector.Mul(g.FromRadius, g.FromRadius)
		root := math.Copysign(math.Sqrt(vector.Mul(b, b)-vector.Mul(a, c)), a)
		for _, t := range [2]float64{(b + root) / a, (b - root) / a} {
			if a == 0 {
				t = c / b / 2
			}
			if vector.Mul(t, growth) >= -g.FromRadius {
				return ramp.at(t)
			}
		}
		return 0
	}}
}

// rampEnd stands for an offset of 1.
const rampEnd = 1 << 16

// A ramp gives a gradient's colour at each offset.
type ramp struct {
	spread Spread
	// offsets and colors are the stops, with the first and last repeated beyond each end.
	offsets []int
	colors  []blend.Color
	// next is the stop after the offset that was last asked for.
	next int
}

func newRamp(g *Gradient) *ramp {
	r := &ramp{spread: g.Spread, offsets: []int{-1}, colors: []blend.Color{g.Stops[0].Color.color()}, next: 1}
	for _, stop := range g.Stops {
		r.offsets, r.colors = append(r.offsets, floor(stop.Offset*rampEnd)), append(r.colors, stop.Color.color())
	}
	r.offsets, r.colors = append(r.offsets, rampEnd+1), append(r.colors, r.colors[len(g.Stops)])
	return r
}

func (r *ramp) at(t float64) texel {
	offset := floor(t * rampEnd)
	switch r.spread {
	case Pad:
		offset = min(max(offset, -1), rampEnd)
	case Reflect:
		offset = min(offset&(2*rampEnd-1), -offset&(2*rampEnd-1))
	case Repeat:
		offset &= rampEnd - 1
	}
	if offset < r.offsets[r.next-1] || offset >= r.offsets[r.next] {
		r.next = sort.SearchInts(r.offsets, offset+1)
	}
	from, length := r.offsets[r.next-1], uint32(r.offsets[r.next]-r.offsets[r.next-1])
	part := (uint32(offset-from)*256 + length/2) / length
	return premultiplied(blend.Color(between(texel(r.colors[r.next-1]), texel(r.colors[r.next]), part)))
}
