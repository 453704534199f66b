// Package svg reads still SVG pictures, and draws them at any size. What it
// cannot draw, such as text, it refuses by name. It reads no other file.
//
// [Parse] resolves styles and references once, into a tree of package scene.
package svg

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A Drawing is a parsed picture.
type Drawing struct {
	// Size is what the file states, in pixels of a 96th of an inch.
	Size image.Point
	root *scene.Node
}

// A BitmapDecoder decodes a picture that is embedded in a drawing. The result becomes the drawing's.
type BitmapDecoder func(data []byte) (*image.NRGBA, error)

// Parse reads an SVG file, plain or compressed with gzip.
func Parse(data []byte, decode BitmapDecoder) (*Drawing, error) {
	doc, err := readDocument(data)
	if err != nil {
		return nil, err
	}
	b := &builder{document: doc, decode: decode}
	size, stated := b.rootSize(context{style: b.styleOf(doc.root)})
	root := b.build(doc.root, context{style: initialStyle(), viewport: size, toRoot: vector.Identity(), size: [2]string{"100%", "100%"}})
	if b.err != nil {
		return nil, b.err
	}
	if root.Node == nil {
		root.Node = scene.Group(vector.Identity())
	}
	if !stated {
		size = root.Extent().Max
	}
	side := func(length float64) int { return vector.Clamp(math.Ceil(length-0.001), 0, math.MaxInt32) }
	d := &Drawing{image.Pt(side(size.X), side(size.Y)), root.Node}
	if d.Size.X < 1 || d.Size.Y < 1 {
		return nil, errors.New("it has no size; give its <svg> a width and a height, or a viewBox")
	}
	return d, nil
}

// rootSize returns the size that the file states or, as browsers do, one for percentages to refer to.
func (b *builder) rootSize(c context) (size vector.Point, stated bool) {
	size = vector.Point{X: b.length(b.root, "width", c, across, "0"), Y: b.length(b.root, "height", c, down, "0")}
	box, hasBox := viewBoxOf(b.root)
	switch shape := box.Size(); {
	case size.X > 0 && size.Y > 0:
	case !hasBox:
		return vector.Point{X: 300, Y: 150}, false
	case size.X > 0:
		size.Y = size.X * shape.Y / shape.X
	case size.Y > 0:
		size.X = size.Y * shape.X / shape.Y
	default:
		size = shape
	}
	return size, true
}

// Draw returns a part of the drawing, stretched to the given size.
func (d *Drawing) Draw(part image.Rectangle, size image.Point) (*image.NRGBA, error) {
	if err := limit.CheckImage(size.X, size.Y); err != nil {
		return nil, err
	}
	area := vector.RectOf(part)
	toPixels := vector.Scaling(float64(size.X)/area.Size().X, float64(size.Y)/area.Size().Y).After(vector.Translation(area.Min.Times(-1)))
	m, err := scene.Draw(d.root, vector.RectOf(image.Rectangle{Max: d.Size}), toPixels, size)
	if err != nil {
		return nil, err
	}
	pixel.Unpremultiply((*image.NRGBA)(m))
	return (*image.NRGBA)(m), nil
}

// undrawn returns the error for a feature of SVG that this package lacks.
func undrawn(line int, feature string) error {
	return fmt.Errorf("line %d: it uses %.80s, which atlaspack does not draw; export it as PNG beside this file", line, feature)
}
