package source

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// An unpacker fills a row of an image from the stored row of a BMP or TGA file.
type unpacker func(dst, src []byte)

// A palette maps an index to R, G, B and A.
type palette [256][4]byte

func opaqueBlackPalette() *palette {
	var p palette
	for i := range p {
		p[i][3] = 255
	}
	return &p
}

// unpackIndexes reads indexes of 1, 2, 4 or 8 bits, highest bits first.
func unpackIndexes(depth int, colors *palette) unpacker {
	if depth == 8 {
		return func(dst, src []byte) {
			for x, index := range src[:len(dst)/4] {
				*(*[4]byte)(dst[4*x:]) = colors[index]
			}
		}
	}
	return func(dst, src []byte) {
		for bit := 0; len(dst) >= 4; dst, bit = dst[4:], bit+depth {
			*(*[4]byte)(dst) = colors[src[bit/8]<<(bit%8)>>(8-depth)]
		}
	}
}

// masks say which bits of a little-endian pixel hold R, G, B and A. A pixel
// with no bits for A is opaque.
type masks [4]uint32

var (
	masksRGB555 = masks{0x7c00, 0x3e0, 0x1f}
	masksBGR    = masks{0xff0000, 0xff00, 0xff}
	masksBGRA   = masks{0xff0000, 0xff00, 0xff, 0xff000000}
)

// unpackMasked reads pixels of 2, 3 or 4 bytes.
func unpackMasked(size int, m masks) unpacker {
	switch {
	case size == 3 && m == masksBGR:
		return unpackBGR
	case size == 4 && m == masksBGRA:
		return unpackBGRA
	}
	return unpackFields(size, m)
}

func unpackBGR(dst, src []byte) {
	for ; len(dst) >= 4 && len(src) >= 3; dst, src = dst[4:], src[3:] {
		binary.LittleEndian.PutUint32(dst, uint32(src[2])|uint32(src[1])<<8|uint32(src[0])<<16|0xff<<24)
	}
}

func unpackBGRA(dst, src []byte) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		binary.LittleEndian.PutUint32(dst, bits.RotateLeft32(binary.BigEndian.Uint32(src), -8))
	}
}

// unpackFields looks each channel's highest eight bits up in a table of levels.
func unpackFields(size int, m masks) unpacker {
	var shift [4]int
	var levels [4][256]byte
	for c, mask := range m {
		shift[c] = max(bits.TrailingZeros32(mask), bits.Len32(mask)-8) % 32
		for level, most := uint32(1), mask>>shift[c]; level <= most; level++ {
			levels[c][level] = byte((level*255 + most/2) / most)
		}
	}
	if m[3] == 0 {
		levels[3][0] = 255
	}
	return func(dst, src []byte) {
		for ; len(dst) >= 4; dst, src = dst[4:], src[size:] {
			word := uint32(binary.LittleEndian.Uint16(src))
			for i := 2; i < size; i++ {
				word |= uint32(src[i]) << (8 * i)
			}
			dst[0] = levels[0][byte(word&m[0]>>shift[0])]
			dst[1] = levels[1][byte(word&m[1]>>shift[1])]
			dst[2] = levels[2][byte(word&m[2]>>shift[2])]
			dst[3] = levels[3][byte(word&m[3]>>shift[3])]
		}
	}
}

// unpackRows fills m from rows that lie stride bytes apart.
func unpackRows(m *image.NRGBA, rows []byte, stride int, topDown bool, unpack unpacker) {
	height := m.Rect.Dy()
	for i := range height {
		y := height - 1 - i
		if topDown {
			y = i
		}
		unpack(pixel.Row(m, y), rows[i*stride:])
	}
}

func makeOpaque(m *image.NRGBA) {
	for i := 3; i < len(m.Pix); i += 4 {
		m.Pix[i] = 255
	}
}

// settleAlpha serves files that have room for alpha but do not say whether
// they use it: writers that do not, leave it zero throughout.
func settleAlpha(m *image.NRGBA) {
	if isClear(m, m.Rect) {
		makeOpaque(m)
	}
}
