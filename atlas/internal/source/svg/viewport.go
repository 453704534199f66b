package svg

import (
	"cmp"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

func viewBoxOf(e *element) (box vector.Rect, ok bool) {
	s := scanner{rest: e.attr("viewBox")}
	box = vector.RectAt(s.point(), s.point())
	return box, !s.failed && box.HasArea()
}

// fit returns the matrix that shows box in frame, as e's preserveAspectRatio says.
func fit(e *element, box, frame vector.Rect) vector.Matrix {
	rule := e.attr("preserveAspectRatio")
	x, y := frame.Size().X/box.Size().X, frame.Size().Y/box.Size().Y
	switch {
	case strings.Contains(rule, "none"):
	case strings.Contains(rule, "slice"):
		x, y = max(x, y), max(x, y)
	default:
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 {
		switch {
		case strings.Contains(rule, axis+"Min"):
			return 0
		case strings.Contains(rule, axis+"Max"):
			return 1
		}
		return 0.5
	}
	m, anchor := vector.Scaling(x, y), vector.Point{X: share("x"), Y: share("Y")}
	m.Origin = frame.FromUnit().Apply(anchor).Sub(m.Turn(box.FromUnit().Apply(anchor)))
	return m
}

// framed returns an element's children as its viewBox shows them in a frame, and the matrix that does so.
func (b *builder) framed(e *element, c context, frame vector.Rect) (part, vector.Matrix) {
	m := vector.Translation(frame.Min)
	c.viewport = frame.Size()
	if box, ok := viewBoxOf(e); ok {
		m, c.viewport = fit(e, box, frame), box.Size()
	}
	c.toRoot = c.toRoot.After(m)
	inner := b.group(e.children, c)
	if inner.Node == nil || !frame.HasArea() {
		return part{}, m
	}
	inner.Transform, inner.box = m, inner.box.Under(m)
	inner.Node = scene.Group(vector.Identity(), inner.Node)
	if e != b.root && !c.is(overflow, "visible", "auto") {
		inner.ClipTo(frame)
	}
	return inner, m
}

// viewport returns the content of an <svg> or <symbol>, whose own size may be overruled.
func (b *builder) viewport(e *element, c context, size [2]string) part {
	width, _ := b.resolve(e, cmp.Or(size[0], e.attr("width"), "100%"), c, across)
	height, _ := b.resolve(e, cmp.Or(size[1], e.attr("height"), "100%"), c, down)
	var corner vector.Point
	if e != b.root {
		corner = b.point(e, "x", "y", c)
	}
	content, _ := b.framed(e, c, vector.RectAt(corner, vector.Point{X: width, Y: height}))
	return content
}

// transformOrigin returns the point that an element's transform leaves in place.
func (b *builder) transformOrigin(e *element, c context, box vector.Rect) (origin vector.Point) {
	if c.is(transformBox, "fill-box", "stroke-box") {
		origin, c.viewport = box.Min, box.Size()
	}
	words := strings.Fields(c.values[transformOrigin])
	if len(words) == 0 {
		return origin
	}
	words = append(words, "center")
	if words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right" {
		words[0], words[1] = words[1], words[0]
	}
	keywords := map[string]string{"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
	x, _ := b.resolve(e, cmp.Or(keywords[words[0]], words[0]), c, across)
	y, _ := b.resolve(e, cmp.Or(keywords[words[1]], words[1]), c, down)
	return origin.Add(vector.Point{X: x, Y: y})
}

// A space is the coordinates in which a gradient, pattern, mask or filter states its lengths.
type space struct {
	context
	// toUser maps them to those of the element that it is applied to.
	toUser vector.Matrix
}

// The two values of an attribute that chooses a space.
const (
	userSpace = "userSpaceOnUse"
	boxSpace  = "objectBoundingBox"
)

// spaceOf returns the space that units name, for an element with the given box.
func spaceOf(units string, c context, box vector.Rect) space {
	if units != boxSpace {
		return space{c, vector.Identity()}
	}
	c.viewport = vector.Point{X: 1, Y: 1}
	return space{c, box.FromUnit()}
}

// region returns an element's x, y, width and height in user space. The corner and the size have defaults.
func (b *builder) region(e *element, in space, corner, size string) vector.Rect {
	at := vector.Point{X: b.length(e, "x", in.context, across, corner), Y: b.length(e, "y", in.context, down, corner)}
	sides := vector.Point{X: b.length(e, "width", in.context, across, size), Y: b.length(e, "height", in.context, down, size)}
	return vector.RectAt(in.toUser.Apply(at), in.toUser.Turn(sides))
}
