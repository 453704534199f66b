package batch

import (
	"image/color"

	"github.com/atlaspack/atlaspack/batch/internal/strip"
)

// A Color is a tint or a fill. The zero value is clear.
type Color struct {
	bits uint32 // premultiplied, red in the low byte
}

const white = 0xffffffff

// White is the tint that changes nothing.
var White = Color{white}

// RGB returns an opaque colour.
func RGB(r, g, b uint8) Color {
	return Color{uint32(r) | uint32(g)<<8 | uint32(b)<<16 | 0xff<<24}
}

// RGBA returns a colour from straight, not premultiplied, channels.
func RGBA(r, g, b, a uint8) Color { return Color{strip.Scale(RGB(r, g, b).bits, uint32(a))} }

// ColorOf converts a colour of the standard library.
func ColorOf(c color.Color) Color {
	r, g, b, a := c.RGBA()
	return Color{r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24}
}

// Fade multiplies the colour's strength by an opacity from 0 to 1.
func (c Color) Fade(opacity float32) Color {
	return Color{strip.Scale(c.bits, uint32(min(max(opacity, 0), 1)*255+0.5))}
}

// Additive returns a colour that adds light to what is behind it, as fire and
// sparks do. It needs no change of blend mode, so it never breaks a batch.
func (c Color) Additive() Color { return Color{c.bits &^ (0xff << 24)} }
