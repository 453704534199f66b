package mesh

import (
	"image"
	"math"
	"slices"
)

// A seam is a line along which to split a region.
type seam struct {
	upright bool
	at      int // its x if it is upright, and otherwise its y
}

func (s seam) halves(r image.Rectangle) (first, second image.Rectangle) {
	first, second = r, r
	if s.upright {
		first.Max.X, second.Min.X = s.at, s.at
	} else {
		first.Max.Y, second.Min.Y = s.at, s.at
	}
	return first, second
}

// byRows returns the visible squares and r in such a way that seams of the given
// kind run along rows.
func (c *cutter) byRows(upright bool, r image.Rectangle) (*bitmap, image.Rectangle) {
	if upright {
		return &c.columns, transposed(r)
	}
	return &c.rows, r
}

// seamToFit returns a seam towards equal patches, if r is too large for one.
func (c *cutter) seamToFit(r image.Rectangle) (seam, bool) {
	between := func(length, most int) int {
		patches := (length + most - 1) / most
		return (length + patches - 1) / patches * (patches / 2)
	}
	most := c.Largest.Div(c.Grid)
	if r.Dx() > most.X {
		return seam{true, r.Min.X + between(r.Dx(), most.X)}, true
	}
	if r.Dy() > most.Y {
		return seam{false, r.Min.Y + between(r.Dy(), most.Y)}, true
	}
	return seam{}, false
}

// chooseSeam returns the most promising seam of a leaf, whose bargains would
// spare so many pixels.
func (c *cutter) chooseSeam(l leaf, bargains []*bargain, spared int) (seam, bool) {
	r := l.rect
	// Bargains that are a small share of a leaf wait until its outline is cut.
	if spared > c.partPrice && 12*spared > c.pixelsIn(r) {
		return c.bargainSeam(l, bargains), true
	}
	// The most that could be saved, and the least that another part costs.
	clearPixels := (area(r) - c.rows.count(r)) * c.Grid * c.Grid
	hope, toll := clearPixels/DrawnPerStored, c.partPrice
	if l.bargain == nil {
		hope += clearPixels
		toll += min(r.Dx(), r.Dy()) * c.Grid * c.Spacing / 2
	}
	if 2*hope > 3*toll {
		s, lowest := c.outlineSeam(l, false, c.cost(r.Size(), l.bargain))
		if upright, cost := c.outlineSeam(l, true, lowest); cost < lowest {
			s = upright
		}
		if s != (seam{}) {
			return s, true
		}
	}
	if spared > c.partPrice {
		return c.bargainSeam(l, bargains), true
	}
	// No one seam opens a ring or a hollow, but the next may.
	return middle(r), hope >= 6*toll && area(r) > 1
}

// middle returns the seam that halves the longer side of r.
func middle(r image.Rectangle) seam {
	if r.Dx() > r.Dy() {
		return seam{true, (r.Min.X + r.Max.X) / 2}
	}
	return seam{false, (r.Min.Y + r.Max.Y) / 2}
}

// outlineSeam returns the seam of one kind that leaves the cheapest two
// rectangles, and their cost, if that is under lowest.
func (c *cutter) outlineSeam(l leaf, upright bool, lowest int) (best seam, _ int) {
	visible, r := c.byRows(upright, l.rect)
	b := l.bargain
	if b != nil && upright {
		b = &bargain{step: across(b.step)}
	}
	// Each row's span, and that of all the rows from it down.
	n := r.Dy()
	spans, below := slices.Grow(c.spans[:0], n)[:n], slices.Grow(c.boxes[:0], n)[:n]
	c.spans, c.boxes = spans, below
	none := span{r.Max.X, r.Min.X}
	// What is visible just outside the leaf fades into its edge.
	rowOf := func(i int) span {
		s := visible.span(r.Min.Y+i, r.Min.X-1, r.Max.X+1)
		if s.empty() {
			return none
		}
		return span{min(max(s.from, r.Min.X), r.Max.X-1), max(min(s.to, r.Max.X), r.Min.X+1)}
	}
	box := none
	for i := n - 1; i >= 0; i-- {
		spans[i] = rowOf(i)
		if i == 0 {
			spans[i] = spans[i].union(rowOf(-1))
		}
		if i == n-1 {
			spans[i] = spans[i].union(rowOf(n))
		}
		box = box.union(spans[i])
		below[i] = box
	}
	// A half must also cover what a filter fades into from across the seam.
	width := func(own, beyond span) int {
		if !beyond.empty() {
			own = own.union(span{max(beyond.from-1, r.Min.X), min(beyond.to+1, r.Max.X)})
		}
		return own.to - own.from
	}
	box = spans[0]
	for i := 1; i < n; i++ {
		// The first clear row goes with the half above, and the rest with neither.
		above, next := i, i
		if spans[i-1].empty() && i > 1 {
			above--
			for next < n-1 && spans[next].empty() {
				next++
			}
		}
		cost := c.cost(image.Pt(width(box, spans[i]), above), b) + c.cost(image.Pt(width(below[next], spans[i-1]), n-next), b)
		if cost < lowest {
			best, lowest = seam{upright, r.Min.Y + i}, cost
		}
		i, box = next, box.union(spans[next])
	}
	return best, lowest
}

// bargainSeam returns the seam that runs along most of the bargains' edges and
// through the fewest of them.
func (c *cutter) bargainSeam(l leaf, bargains []*bargain) (best seam) {
	highest := math.MinInt
	for _, upright := range [...]bool{false, true} {
		visible, r := c.byRows(upright, l.rect)
		// Each row has the length of the edges above it, and the change in
		// the number of bargains that a seam there would cross.
		c.scores = append(c.scores[:0], make([]int, 2*r.Dy()+2)...)
		edges, crossings := c.scores[:r.Dy()+1], c.scores[r.Dy()+1:]
		for _, b := range bargains {
			_, shared := c.byRows(upright, b.rect.Intersect(l.rect))
			top, bottom := shared.Min.Y, shared.Max.Y
			crossings[top+1-r.Min.Y]++
			crossings[bottom-r.Min.Y]--
			// A clear row gives a filter room to fade out.
			if top > r.Min.Y+1 && visible.span(top-1, r.Min.X, r.Max.X).empty() {
				top--
			}
			if bottom < r.Max.Y-1 && visible.span(bottom, r.Min.X, r.Max.X).empty() {
				bottom++
			}
			edges[top-r.Min.Y] += shared.Dx()
			edges[bottom-r.Min.Y] += shared.Dx()
		}
		crossed := 0
		for i := 1; i < r.Dy(); i++ {
			crossed += crossings[i]
			if edges[i] == 0 {
				continue
			}
			// An edge needs its gutter anyway; elsewhere the seam adds one.
			gutter := (r.Dx() - edges[i]) * c.Grid * c.Spacing
			score := min(i, r.Dy()-i)*c.Grid - gutter - 4*c.partPrice*crossed
			if score > highest {
				best, highest = seam{upright, r.Min.Y + i}, score
			}
		}
	}
	return best
}
