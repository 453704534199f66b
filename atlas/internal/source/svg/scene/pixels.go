package scene

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A texel is premultiplied R, G, B and A, from the lowest byte.
type texel uint32

func load(row []byte) texel     { return texel(binary.LittleEndian.Uint32(row)) }
func store(row []byte, t texel) { binary.LittleEndian.PutUint32(row, uint32(t)) }

func (t texel) alpha() uint32 { return uint32(t >> 24) }

// evenBytes selects the low byte of each of the four lanes of a spread texel.
const evenBytes = 0x00ff00ff00ff00ff

// spread gives each channel 16 bits, so that one product serves all four.
func (t texel) spread() uint64 { return (uint64(t) | uint64(t)<<24) & evenBytes }

func gather(lanes uint64) texel { return texel(lanes&evenBytes | lanes&evenBytes>>24) }

// scaled multiplies each channel by alpha / 255, rounding.
func scaled(t texel, alpha uint32) texel {
	lanes := t.spread()*uint64(alpha) + 0x0080008000800080
	return gather((lanes + lanes>>8&evenBytes) >> 8)
}

// between returns the colour that lies part / 256 of the way from a to b.
func between(a, b texel, part uint32) texel {
	return gather((a.spread()*uint64(256-part) + b.spread()*uint64(part) + 0x0080008000800080) >> 8)
}

func over(below, above texel) texel { return above + scaled(below, 255-above.alpha()) }

func premultiplied(c blend.Color) texel { return scaled(texel(c.WithAlpha(255)), uint32(c.A())) }

func (t texel) straight() blend.Color {
	c := blend.Color(t)
	a := c.A()
	if a == 255 || a == 0 {
		return c
	}
	return blend.RGBA((c.R()*255+a/2)/a, (c.G()*255+a/2)/a, (c.B()*255+a/2)/a, a)
}

// level turns a fraction into 0 to 255.
func level(fraction float64) uint32 {
	return uint32(vector.Clamp(vector.Mul(fraction, 255)+0.5, 0, 255))
}

func fillRow(row, coverage []byte, color texel) {
	opaque := color.alpha() == 255
	for x, cover := range coverage {
		switch {
		case cover == 0:
		case cover == 255 && opaque:
			store(row[4*x:], color)
		default:
			store(row[4*x:], over(load(row[4*x:]), scaled(color, uint32(cover))))
		}
	}
}

func shadeRow(row, coverage []byte, start image.Point, shade shader, alpha uint32) {
	for x, cover := range coverage {
		if cover == 0 {
			continue
		}
		color := shade(vector.Point{X: float64(start.X+x) + 0.5, Y: float64(start.Y) + 0.5})
		if uint32(cover)&alpha != 255 {
			color = scaled(color, uint32(blend.Mul(int32(cover), int32(alpha))))
		}
		store(row[4*x:], over(load(row[4*x:]), color))
	}
}

func maskRow(row, mask []byte, luminance bool) {
	for ; len(row) >= 4 && len(mask) >= 4; row, mask = row[4:], mask[4:] {
		through := uint32(mask[3])
		if luminance {
			through = (54*uint32(mask[0]) + 183*uint32(mask[1]) + 19*uint32(mask[2]) + 128) >> 8
		}
		if through != 255 {
			store(row, scaled(load(row), through))
		}
	}
}

func blendRow(dst, src []byte, alpha uint32, mode blend.Mode) {
	mixer := mode.Mixer()
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		switch above := load(src); {
		case above == 0:
		case mode == blend.Normal:
			store(dst, over(load(dst), scaled(above, alpha)))
		default:
			store(dst, premultiplied(mixer.Over(load(dst).straight(), scaled(above, alpha).straight())))
		}
	}
}

// recolor maps each pixel of src, as a straight colour, into dst.
func recolor(dst, src *image.RGBA, f func(blend.Color) blend.Color) {
	from, to := texel(0), premultiplied(f(0))
	eachRow(dst.Rect, dst, src, func(dst, src []byte) {
		for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
			if load(src) != from {
				from, to = load(src), premultiplied(f(load(src).straight()))
			}
			store(dst, to)
		}
	})
}
