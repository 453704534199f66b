package aseprite

import (
	"encoding/binary"
	"math"
)

// A mode is a layer's blend mode, numbered as in the file. The arithmetic
// rounds as the editor's does, so that results agree to the last bit.
type mode int

const (
	normal mode = iota
	multiply
	screen
	overlay
	darken
	lighten
	dodge
	burn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorize
	luminosity
	addition
	subtract
	divide
	modeCount
)

// A color is R, G, B and straight A, from the lowest byte.
type color uint32

func newColor(r, g, b, a int32) color {
	return color(byte(r)) | color(byte(g))<<8 | color(byte(b))<<16 | color(a)<<24
}

func (c color) r() int32 { return int32(c & 0xff) }
func (c color) g() int32 { return int32(c >> 8 & 0xff) }
func (c color) b() int32 { return int32(c >> 16 & 0xff) }
func (c color) a() int32 { return int32(c >> 24) }

// mul returns a × b / 255, rounded.
func mul(a, b int32) int32 {
	t := a*b + 128
	return (t + t>>8) >> 8
}

// ratio returns a / b as a level, rounded, and at most 255.
func ratio(a, b int32) int32 {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}

func (m mode) mixesChannels() bool { return m >= hue && m <= luminosity }

// blendRow draws the pixels of src on those of dst.
func (m mode) blendRow(dst, src []byte, opacity int32) {
	covers := m == normal && opacity == 255
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		above := color(binary.LittleEndian.Uint32(src))
		if above == 0 {
			continue
		}
		if !covers || above.a() != 255 {
			above = m.blend(color(binary.LittleEndian.Uint32(dst)), above, mul(above.a(), opacity))
		}
		binary.LittleEndian.PutUint32(dst, uint32(above))
	}
}

// blend draws the colour of above with the given alpha. The fainter the pixel
// below, the more a mode's result gives way to that of normal blending.
func (m mode) blend(below, above color, alpha int32) color {
	if below.a() == 0 {
		return above&0xffffff | color(alpha)<<24
	}
	if m == normal {
		return over(below, above, alpha)
	}
	mixed := over(below, m.mix(below, above), alpha)
	if below.a() == 255 {
		return mixed
	}
	return toward(toward(over(below, above, alpha), mixed, below.a()), mixed, mul(below.a(), alpha))
}

// over is normal blending on a pixel that is not clear.
func over(below, above color, alpha int32) color {
	sum := alpha + below.a() - mul(below.a(), alpha)
	return newColor(
		below.r()+(above.r()-below.r())*alpha/sum,
		below.g()+(above.g()-below.g())*alpha/sum,
		below.b()+(above.b()-below.b())*alpha/sum, sum)
}

// toward moves a colour part of the way to another of the same alpha.
func toward(from, to color, part int32) color {
	return newColor(
		from.r()+mul(to.r()-from.r(), part),
		from.g()+mul(to.g()-from.g(), part),
		from.b()+mul(to.b()-from.b(), part), from.a())
}

// mix returns the colour that the mode makes of two opaque ones.
func (m mode) mix(below, above color) color {
	if m.mixesChannels() {
		return m.mixTones(toneOf(below), toneOf(above)).color()
	}
	return newColor(m.mixLevels(below.r(), above.r()), m.mixLevels(below.g(), above.g()), m.mixLevels(below.b(), above.b()), 0)
}

func (m mode) mixLevels(below, above int32) int32 {
	switch m {
	case multiply:
		return mul(below, above)
	case screen:
		return below + above - mul(below, above)
	case overlay:
		return hardLight.mixLevels(above, below)
	case darken:
		return min(below, above)
	case lighten:
		return max(below, above)
	case dodge:
		return ratio(below, 255-above)
	case burn:
		return 255 - ratio(255-below, above)
	case hardLight:
		if above < 128 {
			return mul(below, 2*above)
		}
		return screen.mixLevels(below, 2*above-255)
	case softLight:
		return int32(float64(255*soften(float64(below)/255, float64(above)/255)) + 0.5)
	case difference:
		return max(below-above, above-below)
	case exclusion:
		return below + above - 2*mul(below, above)
	case addition:
		return min(below+above, 255)
	case subtract:
		return max(below-above, 0)
	case divide:
		return ratio(below, above)
	default:
		return above
	}
}

// soften is the soft light of the W3C's compositing standard. Here and in
// tone.go, float64() around a product stops CPUs from fusing it with a sum,
// which would round differently.
func soften(below, above float64) float64 {
	strength := float64(2*above) - 1
	if strength <= 0 {
		return below + float64(strength*below*(1-below))
	}
	lifted := math.Sqrt(below)
	if below <= 0.25 {
		lifted = float64((float64((float64(16*below)-12)*below) + 4) * below)
	}
	return below + float64(strength*(lifted-below))
}
