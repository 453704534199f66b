package vector

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Each row of pixels is sampled along subRows lines, and each of those to a
// subColumns-th of a pixel.
const (
	subRows    = 16
	subColumns = 256
)

// mostEdges bounds the memory that one shape takes.
const mostEdges = 1 << 22

// A Rasterizer gathers the edges of one shape, and finds the pixels that it
// covers. The zero value is ready for [Rasterizer.Reset].
type Rasterizer struct {
	clip      image.Rectangle
	edges     []edge
	flattener flattener
	// steps counts the lines and dashes so far, seen or not, and samples the
	// places where they cross a sampled line.
	steps, samples int

	active    []edge
	crossings []int32
	changes   []int32
	coverage  []byte
}

// An edge crosses the sampled lines from first up to end.
type edge struct {
	first, end int32
	// down is 1 if it runs down and 0 if it runs up.
	down int32
	// x is at the first line, and slope its change from one to the next, in subColumns.
	x, slope float64
}

// Reset starts a shape, of which only the part inside clip matters.
func (r *Rasterizer) Reset(clip image.Rectangle) {
	r.clip, r.edges, r.steps, r.samples = clip, r.edges[:0], 0, 0
}

// Fill adds a path's contours, closing each.
func (r *Rasterizer) Fill(path Path, m Matrix) {
	r.flattener.tolerance, r.flattener.trueEnds = tolerance, false
	r.flattener.flatten(path, m, func(contour []vertex, _ bool) bool {
		from := contour[len(contour)-1]
		for _, to := range contour {
			r.addEdge(from.Point, to.Point)
			from = to
		}
		return !r.full()
	})
}

func (r *Rasterizer) full() bool { return r.steps > mostEdges }

// Work estimates what the shape costs to gather and scan, in units of one
// painted pixel. It is past any budget for a shape that was too large to gather.
func (r *Rasterizer) Work() int64 {
	if r.full() {
		return math.MaxInt64 / 2
	}
	return 16*int64(r.steps) + 4*int64(r.samples)
}

func (r *Rasterizer) addEdge(from, to Point) {
	r.steps++
	e := edge{down: 1}
	if to.Y < from.Y {
		from, to, e.down = to, from, 0
	}
	line := func(y float64) int32 {
		return int32(Clamp(math.Ceil(Mul(y-float64(r.clip.Min.Y), subRows)-0.5), 0, r.clip.Dy()*subRows))
	}
	e.first, e.end = line(from.Y), line(to.Y)
	if e.first >= e.end || r.full() {
		return
	}
	slope := (to.X - from.X) / (to.Y - from.Y)
	down := float64(r.clip.Min.Y) + (float64(e.first)+0.5)/subRows - from.Y
	e.x, e.slope = Mul(from.X-float64(r.clip.Min.X)+Mul(down, slope), subColumns)+0.5, Mul(slope, subColumns/subRows)
	r.edges = append(r.edges, e)
	r.samples += int(e.end - e.first)
}

// A Rule says which pixels are inside a shape.
type Rule struct {
	// EvenOdd takes the place of the nonzero winding rule.
	EvenOdd bool
	// Crisp samples only the centre of each pixel.
	Crisp bool
}

// Scan calls paint for each row that the shape touches, with the coverage of
// the pixels from x on. It uses the shape up.
func (r *Rasterizer) Scan(rule Rule, paint func(x, y int, coverage []byte)) {
	slices.SortFunc(r.edges, func(a, b edge) int { return cmp.Compare(a.first, b.first) })
	if width := r.clip.Dx(); len(r.coverage) < width+2 {
		r.changes, r.coverage = make([]int32, width+2), make([]byte, width+2)
	}
	waiting, active := r.edges, r.active[:0]
	for top := int32(0); len(waiting)+len(active) > 0; top += subRows {
		if len(active) == 0 {
			top = waiting[0].first / subRows * subRows
		}
		for len(waiting) > 0 && waiting[0].first < top+subRows {
			active, waiting = append(active, waiting[0]), waiting[1:]
		}
		if from, to := r.scanRow(active, top, rule); from < to {
			paint(r.clip.Min.X+from, r.clip.Min.Y+int(top/subRows), r.coverage[from:to])
		}
		active = slices.DeleteFunc(active, func(e edge) bool { return e.end <= top+subRows })
	}
	r.active = active
}

// scanRow sets r.coverage for the row whose first sampled line is top, and
// returns the part that it set.
func (r *Rasterizer) scanRow(active []edge, top int32, rule Rule) (from, to int) {
	width := r.clip.Dx()
	first, end, weight := top, top+subRows, int32(1)
	if rule.Crisp {
		first, end, weight = top+subRows/2, top+subRows/2+1, subRows
	}
	inside := -1 // as a mask, it keeps every winding but zero
	if rule.EvenOdd {
		inside = 1
	}
	from = width
	for line := first; line < end; line++ {
		crossings := r.crossings[:0]
		for i := range active {
			if e := &active[i]; line >= e.first && line < e.end {
				x := Clamp(e.x+Mul(e.slope, float64(line-e.first)), 0, width*subColumns)
				crossings = append(crossings, int32(x)<<1|e.down)
			}
		}
		slices.Sort(crossings)
		r.crossings = crossings
		winding, sign := 0, weight
		for _, crossing := range crossings {
			was := winding&inside != 0
			winding += int(crossing&1)*2 - 1
			if was == (winding&inside != 0) {
				continue
			}
			x, part := int(crossing>>1)/subColumns, crossing>>1%subColumns
			if rule.Crisp {
				x, part = x+int(part/(subColumns/2+1)), 0
			}
			r.changes[x] += sign * (subColumns - part)
			r.changes[x+1] += sign * part
			from, to, sign = min(from, x), max(to, x+2), -sign
		}
	}
	sum := int32(0)
	for x := from; x < to; x++ {
		sum += r.changes[x]
		r.changes[x], r.coverage[x] = 0, byte((sum*255+subRows*subColumns/2)/(subRows*subColumns))
	}
	return from, min(to-1, width)
}
