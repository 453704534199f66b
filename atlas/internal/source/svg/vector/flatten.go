package vector

// tolerance is how far, in pixels, a curve's control points may lie from the
// line that stands for it.
const tolerance = 0.1

// mostHalvings bounds the lines of one curve, however large it is.
const mostHalvings = 10

// A vertex is a point on a flattened contour.
type vertex struct {
	Point
	// smooth is set inside a curve, where a stroke turns without a corner.
	smooth bool
}

// A flattener turns contours into lines.
type flattener struct {
	// tolerance is in the units of the path.
	tolerance float64
	// trueEnds adds a tiny line along each end of a curve, for caps and joins to follow.
	trueEnds bool
	contour  []vertex
}

// flatten calls each with every contour of the path, as m maps it, until it returns false.
// No two neighbours are equal, and a closed contour ends where it began.
func (f *flattener) flatten(path Path, m Matrix, each func(contour []vertex, closed bool) bool) {
	for len(path) > 0 {
		f.contour = append(f.contour[:0], vertex{Point: m.Apply(path[0].To)})
		n, closed := 1, false
		for ; n < len(path) && path[n].Verb != Move && len(f.contour) <= mostEdges; n++ {
			s := &path[n]
			to := m.Apply(s.To)
			if s.Verb == Curve {
				f.addCurve(cubic{f.contour[len(f.contour)-1].Point, m.Apply(s.Control[0]), m.Apply(s.Control[1]), to})
			}
			f.add(to, false)
			closed = s.Verb == Close
		}
		if n > 1 && !each(f.contour, closed) {
			return
		}
		path = path[n:]
	}
}

func (f *flattener) add(p Point, smooth bool) {
	// Rounding leaves a path's end a hair from its start, which is no direction for a join.
	last := &f.contour[len(f.contour)-1]
	if step := p.Sub(last.Point); step.Dot(step) <= f.tolerance*f.tolerance*1e-12 {
		last.smooth = last.smooth && smooth
		return
	}
	f.contour = append(f.contour, vertex{p, smooth})
}

// addCurve adds the points between a curve's ends.
func (f *flattener) addCurve(c cubic) {
	const tiny = 1.0 / 256
	if !f.trueEnds {
		f.halve(c, mostHalvings)
		return
	}
	head, _ := c.split(tiny)
	_, tail := c.split(1 - tiny)
	f.add(head[3], true)
	f.halve(c, mostHalvings)
	f.add(tail[0], true)
}

func (f *flattener) halve(c cubic, halvings int) {
	if off := max(squaredDistance(c[1], c[0], c[3]), squaredDistance(c[2], c[0], c[3])); halvings == 0 || !(off >= f.tolerance*f.tolerance) {
		return
	}
	before, after := c.split(0.5)
	f.halve(before, halvings-1)
	f.add(after[0], true)
	f.halve(after, halvings-1)
}

// squaredDistance is from p to the line that joins a and b.
func squaredDistance(p, a, b Point) float64 {
	line, off := b.Sub(a), p.Sub(a)
	if along := off.Dot(line); along > 0 {
		off = off.Sub(line.Times(min(along/line.Dot(line), 1)))
	}
	return off.Dot(off)
}

// Length returns the length of all the contours, to about one part in ten thousand.
func (p Path) Length() (sum float64) {
	f := flattener{tolerance: p.Bounds().Size().Length() / 10000}
	f.flatten(p, Identity(), func(contour []vertex, _ bool) bool {
		for i, to := range contour[1:] {
			sum += to.Sub(contour[i].Point).Length()
		}
		return true
	})
	return sum
}
