package pixel

import (
	"image"
	"image/color"
)

// A Sparse is a canvas that stores only a part of its pixels, as a small layer
// of a large document needs. The rest are clear black.
type Sparse struct {
	// Part lies on the canvas, and may be empty.
	Part *image.NRGBA
	Size image.Point
}

// Bounds starts at 0,0.
func (s Sparse) Bounds() image.Rectangle { return image.Rectangle{Max: s.Size} }

// ColorModel is that of straight alpha.
func (s Sparse) ColorModel() color.Model { return color.NRGBAModel }

// At returns a pixel of the canvas.
func (s Sparse) At(x, y int) color.Color { return s.Part.NRGBAAt(x, y) }

// Window returns every pixel in r, sharing those of s where it can.
func (s Sparse) Window(r image.Rectangle) *image.NRGBA {
	if r.In(s.Part.Rect) {
		return Sub(s.Part, r)
	}
	m := image.NewNRGBA(r)
	Blit(m, s.Part.Rect.Min, s.Part, NoTurn)
	return m
}
