package aseprite

import (
	"encoding/binary"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// blendRow draws the pixels of src on those of dst, rounding as the editor does.
func blendRow(m blend.Mode, dst, src []byte, opacity int32) {
	covers, mixer := m == blend.Normal && opacity == 255, m.Mixer()
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		above := blend.Color(binary.LittleEndian.Uint32(src))
		if above == 0 {
			continue
		}
		if !covers || above.A() != 255 {
			above = blendPixel(m, mixer, blend.Color(binary.LittleEndian.Uint32(dst)), above, blend.Mul(above.A(), opacity))
		}
		binary.LittleEndian.PutUint32(dst, uint32(above))
	}
}

// blendPixel draws the colour of above with the given alpha.
func blendPixel(m blend.Mode, mixer blend.Mixer, below, above blend.Color, alpha int32) blend.Color {
	if below.A() == 0 {
		return above.WithAlpha(alpha)
	}
	sum := alpha + below.A() - blend.Mul(below.A(), alpha)
	share := shareOf(alpha, sum)
	r, g, b := over(below.R(), above.R(), share), over(below.G(), above.G(), share), over(below.B(), above.B(), share)
	if m == blend.Normal {
		return blend.RGBA(r, g, b, sum)
	}
	mixed := mixer.Mix(below, above)
	// The fainter the pixel below, the more the mode gives way to normal blending.
	first, second := below.A(), blend.Mul(below.A(), alpha)
	return blend.RGBA(
		approach(r, over(below.R(), mixed.R(), share), first, second),
		approach(g, over(below.G(), mixed.G(), share), first, second),
		approach(b, over(below.B(), mixed.B(), share), first, second), sum)
}

// shareOf returns alpha / sum in 16 fractional bits, just high enough to make
// [over] exact with one division for all channels.
func shareOf(alpha, sum int32) int32 { return alpha<<16/sum + 1 }

// over returns below + (above - below) × alpha / sum, rounded toward below.
func over(below, above, share int32) int32 { return below + (above-below)*share/(1<<16) }

// approach moves a level toward another in two steps, each a part of the way.
func approach(from, to, first, second int32) int32 {
	from += blend.Mul(to-from, first)
	return from + blend.Mul(to-from, second)
}
