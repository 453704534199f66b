package pixel

import (
	"image"
	"image/color"
	"image/draw"
)

// Straight returns m as 8-bit straight alpha, keeping the colour of faint and
// clear pixels where m has it. It may return m itself or share its pixels.
func Straight(m image.Image) *image.NRGBA {
	switch m := m.(type) {
	case *image.NRGBA:
		return m
	case Sparse:
		return m.Window(m.Bounds())
	case *image.RGBA:
		if m.Opaque() {
			return (*image.NRGBA)(m)
		}
		out := image.NewNRGBA(m.Rect)
		Blit(out, m.Rect.Min, (*image.NRGBA)(m), NoTurn)
		mapColor(out, divideAsStandard)
		return out
	case *image.YCbCr, *image.Gray, *image.CMYK:
		opaque := image.NewRGBA(m.Bounds())
		draw.Draw(opaque, opaque.Rect, m, opaque.Rect.Min, draw.Src)
		return (*image.NRGBA)(opaque)
	case *image.Paletted:
		return expandPalette(m)
	}
	out := image.NewNRGBA(m.Bounds())
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			out.SetNRGBA(x, y, straightColor(m.At(x, y)))
		}
	}
	return out
}

// divideAsStandard unpremultiplies a channel, and rounds as [color.NRGBAModel] does.
func divideAsStandard(c, alpha uint32) uint32 {
	if alpha == 0 {
		return 0
	}
	return c * 0xffff / alpha >> 8
}

// expandPalette shows an index past the palette as clear.
func expandPalette(m *image.Paletted) *image.NRGBA {
	var palette [256][4]byte
	for i, c := range m.Palette[:min(len(m.Palette), len(palette))] {
		n := straightColor(c)
		palette[i] = [4]byte{n.R, n.G, n.B, n.A}
	}
	out := image.NewNRGBA(m.Rect)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		row := Row(out, y)
		for x, index := range m.Pix[m.PixOffset(m.Rect.Min.X, y):][:m.Rect.Dx()] {
			*(*[4]byte)(row[4*x:]) = palette[index]
		}
	}
	return out
}

func straightColor(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case color.NRGBA64:
		return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{r, g, b, c.A}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Premultiply multiplies the colour of m by its alpha, in place.
func Premultiply(m *image.NRGBA) {
	mapColor(m, func(c, alpha uint32) uint32 { return (c*alpha + 127) / 255 })
}

// Unpremultiply undoes [Premultiply] as far as rounding allows.
func Unpremultiply(m *image.NRGBA) {
	mapColor(m, func(c, alpha uint32) uint32 { return min((c*255+alpha/2)/max(alpha, 1), 255) })
}

// mapColor applies f to each colour channel of the pixels that are not opaque.
func mapColor(m *image.NRGBA, f func(c, alpha uint32) uint32) {
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for row := Row(m, y); len(row) >= 4; row = row[4:] {
			if alpha := uint32(row[3]); alpha != 255 {
				row[0] = uint8(f(uint32(row[0]), alpha))
				row[1] = uint8(f(uint32(row[1]), alpha))
				row[2] = uint8(f(uint32(row[2]), alpha))
			}
		}
	}
}
