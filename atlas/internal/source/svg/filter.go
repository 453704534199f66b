package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A filterReader turns the primitives of a <filter> into steps.
type filterReader struct {
	*builder
	*scene.Filter
	units space
	// results has the number of each named result, and latest that of the last primitive's.
	results map[string]int
	latest  int
	// step has the region and colour space of the primitive that is being read.
	step scene.Step
}

func (b *builder) filter(e *element, c context, box vector.Rect) *scene.Filter {
	e = b.completed(e)
	f := &scene.Filter{Region: b.region(e, spaceOf(cmp.Or(e.attr("filterUnits"), boxSpace), c, box), "-10%", "120%")}
	r := filterReader{builder: b, Filter: f, units: spaceOf(e.attr("primitiveUnits"), c, box), results: map[string]int{"SourceGraphic": 0}}
	for _, child := range e.children {
		if !strings.HasPrefix(child.name, "fe") || !b.charge(1+child.weight+e.weight) {
			continue
		}
		r.step = scene.Step{Region: r.subregion(child), Linear: !b.styleOf(child).is(filterColors, "srgb")}
		r.latest = r.primitive(child)
		if name := child.attr("result"); name != "" {
			r.results[name] = r.latest
		}
	}
	if len(f.Steps) == 0 || !f.Region.HasArea() {
		f.Region = vector.Rect{} // the standard has the element vanish
	}
	return f
}

// subregion returns the filter's region, with each side that a primitive states in its place.
func (r *filterReader) subregion(e *element) vector.Rect {
	stated := r.region(e, r.units, "0", "0")
	choose := func(name string, own, otherwise float64) float64 {
		if e.attr(name) != "" {
			return own
		}
		return otherwise
	}
	return vector.RectAt(
		vector.Point{X: choose("x", stated.Min.X, r.Region.Min.X), Y: choose("y", stated.Min.Y, r.Region.Min.Y)},
		vector.Point{X: choose("width", stated.Size().X, r.Region.Size().X), Y: choose("height", stated.Size().Y, r.Region.Size().Y)})
}

// add appends a step, and returns the number of its result.
func (r *filterReader) add(effect scene.Effect, inputs ...int) int {
	r.step.Effect, r.step.Inputs = effect, inputs
	r.Steps = append(r.Steps, r.step)
	return len(r.Steps)
}

// input returns the result that an attribute names.
func (r *filterReader) input(e *element, attr string) int {
	name := e.attr(attr)
	if result, known := r.results[name]; known {
		return result
	}
	switch name {
	case "SourceAlpha":
		r.Steps = append(r.Steps, scene.Step{Effect: &scene.ColorMatrix{3: {3: 1}}, Inputs: []int{0}, Region: r.Region})
		r.results[name] = len(r.Steps)
		return len(r.Steps)
	case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		r.refuse(e, "the filter input "+name)
	}
	return r.latest
}

// number returns an attribute, or else its default.
func (e *element) number(name string, otherwise float64) float64 {
	return append(numbers(e.attr(name)), otherwise)[0]
}

// radii returns an attribute of one or two lengths.
func (r *filterReader) radii(e *element, name string, otherwise float64) vector.Point {
	values := append(numbers(e.attr(name)), e.number(name, otherwise), otherwise)
	return r.units.toUser.Turn(vector.Point{X: max(values[0], 0), Y: max(values[1], 0)})
}

func (r *filterReader) offset(e *element, otherwise float64) scene.Offset {
	return scene.Offset(r.units.toUser.Turn(vector.Point{X: e.number("dx", otherwise), Y: e.number("dy", otherwise)}))
}

// flood adds a step of one colour, which is stated in sRGB.
func (r *filterReader) flood(e *element) int {
	s := r.styleOf(e)
	r.Steps = append(r.Steps, scene.Step{Effect: r.color(e, s, s.values[floodColor], s.values[floodOpacity]), Region: r.step.Region})
	return len(r.Steps)
}

// primitive adds an element's steps, and returns the number of its result.
func (r *filterReader) primitive(e *element) int {
	switch e.name {
	case "feGaussianBlur":
		return r.add(scene.Blur(r.radii(e, "stdDeviation", 0)), r.input(e, "in"))
	case "feOffset":
		return r.add(r.offset(e, 0), r.input(e, "in"))
	case "feFlood":
		return r.flood(e)
	case "feMorphology":
		return r.add(scene.Morphology{Radii: r.radii(e, "radius", 0), Dilate: e.attr("operator") == "dilate"}, r.input(e, "in"))
	case "feColorMatrix":
		return r.add(colorMatrix(e), r.input(e, "in"))
	case "feComponentTransfer":
		return r.add(r.curves(e), r.input(e, "in"))
	case "feComposite":
		return r.add(composite(e, e.attr("operator")), r.input(e, "in"), r.input(e, "in2"))
	case "feBlend":
		return r.add(scene.Merge(r.blendMode(e, cmp.Or(e.attr("mode"), "normal"))), r.input(e, "in2"), r.input(e, "in"))
	case "feMerge":
		var inputs []int
		for _, node := range e.children {
			if node.name == "feMergeNode" && r.charge(1) {
				inputs = append(inputs, r.input(node, "in"))
			}
		}
		return r.add(scene.Merge(blend.Normal), inputs...)
	case "feDropShadow":
		source := r.input(e, "in")
		shape := r.add(r.offset(e, 2), r.add(scene.Blur(r.radii(e, "stdDeviation", 2)), source))
		return r.add(scene.Merge(blend.Normal), r.add(composite(e, "in"), r.flood(e), shape), source)
	}
	r.refuse(e, "<"+e.name+">")
	return 0
}

func composite(e *element, operator string) scene.Composite {
	if operator == "arithmetic" {
		return scene.Composite{K: [4]float64{e.number("k1", 0), e.number("k2", 0), e.number("k3", 0), e.number("k4", 0)}}
	}
	operators := []scene.Composite{
		{K: [4]float64{0, 1, 1}, Hide: [2]float64{0, 1}},
		{Hide: [2]float64{-1, 0}},
		{K: [4]float64{0, 1}, Hide: [2]float64{1, 0}},
		{K: [4]float64{0, 0, 1}, Hide: [2]float64{-1, 1}},
		{K: [4]float64{0, 1, 1}, Hide: [2]float64{1, 1}},
		{K: [4]float64{0, 1, 1}},
	}
	return operators[max(slices.Index([]string{"over", "in", "out", "atop", "xor", "lighter"}, operator), 0)]
}
