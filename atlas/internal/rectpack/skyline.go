package rectpack

import (
	"image"
	"slices"
)

// A ledge is a level stretch of a skyline: w wide from x, and filled up to y.
type ledge struct{ x, w, y int }

// A skyline is the outline of the filled part of a box, pictured as rising from
// y = 0. Neighbouring ledges differ in height. The first and the last are the
// walls, which reach the ceiling.
type skyline []ledge

// A sweep says which pit is filled next.
type sweep int

const (
	lowest    sweep = iota // keeps the skyline level, so the box may be too tall
	narrowest              // takes the hardest pit while there is most choice
	leftmost               // reaches the ceiling early, and ends in one corner
)

// pit returns the next ledge to build on, one lower than both of its
// neighbours, or -1 if the box is full.
func (s skyline) pit(by sweep) int {
	best := -1
	for i := 1; i < len(s)-1; i++ {
		if s[i].y > s[i-1].y || s[i].y > s[i+1].y {
			continue
		}
		if by == leftmost {
			return i
		}
		if best < 0 || by == lowest && s[i].y < s[best].y || by == narrowest && s[i].w < s[best].w {
			best = i
		}
	}
	return best
}

// abandon raises pit i to its lower neighbour, and returns the area lost.
func (s *skyline) abandon(i int) int {
	pit := &(*s)[i]
	y := min((*s)[i-1].y, (*s)[i+1].y)
	lost := (y - pit.y) * pit.w
	pit.y = y
	s.merge(i)
	return lost
}

// put stands a rectangle at one end of pit i, and returns its corner.
func (s *skyline) put(i int, size image.Point, atRight bool) (x, y int) {
	pit := (*s)[i]
	top, rest := ledge{pit.x, size.X, pit.y + size.Y}, ledge{pit.x + size.X, pit.w - size.X, pit.y}
	switch {
	case rest.w == 0:
		(*s)[i] = top
	case atRight:
		rest.x, top.x = pit.x, pit.x+rest.w
		(*s)[i] = rest
		i++
		*s = slices.Insert(*s, i, top)
	default:
		(*s)[i] = rest
		*s = slices.Insert(*s, i, top)
	}
	s.merge(i)
	return top.x, pit.y
}

// merge joins ledge i to its neighbours if they are level with it.
func (s *skyline) merge(i int) {
	for _, j := range [...]int{i + 1, i} {
		if (*s)[j].y == (*s)[j-1].y {
			(*s)[j-1].w += (*s)[j].w
			*s = append((*s)[:j], (*s)[j+1:]...)
		}
	}
}
