package svg

import (
	"cmp"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// markers returns the arrowheads and the like on a path's vertices, or nil.
func (b *builder) markers(e *element, c context, path vector.Path) *scene.Node {
	start, middle, end := b.target(e, c, markerStart, "marker"), b.target(e, c, markerMid, "marker"), b.target(e, c, markerEnd, "marker")
	if cmp.Or(start, middle, end) == nil || e.name == "rect" || e.name == "circle" || e.name == "ellipse" {
		return nil
	}
	var nodes []*scene.Node
	place := func(marker *element, i int, reverses bool) {
		// A marker's own shapes may inherit it.
		if marker == nil || marker.open {
			return
		}
		heading := headingAt(path, i)
		switch orient := marker.attr("orient"); {
		case orient == "auto-start-reverse" && reverses:
			heading = heading.Times(-1)
		case orient != "auto" && orient != "auto-start-reverse":
			degrees, _ := parseAngle(orient)
			heading = vector.Direction(degrees)
		}
		if node := b.marker(marker, c, vector.Translation(path[i].To).After(vector.Rotation(heading))); node != nil {
			nodes = append(nodes, node)
		}
	}
	place(start, 0, true)
	for i := 1; i < len(path)-1; i++ {
		if !path[i].Inner && b.err == nil {
			place(middle, i, false)
		}
	}
	place(end, len(path)-1, false)
	return scene.Group(vector.Identity(), nodes...)
}

// headingAt returns the direction of a path at the end of segment i.
func headingAt(path vector.Path, i int) vector.Point {
	leaves := i+1 < len(path) && path[i+1].Verb != vector.Move
	_, in := path.Tangents(i)
	if !leaves {
		return in
	}
	out, _ := path.Tangents(i + 1)
	if path[i].Verb == vector.Move {
		return out
	}
	return vector.Halfway(in, out)
}

// marker returns one copy of a marker, for a shape in context c.
func (b *builder) marker(e *element, c context, m vector.Matrix) *scene.Node {
	if !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	if e.attr("markerUnits") != userSpace {
		width, _ := b.resolve(e, c.values[strokeWidth], c, diagonal)
		m = m.After(vector.Scaling(width, width))
	}
	c.host, c.style, c.toRoot = c.style, b.styleOf(e), c.toRoot.After(m)
	size := vector.Point{X: b.length(e, "markerWidth", c, across, "3"), Y: b.length(e, "markerHeight", c, down, "3")}
	content, view := b.framed(e, c, vector.RectAt(vector.Point{}, size))
	if content.Node == nil {
		return nil
	}
	return scene.Group(m.After(vector.Translation(view.Apply(b.point(e, "refX", "refY", c)).Times(-1))), content.Node)
}
