// Package testart draws small images for tests.
package testart

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
)

// Block returns a clear 8×8 canvas with a 2×3 block of six opaque colours at the given place.
func Block(x, y int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 6 {
		m.SetNRGBA(x+i%2, y+i/2, color.NRGBA{uint8(40 * (i + 1)), uint8(200 - 30*i), uint8(7 * i), 255})
	}
	return m
}

// Solid returns an image of one colour.
func Solid(width, height int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < len(m.Pix); i += 4 {
		copy(m.Pix[i:], []byte{c.R, c.G, c.B, c.A})
	}
	return m
}

// Random returns noise of up to the given side, with random margins, holes,
// faint pixels and hidden colour. It may be blank.
func Random(r *rand.Rand, side int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 1+r.IntN(side), 1+r.IntN(side)))
	art := m.Rect
	if r.IntN(4) > 0 {
		art = image.Rect(r.IntN(art.Dx()), r.IntN(art.Dy()), r.IntN(art.Dx()+1), r.IntN(art.Dy()+1))
	}
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			bits := r.Uint32()
			c := color.NRGBA{R: uint8(bits), G: uint8(bits >> 8), B: uint8(bits >> 16)}
			if image.Pt(x, y).In(art) {
				c.A = [...]uint8{0, 3, 127, 255}[bits>>30]
			}
			m.SetNRGBA(x, y, c)
		}
	}
	return m
}

// SameVisible reports the first way in which got looks different from want.
func SameVisible(got, want *image.NRGBA) error {
	if got.Rect != want.Rect {
		return fmt.Errorf("bounds are %v, want %v", got.Rect, want.Rect)
	}
	for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
		for x := want.Rect.Min.X; x < want.Rect.Max.X; x++ {
			if g, w := got.NRGBAAt(x, y), want.NRGBAAt(x, y); g != w && g.A|w.A != 0 {
				return fmt.Errorf("pixel %d,%d is %v, want %v", x, y, g, w)
			}
		}
	}
	return nil
}
