package aseprite

import "encoding/binary"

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

// blendRow draws the pixels of src on those of dst.
func (m mode) blendRow(dst, src []byte, opacity int32) {
	covers, table := m == normal && opacity == 255, levelTables[m]()
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		above := color(binary.LittleEndian.Uint32(src))
		if above == 0 {
			continue
		}
		if !covers || above.a() != 255 {
			above = m.blend(color(binary.LittleEndian.Uint32(dst)), above, mul(above.a(), opacity), table)
		}
		binary.LittleEndian.PutUint32(dst, uint32(above))
	}
}

// blend draws the colour of above with the given alpha.
func (m mode) blend(below, above color, alpha int32, table *levelTable) color {
	if below.a() == 0 {
		return above&0xffffff | color(alpha)<<24
	}
	sum := alpha + below.a() - mul(below.a(), alpha)
	share := shareOf(alpha, sum)
	r, g, b := over(below.r(), above.r(), share), over(below.g(), above.g(), share), over(below.b(), above.b(), share)
	if m == normal {
		return newColor(r, g, b, sum)
	}
	var mixed color
	if table != nil {
		mixed = color(table[below.r()][above.r()]) | color(table[below.g()][above.g()])<<8 | color(table[below.b()][above.b()])<<16
	} else {
		mixed = m.mixTones(toneOf(below), toneOf(above)).color()
	}
	// The fainter the pixel below, the more the mode gives way to normal blending.
	first, second := below.a(), mul(below.a(), alpha)
	return newColor(
		approach(r, over(below.r(), mixed.r(), share), first, second),
		approach(g, over(below.g(), mixed.g(), share), first, second),
		approach(b, over(below.b(), mixed.b(), share), first, second), sum)
}

// shareOf returns alpha / sum in 16 fractional bits, just high enough to make
// [over] exact with one division for all channels.
func shareOf(alpha, sum int32) int32 { return alpha<<16/sum + 1 }

// over returns below + (above - below) × alpha / sum, rounded toward below.
func over(below, above, share int32) int32 { return below + (above-below)*share/(1<<16) }

// approach moves a level toward another in two steps, each a part of the way.
func approach(from, to, first, second int32) int32 {
	from += mul(to-from, first)
	return from + mul(to-from, second)
}
