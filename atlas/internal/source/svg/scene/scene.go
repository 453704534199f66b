// Package scene draws a tree of filled shapes, with its masks and filters, at
// any size. It works on premultiplied 8-bit pixels, as browsers do, and keeps
// to the rules of package vector so that every CPU gives the same ones.
package scene

import (
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A Node is a shape, or a group of nodes. Make one with [Group] or [Leaf].
type Node struct {
	// Transform maps the node's own coordinates to its parent's.
	Transform vector.Matrix
	// The content is filtered, then masked, and then laid on what is below
	// with an opacity from 0 to 1.
	Filter  *Filter
	Masks   []Mask
	Opacity float64
	Mode    blend.Mode
	// Isolated hides what is below from the modes of the nodes inside.
	Isolated bool

	children []*Node
	shape    *Shape
	// extent holds all that the content paints.
	extent vector.Rect
}

// A Shape is the inside of a path, or its stroke if there is a pen.
type Shape struct {
	Path  vector.Path
	Pen   *vector.Pen
	Rule  vector.Rule
	Paint Paint
}

// A Mask lets a node through where its content is opaque, or else where it is bright.
type Mask struct {
	Content   *Node
	Luminance bool
}

// Leaf returns a node that draws a shape whose path has the given bounds.
func Leaf(shape *Shape, bounds vector.Rect) *Node {
	if shape.Pen != nil {
		bounds = bounds.Grown(shape.Pen.Reach())
	}
	return &Node{Transform: vector.Identity(), Opacity: 1, shape: shape, extent: bounds}
}

// Group returns a node that draws others in order. They must not change afterwards.
func Group(transform vector.Matrix, children ...*Node) *Node {
	group := &Node{Transform: transform, Opacity: 1, children: children}
	for _, child := range children {
		group.extent = group.extent.Union(child.Extent())
	}
	return group
}

// Extent returns a rectangle in the parent's coordinates that holds all that n paints.
func (n *Node) Extent() vector.Rect {
	if n.Filter != nil {
		return n.Filter.Region.Under(n.Transform)
	}
	return n.extent.Under(n.Transform)
}

// ClipTo hides what lies outside a rectangle in the node's own coordinates.
func (n *Node) ClipTo(r vector.Rect) {
	if r.Union(n.extent) != r {
		n.Masks = append(n.Masks, Mask{Content: Leaf(&Shape{Path: r.Path(), Paint: Solid{A: 1}}, r)})
	}
}

// A renderer draws one picture. After its first error it draws no more.
type renderer struct {
	rasterizer vector.Rasterizer
	// work is what may still be spent, in painted pixels, and room what new layers may still hold.
	work, room int64
	spare      [][]byte
	// page is all that a filter sees.
	page image.Rectangle
	err  error
}

// Draw returns a picture of the given size, where m maps n's parent to pixels.
// As in librsvg, filters see only what lies on the page.
func Draw(n *Node, page vector.Rect, m vector.Matrix, size image.Point) (*image.RGBA, error) {
	r := renderer{work: limit.LayerPixels, room: limit.ImagePixels, page: page.Under(m).Pixels()}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	r.draw(canvas, n, m, 1)
	return canvas, r.err
}

// spend reports whether the work may go ahead.
func (r *renderer) spend(work int64) bool {
	if r.err != nil {
		return false
	}
	r.work -= work
	if r.work < 0 {
		r.err = fmt.Errorf("its shapes, dashes and effects are over the limit of %d million painted pixels; simplify it or lower its scale",
			int64(limit.LayerPixels)/1_000_000)
	}
	return r.err == nil
}

func pixelsIn(area image.Rectangle) int64 { return int64(area.Dx()) * int64(area.Dy()) }

// newLayer returns a clear picture, which is empty after an error.
func (r *renderer) newLayer(area image.Rectangle) *image.RGBA {
	if r.err == nil && pixelsIn(area) > r.room {
		r.err = errors.New("its groups and effects need more memory at once than the limit for one image; simplify it or lower its scale")
	}
	if !r.spend(pixelsIn(area)) {
		return &image.RGBA{}
	}
	r.room -= pixelsIn(area)
	layer := &image.RGBA{Stride: 4 * area.Dx(), Rect: area}
	if last := len(r.spare) - 1; last >= 0 {
		layer.Pix, r.spare = r.spare[last][:0], r.spare[:last]
	}
	layer.Pix = append(layer.Pix, make([]byte, 4*pixelsIn(area))...)
	return layer
}

func (r *renderer) free(layer *image.RGBA) {
	const mostSpare = 4
	r.room += pixelsIn(layer.Rect)
	if len(r.spare) < mostSpare {
		r.spare = append(r.spare, layer.Pix)
	}
}

// draw lays n on dst. Only a node that paints no pixel twice may be given an opacity under 1.
func (r *renderer) draw(dst *image.RGBA, n *Node, m vector.Matrix, opacity float64) {
	m, opacity = m.After(n.Transform), opacity*n.Opacity
	extent := n.extent
	if n.Filter != nil {
		extent = n.Filter.Region
	}
	area := extent.Under(m).Pixels().Intersect(dst.Rect)
	for _, mask := range n.Masks {
		area = area.Intersect(mask.Content.Extent().Under(m).Pixels())
	}
	if _, invertible := m.Inverse(); !invertible || area.Empty() || opacity == 0 || !r.spend(32) {
		return
	}
	if n.Filter == nil && n.Masks == nil && n.Mode == blend.Normal && !n.Isolated && (opacity == 1 || len(n.children) < 2) {
		r.drawContent(dst, n, m, opacity)
		return
	}
	var layer *image.RGBA
	if n.Filter != nil {
		layer = r.drawFiltered(n, m, area)
	} else {
		layer = r.newLayer(area)
		r.drawContent(layer, n, m, 1)
	}
	for _, mask := range n.Masks {
		through := r.newLayer(area)
		r.draw(through, mask.Content, m, 1)
		eachRow(area, layer, through, func(dst, src []byte) { maskRow(dst, src, mask.Luminance) })
		r.free(through)
	}
	eachRow(area, dst, layer, func(dst, src []byte) { blendRow(dst, src, level(opacity), n.Mode) })
	r.free(layer)
}

func (r *renderer) drawContent(dst *image.RGBA, n *Node, m vector.Matrix, opacity float64) {
	if n.shape != nil {
		r.drawShape(dst, n.shape, m, n.extent.Under(m).Pixels().Intersect(dst.Rect), opacity)
	}
	for _, child := range n.children {
		r.draw(dst, child, m, opacity)
	}
}

func (r *renderer) drawShape(dst *image.RGBA, s *Shape, m vector.Matrix, area image.Rectangle, opacity float64) {
	// A pattern draws shapes of its own, so it goes before the rasterizer is in use.
	brush := s.Paint.brush(r, m)
	if brush.tile != nil {
		defer r.free(brush.tile)
	}
	r.rasterizer.Reset(area)
	if s.Pen != nil {
		r.rasterizer.Stroke(s.Path, m, s.Pen)
	} else {
		r.rasterizer.Fill(s.Path, m)
	}
	if !r.spend(r.rasterizer.Work()) {
		return
	}
	alpha := level(opacity)
	color := scaled(brush.color, alpha)
	r.rasterizer.Scan(s.Rule, func(x, y int, coverage []byte) {
		row := dst.Pix[dst.PixOffset(x, y):][:4*len(coverage)]
		switch {
		case !r.spend(int64(len(coverage)) * brush.cost):
		case brush.shade == nil:
			fillRow(row, coverage, color)
		default:
			shadeRow(row, coverage, image.Pt(x, y), brush.shade, alpha)
		}
	})
}

// eachRow calls f with the rows of two pictures, where both cover area.
func eachRow(area image.Rectangle, dst, src *image.RGBA, f func(dst, src []byte)) {
	area = area.Intersect(dst.Rect).Intersect(src.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		f(dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()], src.Pix[src.PixOffset(area.Min.X, y):][:4*area.Dx()])
	}
}
