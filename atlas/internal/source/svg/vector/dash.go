package vector

import (
	"math"
	"slices"
)

// firstDash returns the dash or gap in which a contour starts, and how much of it is left.
func (s *stroker) firstDash() (index int, left float64) {
	period := 0.0
	for _, length := range s.Dashes {
		period += length
	}
	s.steps += len(s.Dashes)
	passed := math.Mod(math.Mod(s.DashOffset, period)+period, period)
	for index < len(s.Dashes)-1 && passed > 0 && passed >= s.Dashes[index] {
		passed -= s.Dashes[index]
		index++
	}
	return index, s.Dashes[index] - passed
}

// dash strokes the parts of a contour that the pen's dashes cover.
func (s *stroker) dash(contour []vertex, closed bool) {
	index, left := s.firstDash()
	// On a closed contour, a dash that opens it is held back, to be joined to one that ends it.
	var opening []vertex
	holding := closed && index%2 == 0
	part := []vertex{contour[0]}
	extend := func(v vertex) {
		if v.Point != part[len(part)-1].Point {
			part = append(part, v)
		}
	}
	var heading Point
	for i, to := range contour[1:] {
		from := contour[i].Point
		length, done := to.Sub(from).Length(), 0.0
		heading = to.Sub(from).Unit()
		for ; length-done > left && !s.full(); s.steps++ {
			done += left
			cut := vertex{Point: from.Toward(to.Point, done/length)}
			extend(cut)
			switch {
			case holding:
				opening, holding = slices.Clone(part), false
			case index%2 == 0:
				s.stroke(part, false, heading)
			}
			index = (index + 1) % len(s.Dashes)
			part, left = append(part[:0], cut), s.Dashes[index]
		}
		left -= length - done
		extend(to)
	}
	switch {
	case index%2 == 0 && opening != nil:
		s.stroke(append(part, opening[1:]...), false, heading)
	case index%2 == 0:
		s.stroke(part, holding, heading)
	case opening != nil:
		s.stroke(opening, false, contour[1].Sub(contour[0].Point).Unit())
	}
}
