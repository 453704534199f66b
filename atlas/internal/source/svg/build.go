package svg

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A builder turns elements into scene nodes. After its first error it builds no more.
type builder struct {
	*document
	decode BitmapDecoder
	// depth and count are of the elements built, with their repeats.
	depth, count int
	// bitmapPixels counts those of the embedded pictures.
	bitmapPixels int
	err          error
}

// A part is what an element draws. Its Node is nil if that is nothing.
type part struct {
	*scene.Node
	// box holds the geometry without strokes, in the parent's coordinates.
	box vector.Rect
	// blends says that a mode inside it mixes with what lies below it.
	blends bool
}

func (b *builder) fail(err error) { b.err = cmp.Or(b.err, err) }

func (b *builder) refuse(e *element, feature string) { b.fail(undrawn(e.line, feature)) }

// charge counts work that is worth n elements, and reports whether building may go on.
func (b *builder) charge(n int) bool {
	b.count += n
	if b.count > limit.Elements {
		b.fail(errTooMany)
	}
	return b.err == nil
}

// enter reports whether e may be built, in which case leave must follow.
func (b *builder) enter(e *element) bool {
	switch {
	case e.open:
		b.fail(fmt.Errorf("line %d: its <%s> refers to itself; break the circle", e.line, e.name))
	case b.depth == limit.Nesting:
		b.fail(errTooDeep)
	}
	if !b.charge(1 + e.weight) {
		return false
	}
	e.open = true
	b.depth++
	return true
}

func (b *builder) leave(e *element) {
	e.open = false
	b.depth--
}

// build returns what an element draws inside the given context.
func (b *builder) build(e *element, c context) part {
	if !b.enter(e) {
		return part{}
	}
	defer b.leave(e)
	c.style = c.inside(e)
	if c.is(display, "none") || !e.applies() {
		return part{}
	}
	m := b.transform(e, c.values[transform])
	c.toRoot = c.toRoot.After(m)
	content := b.content(e, c)
	if content.Node == nil {
		return part{}
	}
	if name := c.values[undrawnProperty]; name != "" {
		b.refuse(e, "the CSS property "+name)
	}
	m = about(b.transformOrigin(e, c, content.box), m)
	if e.name == "use" {
		m = m.After(vector.Translation(b.point(e, "x", "y", c)))
	}
	whole := part{scene.Group(m, content.Node), content.box.Under(m), content.blends}
	b.addEffects(&whole, e, c, content.box)
	return whole
}

// content returns what an element draws in its own coordinates, before its effects.
func (b *builder) content(e *element, c context) part {
	size := c.size
	c.size = [2]string{}
	switch e.name {
	case "g", "a":
		return b.group(e.children, c)
	case "svg":
		return b.viewport(e, c, size)
	case "symbol":
		if size[0] != "" {
			return b.viewport(e, c, size)
		}
	case "use":
		return b.use(e, c)
	case "switch":
		for _, child := range e.children {
			if child.applies() && child.name != "title" && child.name != "desc" && b.charge(1) {
				return b.build(child, c)
			}
		}
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return b.shape(e, c)
	case "image":
		return b.image(e, c)
	case "text", "flowRoot":
		if e.hasText && !c.is(visibility, "hidden", "collapse") {
			b.fail(fmt.Errorf("line %d: it uses text, which atlaspack does not draw; convert the text to paths, or hide it", e.line))
		}
	case "defs", "title", "desc", "style", "linearGradient", "radialGradient", "stop", "pattern", "clipPath", "mask", "marker",
		"filter", "view", "font", "font-face", "color-profile", "cursor", "meshgradient", "hatch", "solidColor":
	default:
		b.refuse(e, "<"+e.name+">")
	}
	return part{}
}

// applies reports whether an element's conditions hold for a plain English viewer.
func (e *element) applies() bool {
	languages := e.attr("systemLanguage")
	return e.attr("requiredExtensions") == "" && (languages == "" || strings.Contains(","+strings.Join(fields(languages), ","), ",en"))
}

func (b *builder) group(elements []*element, c context) (whole part) {
	var nodes []*scene.Node
	for _, e := range elements {
		if p := b.build(e, c); p.Node != nil {
			nodes, whole.box, whole.blends = append(nodes, p.Node), whole.box.Union(p.box), whole.blends || p.blends
		}
	}
	if nodes != nil {
		whole.Node = scene.Group(vector.Identity(), nodes...)
	}
	return whole
}

func (b *builder) use(e *element, c context) part {
	target := b.find(e, e.attr("href"))
	if target == nil {
		return part{}
	}
	c.host = c.style
	c.size = [2]string{cmp.Or(e.attr("width"), target.attr("width"), "100%"), cmp.Or(e.attr("height"), target.attr("height"), "100%")}
	return b.build(target, c)
}

// find returns the element that "#id" names, or nil.
func (b *builder) find(from *element, reference string) *element {
	id, local := strings.CutPrefix(strings.Trim(reference, "\"' "), "#")
	if !local && id != "" {
		b.fail(outside(from.line, id))
	}
	if plain, err := url.PathUnescape(id); err == nil && b.byID[id] == nil {
		id = plain
	}
	return b.byID[id]
}

// target returns the element of the given name that a property's url(#id) leads to, or nil.
func (b *builder) target(from *element, c context, p property, name string) *element {
	value := c.values[p]
	if !strings.Contains(value, "(") {
		return nil
	}
	function, reference, rest := cutFunction(value)
	if function != "url" || rest != "" {
		b.refuse(from, properties[p].name+": "+value)
		return nil
	}
	if e := b.find(from, reference); e != nil && e.name == name {
		return e
	}
	return nil
}

func (b *builder) transform(e *element, list string) vector.Matrix {
	m, ok := parseTransform(list)
	if !ok {
		b.refuse(e, "the transform "+list)
	}
	return m
}

// An axis says which size a percentage is of.
type axis int

const (
	across axis = iota
	down
	diagonal
)

// resolve returns a length in pixels, and false for one that is missing or invalid.
func (b *builder) resolve(e *element, text string, c context, along axis) (float64, bool) {
	whole := [...]float64{c.viewport.X, c.viewport.Y, c.viewport.Length() / math.Sqrt2}[along]
	pixels, ok := parseLength(text, whole, c.em)
	if !ok && text != "" && (strings.Contains(text, "(") || len(numbers(text)) == 1) {
		b.refuse(e, "the length "+text)
	}
	return pixels, ok
}

// length returns an attribute in pixels, or else its default.
func (b *builder) length(e *element, name string, c context, along axis, otherwise string) float64 {
	pixels, ok := b.resolve(e, e.attr(name), c, along)
	if !ok {
		pixels, _ = b.resolve(e, otherwise, c, along)
	}
	return pixels
}

func (b *builder) point(e *element, x, y string, c context) vector.Point {
	return vector.Point{X: b.length(e, x, c, across, "0"), Y: b.length(e, y, c, down, "0")}
}

// fraction returns a number or percentage as 0 to 1.
func (b *builder) fraction(e *element, text string) float64 {
	value, _ := b.resolve(e, text, context{style: initialStyle(), viewport: vector.Point{X: 1}}, across)
	return min(max(value, 0), 1)
}
