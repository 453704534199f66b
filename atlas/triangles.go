package atlas

import (
	"slices"
)

// A Mesh is a sprite as triangles.
type Mesh struct {
	Vertices []Vertex
	// Triangles index Vertices. They run clockwise on the canvas.
	Triangles [][3]int
}

// A Vertex is a point of the canvas, and the point of a page that shows there.
type Vertex struct {
	X, Y float64
	Page int
	U, V float64
}

// Mesh returns triangles that cover the [Part.Reach] of each of the sprite's
// [Sprite.Quads], as far as it lies on the canvas. Wherever a corner of one part
// touches another's side, that side has a vertex too, so no crack opens when
// the mesh is turned or scaled.
func (s *Sprite) Mesh(margin float64) Mesh {
	parts := s.Quads()
	boxes := make([][2]point, len(parts))
	var byRow, byColumn []point // all the corners; the second list has x and y swapped
	for i := range parts {
		left, top, right, bottom := parts[i].Reach(margin)
		low, high := point{max(left, 0), max(top, 0)}, point{min(right, float64(s.Size.X)), min(bottom, float64(s.Size.Y))}
		boxes[i] = [2]point{low, high}
		for _, corner := range [...]point{low, {high.x, low.y}, {low.x, high.y}, high} {
			byRow, byColumn = append(byRow, corner), append(byColumn, corner.swapped())
		}
	}
	slices.SortFunc(byRow, point.compare)
	slices.SortFunc(byColumn, point.compare)
	byRow, byColumn = slices.Compact(byRow), slices.Compact(byColumn)

	var m Mesh
	for i, box := range boxes {
		add := func(p point) {
			u, v := parts[i].OnPage(p.x, p.y)
			m.Vertices = append(m.Vertices, Vertex{p.x, p.y, parts[i].Page, u, v})
		}
		low, high := box[0], box[1]
		first := len(m.Vertices)
		add(low)
		for _, p := range after(byRow, low, high.x) {
			add(p)
		}
		for _, p := range after(byColumn, point{low.y, high.x}, high.y) {
			add(p.swapped())
		}
		opposite := len(m.Vertices) - 1
		for _, p := range after(byColumn, low.swapped(), high.y) {
			add(p.swapped())
		}
		bottom := after(byRow, point{low.x, high.y}, high.x)
		for _, p := range bottom[:len(bottom)-1] {
			add(p)
		}
		m.zip(first, opposite)
	}
	return m
}

// zip adds the triangles of a rectangle, whose vertices are the last in the
// list: from first clockwise to its opposite corner, and then the other way
// round. Each triangle has a vertex from both ways, so none is flat.
func (m *Mesh) zip(first, opposite int) {
	upper, lower := first+1, opposite+1
	m.Triangles = append(m.Triangles, [3]int{first, upper, lower})
	for ; upper < opposite-1; upper++ {
		m.Triangles = append(m.Triangles, [3]int{upper, upper + 1, lower})
	}
	for ; lower < len(m.Vertices)-1; lower++ {
		m.Triangles = append(m.Triangles, [3]int{upper, lower + 1, lower})
	}
	m.Triangles = append(m.Triangles, [3]int{upper, opposite, lower})
}

type point struct{ x, y float64 }

func (p point) swapped() point { return point{p.y, p.x} }

// compare is most of the time that a mesh takes, so it makes no allowance for NaN.
func (p point) compare(q point) int {
	switch {
	case p == q:
		return 0
	case p.y < q.y || p.y == q.y && p.x < q.x:
		return -1
	}
	return 1
}

// after returns the sorted points that follow start in its row, up to and
// including the one at x. Both ends must be among them.
func after(sorted []point, start point, x float64) []point {
	from, _ := slices.BinarySearchFunc(sorted, start, point.compare)
	to, _ := slices.BinarySearchFunc(sorted, point{x, start.y}, point.compare)
	return sorted[from+1 : to+1]
}
