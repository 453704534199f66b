// Package raster turns a glyph's curves into coverage, at any size and
// swollen for an outline.
package raster

import (
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	// tolerance is how far, in pixels, a curve's straight pieces may stray from it.
	tolerance = 0.02
	// farthest is how many pixels from the pen a damaged font's points are held to.
	farthest = 1024
)

type point struct{ x, y float32 }

func (p point) towards(q point, t float32) point { return point{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t} }

type edge struct{ from, to point }

// A Rasteriser reuses its memory from glyph to glyph. The zero value is ready.
type Rasteriser struct {
	edges  []edge
	pen    point
	filler vector.Rasterizer
	mask   image.Alpha
}

// Mask returns the coverage of a glyph, or nil if it has none. scale is pixels
// to a font unit. The pen is at shift, 0, the glyph is swollen by the radius
// swell, and a clear pixel lies all round. The mask is valid until the next call.
func (r *Rasteriser) Mask(segments []font.Segment, scale, shift, swell float32) *image.Alpha {
	r.flatten(segments, scale, shift)
	if len(r.edges) == 0 {
		return nil
	}
	var bounds image.Rectangle
	for _, e := range r.edges {
		bounds = bounds.Union(e.bounds(swell + 1))
	}
	area := bounds.Dx() * bounds.Dy()
	r.mask = image.Alpha{Pix: slices.Grow(r.mask.Pix[:0], area)[:area], Stride: bounds.Dx(), Rect: bounds}
	r.fill()
	if swell > 0 {
		for _, e := range r.edges {
			r.stroke(e, swell)
		}
	}
	return &r.mask
}

// flatten sets the edges to those of closed polygons, in pixels with y down.
func (r *Rasteriser) flatten(segments []font.Segment, scale, shift float32) {
	r.edges, r.pen = r.edges[:0], point{}
	var start point
	for i := range segments {
		curve := [4]point{r.pen}
		args := segments[i].ArgsSlice()
		for j, p := range args {
			curve[1+j] = point{min(max(p.X*scale, -farthest), farthest) + shift, min(max(-p.Y*scale, -farthest), farthest)}
		}
		if segments[i].Op == opentype.SegmentOpMoveTo {
			r.lineTo(start)
			start, r.pen = curve[1], curve[1]
		} else {
			r.curveTo(curve[:1+len(args)])
		}
	}
	r.lineTo(start)
}

// curveTo follows a Bézier curve of any degree, whose first point is the pen.
func (r *Rasteriser) curveTo(curve []point) {
	var bend float64
	for i := 2; i < len(curve); i++ {
		a, b, c := curve[i-2], curve[i-1], curve[i]
		bend = max(bend, math.Hypot(float64(a.x-2*b.x+c.x), float64(a.y-2*b.y+c.y)))
	}
	degree := len(curve) - 1
	pieces := int(math.Ceil(math.Sqrt(float64(degree*(degree-1)) * bend / (8 * tolerance))))
	for piece := 1; piece < pieces; piece++ {
		var points [4]point
		copy(points[:], curve)
		for left := degree; left > 0; left-- {
			for i := range left {
				points[i] = points[i].towards(points[i+1], float32(piece)/float32(pieces))
			}
		}
		r.lineTo(points[0])
	}
	r.lineTo(curve[degree])
}

func (r *Rasteriser) lineTo(p point) {
	if p != r.pen {
		r.edges, r.pen = append(r.edges, edge{r.pen, p}), p
	}
}

func (r *Rasteriser) fill() {
	bounds := r.mask.Rect
	left, top := float32(bounds.Min.X), float32(bounds.Min.Y)
	r.filler.Reset(bounds.Dx(), bounds.Dy())
	for _, e := range r.edges {
		r.filler.MoveTo(e.from.x-left, e.from.y-top)
		r.filler.LineTo(e.to.x-left, e.to.y-top)
	}
	clear(r.mask.Pix)
	r.filler.Draw(&r.mask, bounds, image.Opaque, image.Point{})
}

// stroke covers all that is within a radius of an edge, so corners come out round.
func (r *Rasteriser) stroke(e edge, radius float32) {
	along := point{e.to.x - e.from.x, e.to.y - e.from.y}
	perLength := 1 / max(along.x*along.x+along.y*along.y, 1e-12)
	reach := radius + 0.5 // of the centre of a pixel that is touched at all
	bounds := e.bounds(radius)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := r.mask.Pix[r.mask.PixOffset(bounds.Min.X, y):][:bounds.Dx()]
		for i, covered := range row {
			if covered == 255 {
				continue
			}
			dx, dy := float32(bounds.Min.X+i)+0.5-e.from.x, float32(y)+0.5-e.from.y
			t := min(max((dx*along.x+dy*along.y)*perLength, 0), 1)
			dx, dy = dx-t*along.x, dy-t*along.y
			if square := dx*dx + dy*dy; square < reach*reach {
				cover := min(reach-float32(math.Sqrt(float64(square))), 1)
				row[i] = max(covered, uint8(255*cover+0.5))
			}
		}
	}
}

// bounds returns the pixels that come within a margin of the edge.
func (e edge) bounds(margin float32) image.Rectangle {
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	return image.Rect(
		floor(min(e.from.x, e.to.x)-margin), floor(min(e.from.y, e.to.y)-margin),
		-floor(-max(e.from.x, e.to.x)-margin), -floor(-max(e.from.y, e.to.y)-margin))
}
