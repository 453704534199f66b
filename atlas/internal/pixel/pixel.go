// Package pixel holds exact operations on straight-alpha images. Unlike
// image/draw, none of them passes a colour through premultiplied form.
package pixel

import "image"

// Sub returns the part r of m, sharing its pixels.
func Sub(m *image.NRGBA, r image.Rectangle) *image.NRGBA { return m.SubImage(r).(*image.NRGBA) }

// Row returns the bytes of row y of m.
func Row(m *image.NRGBA, y int) []byte {
	start := (y - m.Rect.Min.Y) * m.Stride
	return m.Pix[start : start+4*m.Rect.Dx()]
}
