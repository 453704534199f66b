package vector

import "math"

// A Verb is a kind of segment.
type Verb uint8

// The verbs.
const (
	Move  Verb = iota // starts a contour
	Line              // is straight
	Curve             // is a cubic Bézier curve
	Close             // is straight, and returns to the contour's start
)

// A Segment leads from the end of the one before it.
type Segment struct {
	Verb Verb
	// Inner says that the segment ends partway along an arc.
	Inner bool
	// Control is used by curves only.
	Control [2]Point
	To      Point
}

// A Path is contours, each of which starts with a Move.
type Path []Segment

// End returns where the path has got to.
func (p Path) End() Point {
	if len(p) == 0 {
		return Point{}
	}
	return p[len(p)-1].To
}

// Add appends a segment that is no curve.
func (p *Path) Add(verb Verb, to Point) { *p = append(*p, Segment{Verb: verb, To: to}) }

// CurveTo appends a cubic curve.
func (p *Path) CurveTo(a, b, to Point) {
	*p = append(*p, Segment{Verb: Curve, Control: [2]Point{a, b}, To: to})
}

// ArcTo appends part of an ellipse as SVG states it: by its radii, its tilt in
// degrees, whether it is more than half, and whether it runs clockwise.
func (p *Path) ArcTo(radii Point, tilt float64, large, clockwise bool, to Point) {
	from := p.End()
	if from == to {
		return
	}
	// The work is done where the ellipse is a unit circle, and the arc runs clockwise.
	mirror := 1.0
	if !clockwise {
		mirror = -1
	}
	toPath := Rotation(Direction(tilt)).After(Scaling(math.Abs(radii.X), mirror*math.Abs(radii.Y)))
	toCircle, ok := toPath.Inverse()
	if !ok {
		p.Add(Line, to)
		return
	}
	half := toCircle.Turn(to.Sub(from)).Times(0.5)
	if length := half.Length(); length > 1 {
		toPath, half = toPath.After(Scaling(length, length)), half.Unit()
	}
	inward := half.Unit().normal()
	centre := inward.Times(math.Sqrt(max(1-half.Dot(half), 0)))
	if large {
		centre = centre.Times(-1)
	}
	toPath.Origin = from.Toward(to, 0.5).Add(toPath.Turn(centre))
	start, middle, end := half.Times(-1).Sub(centre), inward.Times(-1), half.Sub(centre)
	p.addArc(toPath, start, middle)
	p.addArc(toPath, middle, end)
	last := &(*p)[len(*p)-1]
	last.To, last.Inner = to, false
}

// addArc appends up to half of the unit circle, from a to b, as m maps it.
func (p *Path) addArc(m Matrix, a, b Point) {
	middle := Halfway(a, b)
	if a.Dot(b) < -0.01 {
		p.addArc(m, a, middle)
		p.addArc(m, middle, b)
		return
	}
	handle := Mul(4.0/3, a.cross(middle)) / (1 + a.Dot(middle))
	p.CurveTo(m.Apply(a.Add(a.normal().Times(handle))), m.Apply(b.Sub(b.normal().Times(handle))), m.Apply(b))
	(*p)[len(*p)-1].Inner = true
}

// Polygon returns the closed path through some points.
func Polygon(points ...Point) Path {
	path := Path{{Verb: Move, To: points[0]}}
	for _, point := range points[1:] {
		path.Add(Line, point)
	}
	path.Add(Close, points[0])
	return path
}

// Path returns the outline of r.
func (r Rect) Path() Path {
	corners := r.corners()
	return Polygon(corners[:]...)
}

// Under returns the path as m maps it.
func (p Path) Under(m Matrix) Path {
	out := make(Path, len(p))
	for i, s := range p {
		s.Control, s.To = [2]Point{m.Apply(s.Control[0]), m.Apply(s.Control[1])}, m.Apply(s.To)
		out[i] = s
	}
	return out
}

// Bounds returns the least rectangle that holds the path.
func (p Path) Bounds() (r Rect) {
	for i, s := range p {
		if s.Verb != Move || i+1 < len(p) && p[i+1].Verb != Move {
			r = r.with(s.To)
		}
		if s.Verb == Curve {
			r = cubic{p[:i].End(), s.Control[0], s.Control[1], s.To}.extend(r)
		}
	}
	return r
}

// A cubic is a curve's start, control points and end.
type cubic [4]Point

func (c cubic) split(t float64) (before, after cubic) {
	ab, bc, cd := c[0].Toward(c[1], t), c[1].Toward(c[2], t), c[2].Toward(c[3], t)
	abc, bcd := ab.Toward(bc, t), bc.Toward(cd, t)
	middle := abc.Toward(bcd, t)
	return cubic{c[0], ab, abc, middle}, cubic{middle, bcd, cd, c[3]}
}

// extend adds to r, which holds the curve's ends, the points where it turns back.
func (c cubic) extend(r Rect) Rect {
	if r.with(c[1]).with(c[2]) == r {
		return r
	}
	d0, d1, d2 := c[1].Sub(c[0]), c[2].Sub(c[1]), c[3].Sub(c[2])
	for _, slopes := range [2][3]float64{{d0.X, d1.X, d2.X}, {d0.Y, d1.Y, d2.Y}} {
		// The slope is a t² - 2 b t + slopes[0]. This form of its roots also holds when a is 0.
		a, b := slopes[0]-slopes[1]+slopes[2]-slopes[1], slopes[0]-slopes[1]
		q := b + math.Copysign(math.Sqrt(Mul(b, b)-Mul(a, slopes[0])), b)
		for _, t := range [2]float64{q / a, slopes[0] / q} {
			if t > 0 && t < 1 {
				before, _ := c.split(t)
				r = r.with(before[3])
			}
		}
	}
	return r
}

// Tangents returns the unit directions in which segment i starts and ends.
func (p Path) Tangents(i int) (start, end Point) {
	s, from := p[i], p[:i].End()
	if s.Verb != Curve {
		s.Control = [2]Point{s.To, from}
	}
	firstOther := func(p Point, others ...Point) Point {
		for _, other := range others {
			if other != p {
				return other
			}
		}
		return p
	}
	start = firstOther(from, s.Control[0], s.Control[1], s.To).Sub(from)
	end = s.To.Sub(firstOther(s.To, s.Control[1], s.Control[0], from))
	return start.Unit(), end.Unit()
}
