package svg

import (
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// outline returns the path of a basic shape, which is nil if it draws nothing.
func (b *builder) outline(e *element, c context) vector.Path {
	switch e.name {
	case "rect":
		return b.rectangle(e, c)
	case "circle":
		r := b.length(e, "r", c, diagonal, "0")
		return ellipse(b.point(e, "cx", "cy", c), vector.Point{X: r, Y: r})
	case "ellipse":
		return ellipse(b.point(e, "cx", "cy", c), b.radii(e, c))
	case "line":
		return vector.Path{{Verb: vector.Move, To: b.point(e, "x1", "y1", c)}, {Verb: vector.Line, To: b.point(e, "x2", "y2", c)}}
	}
	if e.path != nil {
		return e.path
	}
	if e.name == "path" {
		e.path = parsePath(e.attr("d"))
	} else {
		e.path = parsePath("M" + e.attr("points"))
	}
	if e.name == "polygon" && len(e.path) > 0 {
		e.path.Add(vector.Close, e.path[0].To)
	}
	return e.path
}

// radii returns rx and ry, either of which stands for the other.
func (b *builder) radii(e *element, c context) vector.Point {
	r := vector.Point{X: b.length(e, "rx", c, across, "-1"), Y: b.length(e, "ry", c, down, "-1")}
	if r.X < 0 {
		r.X = r.Y
	}
	if r.Y < 0 {
		r.Y = r.X
	}
	return r
}

func ellipse(centre, radii vector.Point) vector.Path {
	if radii.X <= 0 || radii.Y <= 0 {
		return nil
	}
	half := vector.Point{X: radii.X}
	path := vector.Path{{Verb: vector.Move, To: centre.Add(half)}}
	path.ArcTo(radii, 0, false, true, centre.Sub(half))
	path.ArcTo(radii, 0, false, true, centre.Add(half))
	path.Add(vector.Close, centre.Add(half))
	return path
}

func (b *builder) rectangle(e *element, c context) vector.Path {
	r, radii := vector.RectAt(b.point(e, "x", "y", c), b.point(e, "width", "height", c)), b.radii(e, c)
	switch {
	case !r.HasArea():
		return nil
	case radii.X <= 0 || radii.Y <= 0:
		return r.Path()
	}
	radii = vector.Point{X: min(radii.X, r.Size().X/2), Y: min(radii.Y, r.Size().Y/2)}
	left, top, right, bottom := r.Min.X+radii.X, r.Min.Y+radii.Y, r.Max.X-radii.X, r.Max.Y-radii.Y
	path := vector.Path{{Verb: vector.Move, To: vector.Point{X: left, Y: r.Min.Y}}}
	for _, corner := range [4][4]float64{
		{right, r.Min.Y, r.Max.X, top}, {r.Max.X, bottom, right, r.Max.Y}, {left, r.Max.Y, r.Min.X, bottom}, {r.Min.X, top, left, r.Min.Y},
	} {
		path.Add(vector.Line, vector.Point{X: corner[0], Y: corner[1]})
		path.ArcTo(radii, 0, false, true, vector.Point{X: corner[2], Y: corner[3]})
	}
	path.Add(vector.Close, path[0].To)
	return path
}

// shape returns a basic shape's fill, stroke and markers, in its paint order.
func (b *builder) shape(e *element, c context) part {
	path := b.outline(e, c)
	if len(path) == 0 {
		return part{}
	}
	box := path.Bounds()
	var nodes []*scene.Node
	order := strings.Fields(c.values[paintOrder] + " fill stroke markers")
	for i, layer := range order {
		var node *scene.Node
		switch {
		case c.is(visibility, "hidden", "collapse"), slices.Index(order, layer) < i:
		case layer == "fill":
			node = b.fill(e, c, path, box)
		case layer == "stroke" && !c.clipping:
			node = b.stroke(e, c, path, box)
		case layer == "markers" && !c.clipping:
			node = b.markers(e, c, path)
		}
		if node != nil {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 1 {
		return part{Node: nodes[0], box: box}
	}
	return part{Node: scene.Group(vector.Identity(), nodes...), box: box}
}

func (c context) crisp() bool { return c.is(shapeRendering, "crispedges", "optimizespeed") }

func (b *builder) fill(e *element, c context, path vector.Path, box vector.Rect) *scene.Node {
	if c.clipping {
		rule := vector.Rule{EvenOdd: c.is(clipRule, "evenodd"), Crisp: c.crisp()}
		return scene.Leaf(&scene.Shape{Path: path, Rule: rule, Paint: scene.Solid{A: 1}}, box)
	}
	paint := b.paint(e, c, c.values[fill], box, vector.Identity())
	if paint == nil {
		return nil
	}
	node := scene.Leaf(&scene.Shape{Path: path, Rule: vector.Rule{EvenOdd: c.is(fillRule, "evenodd"), Crisp: c.crisp()}, Paint: paint}, box)
	node.Opacity = b.fraction(e, c.values[fillOpacity])
	return node
}

func (b *builder) stroke(e *element, c context, path vector.Path, box vector.Rect) *scene.Node {
	if c.is(stroke, "none") {
		return nil
	}
	// A stroke that does not scale is drawn in the drawing's own coordinates.
	pen, toPen, bounds := b.pen(e, c, path), vector.Identity(), box
	switch effect := c.values[vectorEffect]; effect {
	case "none":
	case "non-scaling-stroke":
		toPen, path, bounds = c.toRoot, path.Under(c.toRoot), box.Under(c.toRoot)
	default:
		b.refuse(e, "vector-effect: "+effect)
	}
	paint := b.paint(e, c, c.values[stroke], box, toPen)
	if paint == nil || pen.Width <= 0 {
		return nil
	}
	node := scene.Leaf(&scene.Shape{Path: path, Pen: pen, Rule: vector.Rule{Crisp: c.crisp()}, Paint: paint}, bounds)
	node.Transform, _ = toPen.Inverse()
	node.Opacity = b.fraction(e, c.values[strokeOpacity])
	return node
}

func (b *builder) pen(e *element, c context, path vector.Path) *vector.Pen {
	length := func(text string) float64 {
		pixels, _ := b.resolve(e, text, c, diagonal)
		return pixels
	}
	pen := &vector.Pen{
		Width: length(c.values[strokeWidth]), MiterLimit: max(length(c.values[strokeMiterLimit]), 1),
		Cap:  vector.Cap(slices.Index([]string{"round", "square"}, c.values[strokeCap]) + 1),
		Join: vector.Join(slices.Index([]string{"round", "bevel"}, c.values[strokeJoin]) + 1),
	}
	if c.is(strokeDashes, "none") || !b.charge(len(c.values[strokeDashes])/bytesPerElement) {
		return pen
	}
	// Dashes count in pathLength's units, if the path states its length.
	unit := 1.0
	if stated := length(e.attr("pathLength")); stated > 0 && b.charge(len(path)) {
		unit = path.Length() / stated
	}
	var dashes []float64
	for _, word := range fields(c.values[strokeDashes]) {
		dashes = append(dashes, vector.Mul(length(word), unit))
	}
	if len(dashes) > 0 && slices.Min(dashes) >= 0 && slices.Max(dashes) > 0 {
		pen.Dashes, pen.DashOffset = slices.Repeat(dashes, 1+len(dashes)%2), vector.Mul(length(c.values[strokeDashOffset]), unit)
	}
	return pen
}
