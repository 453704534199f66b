package pngread

import (
	"encoding/binary"
)

const opaque = 0xff << 24

// An expander turns a file's unfiltered rows into NRGBA. It holds pixels as
// little-endian words.
type expander struct {
	header
	table [256]uint32 // the pixel for each sample, where one byte or less makes a pixel
	key   []byte      // otherwise the stored pixel that stands for clear, if any
	rgb8  [3]byte     // holds key
}

func (e *expander) reset(c *contents) {
	e.header, e.key = c.header, nil
	// Samples of tRNS take two bytes at any depth.
	keyed := (c.colorType == gray || c.colorType == rgb) && len(c.transparency) == 2*colorTypes[c.colorType].channels
	switch {
	case c.colorType == paletted:
		e.setPalette(c.palette, c.transparency)
	case c.colorType == gray && c.depth <= 8:
		white := 1<<c.depth - 1
		for sample := range white + 1 {
			e.table[sample] = uint32(sample*255/white)*0x010101 | opaque
		}
		if keyed {
			e.table[int(c.transparency[1])&white] &^= opaque
		}
	case keyed && c.depth == 16:
		e.key = c.transparency
	case keyed:
		e.rgb8 = [3]byte{c.transparency[1], c.transparency[3], c.transparency[5]}
		e.key = e.rgb8[:]
	}
}

// setPalette makes an index past the palette black, as libpng and image/png do.
func (e *expander) setPalette(colors, alphas []byte) {
	for i := range 1 << e.depth {
		pixel := uint32(opaque)
		if i < len(alphas) {
			pixel = uint32(alphas[i]) << 24
		}
		if 3*i < len(colors) {
			pixel |= fromRGB(colors[3*i:], 1)
		}
		e.table[i] = pixel
	}
}

// fromRGB reads the first byte of three samples of the given size.
func fromRGB(src []byte, size int) uint32 {
	return uint32(src[2*size])<<16 | uint32(src[size])<<8 | uint32(src[0])
}

// expand fills dst with the pixels of row.
func (e *expander) expand(dst, row []byte) {
	switch {
	case e.colorType == paletted || e.colorType == gray && e.depth <= 8:
		e.lookUp(dst, row)
	case e.colorType == rgb && e.depth == 8:
		for src, dst := row, dst; len(src) >= 3 && len(dst) >= 4; src, dst = src[3:], dst[4:] {
			binary.LittleEndian.PutUint32(dst, uint32(binary.LittleEndian.Uint16(src))|uint32(src[2])<<16|opaque)
		}
	case e.colorType == grayAlpha && e.depth == 8:
		for src, dst := row, dst; len(src) >= 2 && len(dst) >= 4; src, dst = src[2:], dst[4:] {
			binary.LittleEndian.PutUint32(dst, uint32(src[0])*0x010101|uint32(src[1])<<24)
		}
	case e.colorType == rgba && e.depth == 16:
		for src, dst := row, dst; len(src) >= 8 && len(dst) >= 4; src, dst = src[8:], dst[4:] {
			dst[0], dst[1], dst[2], dst[3] = src[0], src[2], src[4], src[6]
		}
	default:
		e.pickBytes(dst, row)
	}
	if n := len(e.key); n > 0 {
		for ; len(dst) >= 4; row, dst = row[n:], dst[4:] {
			if row[0] == e.key[0] && string(row[:n]) == string(e.key) {
				dst[3] = 0
			}
		}
	}
}

func (e *expander) lookUp(dst, row []byte) {
	table := &e.table
	if e.depth == 8 {
		for ; len(row) >= 4 && len(dst) >= 16; row, dst = row[4:], dst[16:] {
			binary.LittleEndian.PutUint64(dst, uint64(table[row[0]])|uint64(table[row[1]])<<32)
			binary.LittleEndian.PutUint64(dst[8:], uint64(table[row[2]])|uint64(table[row[3]])<<32)
		}
	}
	depth := uint(e.depth)
	mask := byte(1<<depth - 1)
	for bit := uint(0); len(dst) >= 4; bit, dst = bit+depth, dst[4:] {
		binary.LittleEndian.PutUint32(dst, table[row[bit/8]>>(-(bit+depth)%8)&mask])
	}
}

// pickBytes keeps the high byte of each sample of 8 or 16 bits.
func (e *expander) pickBytes(dst, row []byte) {
	sample, step := e.depth/8, e.rowBytes(1)
	colorStep := sample
	if e.colorType == gray || e.colorType == grayAlpha {
		colorStep = 0
	}
	var noAlpha uint32
	if e.colorType == gray || e.colorType == rgb {
		noAlpha = opaque
	}
	for ; len(dst) >= 4; row, dst = row[step:], dst[4:] {
		binary.LittleEndian.PutUint32(dst, fromRGB(row, colorStep)|uint32(row[step-sample])<<24|noAlpha)
	}
}
