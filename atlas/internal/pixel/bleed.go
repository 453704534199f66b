package pixel

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
)

// A Bleeder sets the colour under clear pixels. Its zero value is ready, and
// it keeps its buffers between calls.
type Bleeder struct {
	// A bit for each pixel that has its colour, in rows of whole words, with a
	// blank row above and below.
	known, grown []uint64
}

// Bleed gives each clear pixel within depth of a visible one the colour of its
// most opaque neighbour, and makes the other clear pixels black. So a filter
// that ignores alpha finds no foreign colour, and what is hidden has no effect.
func (b *Bleeder) Bleed(m *image.NRGBA, depth int) {
	words := (m.Rect.Dx() + 63) / 64
	total := words * (m.Rect.Dy() + 2)
	b.known, b.grown = zeroed(b.known, total), zeroed(b.grown, total)
	for y := range m.Rect.Dy() {
		maskVisible(Row(m, m.Rect.Min.Y+y), b.known[(y+1)*words:][:words])
	}
	for ; depth > 0 && b.grow(m, words); depth-- {
		b.known, b.grown = b.grown, b.known
	}
}

func zeroed(s []uint64, n int) []uint64 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// maskVisiblePortable sets a bit in mask, which starts as zero, for each
// visible pixel of row from the given one on, and zeroes the other pixels.
func maskVisiblePortable(row []byte, mask []uint64, from int) {
	for x := from; 4*x < len(row); x++ {
		p := (*[4]byte)(row[4*x:])
		visible := (uint32(p[3]) + 255) >> 8
		binary.LittleEndian.PutUint32(p[:], binary.LittleEndian.Uint32(p[:])&-visible)
		mask[x>>6] |= uint64(visible) << (x & 63)
	}
}

// grow colours the pixels beside the known ones, and reports whether there were any.
func (b *Bleeder) grow(m *image.NRGBA, words int) (grew bool) {
	lastWord := ^uint64(0) >> (64*words - m.Rect.Dx())
	for y := range m.Rect.Dy() {
		above, here, below := b.known[y*words:][:words], b.known[(y+1)*words:][:words], b.known[(y+2)*words:][:words]
		for w := range words {
			l0, r0 := sideways(above, w)
			l1, r1 := sideways(here, w)
			l2, r2 := sideways(below, w)
			fresh := (l0 | above[w] | r0 | l1 | r1 | l2 | below[w] | r2) &^ here[w]
			if w == words-1 {
				fresh &= lastWord
			}
			b.grown[(y+1)*words+w] = here[w] | fresh
			if fresh != 0 {
				grew = true
				neighbours := [8]uint64{l1, r1, above[w], below[w], l0, r0, l2, r2}
				colorPixels(m, y*m.Stride+256*w, fresh, &neighbours)
			}
		}
	}
	return grew
}

// sideways returns, for each pixel in word w, the bits of its left and right neighbours.
func sideways(row []uint64, w int) (left, right uint64) {
	left, right = row[w]<<1, row[w]>>1
	if w > 0 {
		left |= row[w-1] >> 63
	}
	if w+1 < len(row) {
		right |= row[w+1] << 63
	}
	return left, right
}

// colorPixelsPortable colours the fresh pixels of one word, which are not none.
// Bit x of neighbours[n] says that pixel x has a known neighbour in direction
// n; the earlier direction wins a tie.
func colorPixelsPortable(m *image.NRGBA, start int, fresh uint64, neighbours *[8]uint64) {
	pix, down := m.Pix, m.Stride
	for ; fresh != 0; fresh &= fresh - 1 {
		x := bits.TrailingZeros64(fresh) & 63
		at := start + 4*x
		// A neighbour is its alpha, precedence and colour, or 0 if it is not known.
		// Masks stand in for branches, which the CPU could not guess.
		neighbour := func(n, step int) uint64 {
			known := -(neighbours[n] >> x & 1)
			from := at + step&int(known)
			c := uint64(binary.LittleEndian.Uint32(pix[from : from+4 : from+4]))
			return (c>>24<<40 | uint64(8-n)<<32 | c) & known
		}
		best := max(neighbour(0, -4), neighbour(1, 4), neighbour(2, -down), neighbour(3, down),
			neighbour(4, -down-4), neighbour(5, -down+4), neighbour(6, down-4), neighbour(7, down+4))
		binary.LittleEndian.PutUint32(pix[at:], uint32(best)&0xffffff)
	}
}
