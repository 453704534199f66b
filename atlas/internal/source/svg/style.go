package svg

import (
	"slices"
	"strings"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A property is one of those of CSS that change a picture without text.
type property uint8

// Those before firstOwn pass from an element to the ones inside it.
const (
	fill property = iota
	fillOpacity
	fillRule
	stroke
	strokeOpacity
	strokeWidth
	strokeCap
	strokeJoin
	strokeMiterLimit
	strokeDashes
	strokeDashOffset
	currentColor
	visibility
	clipRule
	markerStart
	markerMid
	markerEnd
	paintOrder
	shapeRendering
	imageRendering
	filterColors
	fontSize

	display
	opacity
	transform
	transformOrigin
	transformBox
	clipPath
	mask
	maskType
	filter
	blendMode
	isolation
	overflow
	vectorEffect
	stopColor
	stopOpacity
	floodColor
	floodOpacity
	// undrawnProperty holds the name of a property that this package lacks.
	undrawnProperty
	propertyCount

	firstOwn = display
)

var properties = [propertyCount]struct {
	name, initial string
	// valid tells the values that count. As in browsers, others are dropped. Nil allows any.
	valid func(string) bool
}{
	fill:             {"fill", "black", isPaint},
	fillOpacity:      {"fill-opacity", "1", isLength},
	fillRule:         {name: "fill-rule"},
	stroke:           {"stroke", "none", isPaint},
	strokeOpacity:    {"stroke-opacity", "1", isLength},
	strokeWidth:      {"stroke-width", "1", isLength},
	strokeCap:        {name: "stroke-linecap"},
	strokeJoin:       {name: "stroke-linejoin"},
	strokeMiterLimit: {"stroke-miterlimit", "4", isLength},
	strokeDashes:     {"stroke-dasharray", "none", nil},
	strokeDashOffset: {"stroke-dashoffset", "0", isLength},
	currentColor:     {"color", "black", isColor},
	visibility:       {name: "visibility"},
	clipRule:         {name: "clip-rule"},
	markerStart:      {"marker-start", "none", nil},
	markerMid:        {"marker-mid", "none", nil},
	markerEnd:        {"marker-end", "none", nil},
	paintOrder:       {name: "paint-order"},
	shapeRendering:   {name: "shape-rendering"},
	imageRendering:   {name: "image-rendering"},
	filterColors:     {name: "color-interpolation-filters"},
	fontSize:         {"font-size", "16", isLength},
	display:          {name: "display"},
	opacity:          {"opacity", "1", isLength},
	transform:        {name: "transform"},
	transformOrigin:  {name: "transform-origin"},
	transformBox:     {name: "transform-box"},
	clipPath:         {"clip-path", "none", nil},
	mask:             {"mask", "none", nil},
	maskType:         {name: "mask-type"},
	filter:           {"filter", "none", nil},
	blendMode:        {"mix-blend-mode", "normal", nil},
	isolation:        {name: "isolation"},
	overflow:         {name: "overflow"},
	vectorEffect:     {"vector-effect", "none", nil},
	stopColor:        {"stop-color", "black", isPaint},
	stopOpacity:      {"stop-opacity", "1", isLength},
	floodColor:       {"flood-color", "black", isPaint},
	floodOpacity:     {"flood-opacity", "1", isLength},
}

var propertyNames = sync.OnceValue(func() map[string]property {
	names := map[string]property{}
	for p := range undrawnProperty {
		names[properties[p].name] = p
	}
	return names
})

type declaration struct {
	property property
	value    string
}

// declare records a property, if that is what the pair is.
func (e *element) declare(written pair) {
	p, known := propertyNames()[written.name]
	if !known || written.value == "" {
		return
	}
	value, valid := written.value, properties[p].valid
	// A function is kept even if it is not known, to be refused if it is ever used.
	if !strings.Contains(value, "(") {
		value = strings.ToLower(value)
		if valid != nil && !valid(value) && value != "inherit" && value != "initial" && value != "unset" {
			return
		}
	}
	// An inherited value is read again at every element inside.
	if p < firstOwn && p != strokeDashes && len(value) > bytesPerElement {
		p, value = undrawnProperty, written.name+" at such length"
	}
	e.declared = slices.DeleteFunc(e.declared, func(d declaration) bool { return d.property == p })
	e.declared = append(e.declared, declaration{p, value})
}

// A style is the value of every property at one element.
type style struct {
	values [propertyCount]string
	// em is the font size in pixels, which lengths may refer to.
	em float64
}

var initialStyle = sync.OnceValue(func() *style {
	s := &style{em: 16}
	for p := range propertyCount {
		s.values[p] = properties[p].initial
	}
	return s
})

// inside returns the style of an element that lies in one of style s.
func (s *style) inside(e *element) *style {
	own := *s
	copy(own.values[firstOwn:], initialStyle().values[firstOwn:])
	for _, d := range e.declared {
		switch {
		case d.value == "inherit", d.value == "unset" && d.property < firstOwn:
			own.values[d.property] = s.values[d.property]
		case d.value == "initial", d.value == "unset":
			own.values[d.property] = properties[d.property].initial
		case d.property == fontSize:
			own.em, _ = parseLength(d.value, s.em, s.em)
		default:
			own.values[d.property] = d.value
		}
	}
	return &own
}

// styleOf returns an element's style where it stands in the file, as for a gradient or a mask.
func (doc *document) styleOf(e *element) *style {
	if e == nil {
		return initialStyle()
	}
	if e.style == nil {
		e.style = doc.styleOf(e.parent).inside(e)
	}
	return e.style
}

func (s *style) is(p property, keywords ...string) bool {
	return slices.Contains(keywords, s.values[p])
}

// A context is what an element takes from those around it.
type context struct {
	*style
	// viewport is the size that percentages refer to.
	viewport vector.Point
	// toRoot maps the element's coordinates to the drawing's.
	toRoot vector.Matrix
	// host is the style of the shape whose marker, or the <use> whose copy, this is part of.
	host *style
	// size overrules the width and height of an <svg> or <symbol>, where it is set.
	size [2]string
	// clipping says that only the geometry counts, since it is part of a clip path.
	clipping bool
}
