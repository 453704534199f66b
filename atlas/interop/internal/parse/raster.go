package parse

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// spend counts the numbers of an atlas's polygons and the rows of their
// triangles, and reports whether all is still well.
func (r *Reader) spend(n int) bool {
	r.spent += n
	if r.spent > limit.PolygonSteps {
		r.Failf("its polygons are over the limit of %d numbers and rows of triangles; split the atlas", limit.PolygonSteps)
	}
	return r.Err == nil
}

// partsOf returns rectangles over the pixels whose centres the island covers.
func (r *Reader) partsOf(s *atlas.Sprite, triangles island) (parts []atlas.Part) {
	areas := r.rasterise(triangles, s.Size)
	if len(areas) == 0 {
		return nil
	}
	place, ok := triangles.placing()
	if !ok {
		r.Failf("sprite %s has a mesh that scales or shears its pixels; export the atlas with rectangular trimming", Excerpt(s.Name))
		return nil
	}
	for _, area := range areas {
		parts = append(parts, atlas.Part{Area: area, Page: s.Page, Orientation: atlas.Orientation(place.turn), Rect: place.onPage(area)})
	}
	return parts
}

// rasterise cuts the island into runs of pixels, and joins those of equal ends
// in neighbouring rows.
func (r *Reader) rasterise(triangles island, canvas image.Point) (areas []image.Rectangle) {
	// first returns the first pixel whose centre is not before n.
	first := func(n float64, most int) int { return min(max(int(math.Ceil(n-0.5)), 0), most) }
	var runs []image.Rectangle
	for _, t := range triangles {
		slices.SortFunc(t[:], func(a, b atlas.Vertex) int { return cmp.Compare(a.Y, b.Y) })
		top, bottom := first(t[0].Y, canvas.Y), first(t[2].Y, canvas.Y)
		if !r.spend(bottom - top) {
			return nil
		}
		for y := top; y < bottom; y++ {
			centre, short := float64(y)+0.5, t[:2]
			if centre >= t[1].Y {
				short = t[1:]
			}
			from, to := first(crossing(t[0], t[2], centre), canvas.X), first(crossing(short[0], short[1], centre), canvas.X)
			if from != to {
				runs = append(runs, image.Rect(from, y, to, y+1))
			}
		}
	}
	slices.SortFunc(runs, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
	above := map[[3]int]int{} // the area with these ends that stops at this row
	for i := 0; i < len(runs); {
		run := runs[i]
		for ; i < len(runs) && runs[i].Min.Y == run.Min.Y && runs[i].Min.X <= run.Max.X; i++ {
			run = run.Union(runs[i])
		}
		ends := [3]int{run.Min.X, run.Max.X, run.Min.Y}
		n, continues := above[ends]
		if !continues {
			n, areas = len(areas), append(areas, run)
		}
		delete(above, ends)
		ends[2]++
		areas[n].Max.Y, above[ends] = run.Max.Y, n
	}
	return areas
}

// crossing returns the x at which the edge from a down to b is at y.
func crossing(a, b atlas.Vertex, y float64) float64 { return a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y) }

// A placing says where an island's pixels lie on the page: along each axis of
// the canvas they are shifted, or all come from one line; and then they are turned.
type placing struct {
	x, y axis
	turn pixel.Turn
}

type axis struct {
	stretched bool
	by        int // the shift, or else the line
}

func (a axis) apply(from, to int) (int, int) {
	if a.stretched {
		return a.by, a.by + 1
	}
	return from + a.by, to + a.by
}

func (p placing) onPage(area image.Rectangle) image.Rectangle {
	area.Min.X, area.Max.X = p.x.apply(area.Min.X, area.Max.X)
	area.Min.Y, area.Max.Y = p.y.apply(area.Min.Y, area.Max.Y)
	return p.turn.Rect(area)
}

// placing finds the one that fits every vertex. A stretched part fits several,
// and takes one that a packer would have given it.
func (triangles island) placing() (placing, bool) {
	first := triangles[0][0]
	texel := image.Rect(0, 0, 1, 1).Add(image.Pt(int(first.U), int(first.V)))
	for _, turn := range [...]pixel.Turn{pixel.NoTurn, pixel.Clockwise, pixel.CounterClockwise, 1, 2, 3, 4, 7} {
		line := turn.Inverse().Rect(texel).Min
		// What a step along each axis of the canvas does on the page.
		right, down := turn.Point(image.Pt(1, 0)), turn.Point(image.Pt(0, 1))
		x, fitsX := triangles.axis(line.X, right, func(v atlas.Vertex) float64 { return v.X })
		y, fitsY := triangles.axis(line.Y, down, func(v atlas.Vertex) float64 { return v.Y })
		if fitsX && fitsY {
			return placing{x, y, turn}, true
		}
	}
	return placing{}, false
}

func (triangles island) axis(line int, step image.Point, onCanvas func(atlas.Vertex) float64) (axis, bool) {
	const slack = 0.25 // for tools that round
	onPage := func(v atlas.Vertex) float64 { return float64(step.X)*v.U + float64(step.Y)*v.V }
	first := triangles[0][0]
	shift, shifted, stretched := onPage(first)-onCanvas(first), true, true
	for _, t := range triangles {
		for _, v := range t {
			shifted = shifted && math.Abs(onPage(v)-onCanvas(v)-shift) <= slack
			stretched = stretched && onPage(v) == onPage(first)
		}
	}
	if stretched {
		return axis{true, line}, true
	}
	return axis{false, Whole(shift)}, shifted
}
