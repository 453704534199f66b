package vector

import "math"

// A Cap is the shape of an open end.
type Cap uint8

// The caps.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// A Join is the shape of a corner.
type Join uint8

// The joins.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// A Pen says how a path is stroked.
type Pen struct {
	Width float64
	Cap   Cap
	Join  Join
	// MiterLimit is the longest point, in widths, that a MiterJoin may have.
	MiterLimit float64
	// Dashes are an even number of lengths, drawn and left in turn. None is
	// negative, and not all are zero.
	Dashes     []float64
	DashOffset float64
}

// Reach returns the furthest that the stroke lies from its path.
func (p *Pen) Reach() float64 {
	if p.Join == MiterJoin {
		return Mul(p.Width/2, max(p.MiterLimit, math.Sqrt2))
	}
	return Mul(p.Width/2, math.Sqrt2)
}

// Stroke adds the outline that a pen draws along a path, for the nonzero rule.
func (r *Rasterizer) Stroke(path Path, m Matrix, pen *Pen) {
	s := stroker{Rasterizer: r, Pen: pen, toPixels: m, radius: pen.Width / 2}
	r.flattener.tolerance, r.flattener.trueEnds = tolerance/m.Stretch(), true
	r.flattener.flatten(path, Identity(), func(contour []vertex, closed bool) bool {
		if len(pen.Dashes) > 0 && len(contour) > 1 {
			s.dash(contour, closed)
		} else {
			s.stroke(contour, closed, Point{1, 0})
		}
		return !r.full()
	})
}

// A stroker walks along one side of a contour and back along the other. The
// outline is the sum of a box for each line and a wedge for each corner, all
// wound one way, so it may cross itself freely.
type stroker struct {
	*Rasterizer
	*Pen
	toPixels Matrix
	radius   float64
	// start and at are the outline's first and latest points, in pixels.
	start, at Point
	drawing   bool
}

func (s *stroker) lineTo(p Point) {
	p = s.toPixels.Apply(p)
	if s.drawing {
		s.addEdge(s.at, p)
	} else {
		s.start, s.drawing = p, true
	}
	s.at = p
}

func (s *stroker) closeOutline() {
	s.addEdge(s.at, s.start)
	s.drawing = false
}

// stroke draws one contour. A lone point has only its caps, which face heading.
func (s *stroker) stroke(contour []vertex, closed bool, heading Point) {
	last := len(contour) - 1
	if last == 0 {
		s.cap(contour[0].Point, heading)
		s.cap(contour[0].Point, heading.Times(-1))
		s.closeOutline()
		return
	}
	for _, walk := range [2]struct{ from, to, step int }{{0, last, 1}, {last, 0, -1}} {
		first := contour[walk.from+walk.step].Sub(contour[walk.from].Point)
		in := first
		for i := walk.from + walk.step; i != walk.to && !s.full(); i += walk.step {
			out := contour[i+walk.step].Sub(contour[i].Point)
			s.join(contour[i], in, out)
			in = out
		}
		if closed {
			s.join(contour[walk.to], in, first)
			s.closeOutline()
		} else {
			s.cap(contour[walk.to].Point, in.Unit())
		}
	}
	if !closed {
		s.closeOutline()
	}
}

// cap leads round an end, from the side that is being drawn to the other.
func (s *stroker) cap(end, heading Point) {
	side := heading.normal()
	if s.Cap == SquareCap {
		end = end.Add(heading.Times(s.radius))
	}
	s.lineTo(end.Add(side.Times(s.radius)))
	if s.Cap == RoundCap {
		s.round(end, side, heading, mostHalvings)
		s.lineTo(end.Add(heading.Times(s.radius)))
		s.round(end, heading, side.Times(-1), mostHalvings)
	}
	s.lineTo(end.Sub(side.Times(s.radius)))
}

// join leads from the side of the line that comes in to that of the one that goes out.
func (s *stroker) join(v vertex, in, out Point) {
	from, to := in.Unit().normal(), out.Unit().normal()
	cosine, sine := from.Dot(to), from.cross(to)
	inner, style := sine > 0, s.Join
	if v.smooth {
		style = RoundJoin
	}
	// The two sides meet at a point that may stand for both of their ends.
	meets := style == MiterJoin && s.MiterLimit*s.MiterLimit*(1+cosine) >= 2
	if inner {
		meets = cosine > 0 && 2*s.radius*sine <= min(in.Length(), out.Length())
	}
	if meets {
		s.lineTo(v.Add(from.Add(to).Times(s.radius / (1 + cosine))))
		return
	}
	s.lineTo(v.Add(from.Times(s.radius)))
	switch {
	case inner:
		s.lineTo(v.Point)
	case style == RoundJoin && cosine < 0:
		// Halfway cannot tell which way round a full reversal goes.
		tip := in.Unit().Sub(out.Unit()).Unit()
		s.round(v.Point, from, tip, mostHalvings)
		s.lineTo(v.Add(tip.Times(s.radius)))
		s.round(v.Point, tip, to, mostHalvings)
	case style == RoundJoin:
		s.round(v.Point, from, to, mostHalvings)
	}
	s.lineTo(v.Add(to.Times(s.radius)))
}

// round adds the points of the pen's circle between two directions.
func (s *stroker) round(centre, from, to Point, halvings int) {
	middle := Halfway(from, to)
	if bulge := s.radius * (1 - middle.Dot(from)); halvings == 0 || !(bulge > s.flattener.tolerance/2) {
		return
	}
	s.round(centre, from, middle, halvings-1)
	s.lineTo(centre.Add(middle.Times(s.radius)))
	s.round(centre, middle, to, halvings-1)
}
