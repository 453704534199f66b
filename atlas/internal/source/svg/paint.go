package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// paint returns nil for a fill or stroke that paints nothing. The matrix maps
// the element's coordinates to those in which the shape is drawn.
func (b *builder) paint(e *element, c context, value string, box vector.Rect, toShape vector.Matrix) scene.Paint {
	switch {
	case c.host == nil:
	case value == "context-fill":
		value = c.host.values[fill]
	case value == "context-stroke":
		value = c.host.values[stroke]
	}
	if function, reference, fallback := cutFunction(value); function == "url" {
		switch server := b.find(e, reference); {
		case server == nil:
			value = strings.ToLower(fallback)
		case server.name == "linearGradient", server.name == "radialGradient":
			return b.gradient(b.completed(server), c, box, toShape)
		case server.name == "pattern":
			return b.pattern(b.completed(server), c, box, toShape)
		default:
			b.refuse(server, "<"+server.name+"> as a paint")
		}
	}
	if value == "" || value == "none" || strings.HasPrefix(value, "context-") || b.err != nil {
		return nil
	}
	return b.color(e, c.style, value, "1")
}

func (b *builder) color(e *element, s *style, value, alpha string) scene.Solid {
	switch value {
	case "currentcolor":
		value = s.values[currentColor]
	case "none":
		value = "transparent"
	}
	color, ok := parseColor(value)
	if !ok {
		b.refuse(e, "the colour "+value)
	}
	color.A *= b.fraction(e, alpha)
	return color
}

// completed returns a gradient or pattern with what it takes from those that its href leads to.
func (b *builder) completed(e *element) *element {
	if whole, done := e.resource.(*element); done {
		return whole
	}
	whole := *e
	whole.resource, whole.attrs = nil, slices.Clone(e.attrs)
	for next, links := e, 0; next != nil && b.charge(1+next.weight); next, links = b.find(next, next.attr("href")), links+1 {
		if links == limit.Nesting {
			b.fail(errTooDeep)
		}
		whole.attrs = slices.Concat(next.attrs, whole.attrs)
		if len(whole.children) == 0 {
			whole.children = next.children
		}
	}
	e.resource = &whole
	return &whole
}

func (b *builder) stops(gradient *element) []scene.Stop {
	if stops, done := gradient.resource.([]scene.Stop); done {
		return stops
	}
	var stops []scene.Stop
	offset := 0.0
	for _, e := range gradient.children {
		if !b.charge(1 + e.weight) {
			break
		}
		if e.name == "stop" {
			s := b.styleOf(e)
			offset = max(offset, b.fraction(e, e.attr("offset")))
			stops = append(stops, scene.Stop{Offset: offset, Color: b.color(e, s, s.values[stopColor], s.values[stopOpacity])})
		}
	}
	gradient.resource = stops
	return stops
}

func (b *builder) gradient(e *element, c context, box vector.Rect, toShape vector.Matrix) scene.Paint {
	in := spaceOf(cmp.Or(e.attr("gradientUnits"), boxSpace), c, box)
	g := &scene.Gradient{
		Stops:     b.stops(e),
		Spread:    scene.Spread(slices.Index([]string{"reflect", "repeat"}, e.attr("spreadMethod")) + 1),
		Transform: toShape.After(in.toUser).After(b.transform(e, e.attr("gradientTransform"))),
	}
	if len(g.Stops) == 0 || !b.charge(e.weight) {
		return nil
	}
	length := func(name string, along axis, otherwise string) float64 {
		return b.length(e, name, in.context, along, otherwise)
	}
	var spreads bool
	if e.name == "linearGradient" {
		g.From, g.To = b.point(e, "x1", "y1", in.context), vector.Point{X: length("x2", across, "100%"), Y: length("y2", down, "0")}
		spreads = g.From != g.To
	} else {
		x, y := cmp.Or(e.attr("cx"), "50%"), cmp.Or(e.attr("cy"), "50%")
		g.From = vector.Point{X: length("fx", across, x), Y: length("fy", down, y)}
		g.To = vector.Point{X: length("cx", across, x), Y: length("cy", down, y)}
		g.FromRadius, g.Radius = length("fr", diagonal, "0"), length("r", diagonal, "50%")
		spreads = g.Radius > 0
	}
	if !spreads {
		return g.Stops[len(g.Stops)-1].Color
	}
	return g
}

func (b *builder) pattern(e *element, c context, box vector.Rect, toShape vector.Matrix) scene.Paint {
	tile := b.region(e, spaceOf(cmp.Or(e.attr("patternUnits"), boxSpace), c, box), "0", "0")
	if !tile.HasArea() || len(e.children) == 0 || !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	view := spaceOf(e.attr("patternContentUnits"), c, box).toUser
	view.Origin = vector.Point{}
	if shown, ok := viewBoxOf(e); ok {
		view, c.viewport = fit(e, shown, vector.RectAt(vector.Point{}, tile.Size())), shown.Size()
	}
	c.style = b.styleOf(e.children[0].parent)
	content := b.group(e.children, c)
	if content.Node == nil {
		return nil
	}
	return scene.Pattern{
		Content: scene.Group(view, content.Node), Size: tile.Size(),
		Transform: toShape.After(b.transform(e, e.attr("patternTransform"))).After(vector.Translation(tile.Min)),
	}
}
