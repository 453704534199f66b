package mesh

import (
	"image"
	"math/bits"
	"slices"
)

// A bitmap has a bit for each point of a rectangle. Its zero value is empty,
// and it keeps its memory from one use to the next.
type bitmap struct {
	bounds image.Rectangle
	stride int // words in a row; the bits past the last column are zero
	words  []uint64
}

// reset makes b all zeros within new bounds.
func (b *bitmap) reset(bounds image.Rectangle) {
	b.bounds, b.stride = bounds, (bounds.Dx()+63)/64
	n := b.stride * bounds.Dy()
	b.words = slices.Grow(b.words[:0], n)[:n]
	clear(b.words)
}

func (b *bitmap) row(y int) []uint64 { return b.words[(y-b.bounds.Min.Y)*b.stride:][:b.stride] }

// word returns the 64 bits of a row that start at bit i, with zeros past its ends.
func word(row []uint64, i int) (w uint64) {
	at, shift := i>>6, uint(i&63)
	if uint(at) < uint(len(row)) {
		w = row[at] >> shift
	}
	if uint(at+1) < uint(len(row)) {
		w |= row[at+1] << 1 << (63 - shift)
	}
	return w
}

// lowBits returns a word with its lowest n bits set, or all of them.
func lowBits(n int) uint64 { return ^(^uint64(0) << uint(n)) }

// fill sets the bits of r.
func (b *bitmap) fill(r image.Rectangle) {
	r = r.Intersect(b.bounds)
	from, to := r.Min.X-b.bounds.Min.X, r.Max.X-b.bounds.Min.X
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := b.row(y)
		for i := from &^ 63; i < to; i += 64 {
			row[i>>6] |= lowBits(to-i) &^ lowBits(max(from-i, 0))
		}
	}
}

func (b *bitmap) invert() {
	for i := range b.words {
		b.words[i] ^= lowBits(b.bounds.Dx() - i%b.stride<<6)
	}
}

// A span is the stretch of a row from its first set bit to just past its last.
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

func (s span) union(t span) span { return span{min(s.from, t.from), max(s.to, t.to)} }

// span looks at the columns from x0 up to x1 of row y, which may leave the bounds.
func (b *bitmap) span(y, x0, x1 int) span {
	left := b.bounds.Min.X
	from, to := max(x0-left, 0), min(x1, b.bounds.Max.X)-left
	if y < b.bounds.Min.Y || y >= b.bounds.Max.Y || from >= to {
		return span{}
	}
	row, first, last := b.row(y), from>>6, (to-1)>>6
	head, tail := ^uint64(0)<<uint(from&63), ^uint64(0)>>uint(-to&63)
	if first == last {
		head &= tail
	}
	low := row[first] & head
	for low == 0 && first < last {
		first++
		low = row[first]
		if first == last {
			low &= tail
		}
	}
	if low == 0 {
		return span{}
	}
	high := row[last] & tail
	for high == 0 {
		last--
		high = row[last]
	}
	return span{left + first<<6 + bits.TrailingZeros64(low), left + last<<6 + bits.Len64(high)}
}

// any reports whether a bit of r is set.
func (b *bitmap) any(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if !b.span(y, r.Min.X, r.Max.X).empty() {
			return true
		}
	}
	return false
}

// count returns how many bits of r are set. It must lie within the bounds.
func (b *bitmap) count(r image.Rectangle) (n int) {
	from, to := r.Min.X-b.bounds.Min.X, r.Max.X-b.bounds.Min.X
	for i := from &^ 63; i < to; i += 64 {
		mask := lowBits(to-i) &^ lowBits(max(from-i, 0))
		at := (r.Min.Y-b.bounds.Min.Y)*b.stride + i>>6
		for range r.Dy() {
			n += bits.OnesCount64(b.words[at] & mask)
			at += b.stride
		}
	}
	return n
}

// spread sets each bit that has a set bit at most the given distances to its
// right and below it.
func (b *bitmap) spread(right, down int) {
	for done := 0; done < right; {
		step := min(done+1, right-done)
		for y := b.bounds.Min.Y; y < b.bounds.Max.Y; y++ {
			row := b.row(y)
			for i := range row {
				row[i] |= word(row, i<<6+step)
			}
		}
		done += step
	}
	for done := 0; done < down; {
		step := min(done+1, down-done)
		b.orRows(step)
		done += step
	}
}

// orRows sets each bit that has a set bit exactly the given distance below it.
func (b *bitmap) orRows(distance int) {
	for i, w := range b.words[min(distance*b.stride, len(b.words)):] {
		b.words[i] |= w
	}
}

// sample makes b the given bounds, and sets each bit to that of src at
// corner + step × its own place.
func (b *bitmap) sample(bounds image.Rectangle, src *bitmap, corner image.Point, step int) {
	b.reset(bounds)
	first := corner.X + step*bounds.Min.X - src.bounds.Min.X
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row, from := b.row(y), src.row(corner.Y+step*y)
		if step == 1 {
			for i := range row {
				row[i] = word(from, first+i<<6) & lowBits(bounds.Dx()-i<<6)
			}
			continue
		}
		for x := range bounds.Dx() {
			row[x>>6] |= word(from, first+step*x) & 1 << (x & 63)
		}
	}
}

// transpose makes b the rows of src as columns.
func (b *bitmap) transpose(src *bitmap) {
	b.reset(transposed(src.bounds))
	width, height := src.bounds.Dx(), src.bounds.Dy()
	for y := 0; y < height; y += 64 {
		for x := 0; x < width; x += 64 {
			var square [64]uint64
			for i := range min(64, height-y) {
				square[i] = src.words[(y+i)*src.stride+x>>6]
			}
			transposeSquare(&square)
			for i := range min(64, width-x) {
				b.words[(x+i)*b.stride+y>>6] = square[i]
			}
		}
	}
}

// transposeSquare swaps the two off-diagonal quarters of ever smaller squares.
func transposeSquare(square *[64]uint64) {
	for side, mask := 32, lowBits(32); side > 0; side, mask = side/2, mask^mask<<(side/2) {
		for i := 0; i < 64; i = (i + side + 1) &^ side {
			swapped := (square[i]>>side ^ square[(i+side)&63]) & mask
			square[i] ^= swapped << side
			square[(i+side)&63] ^= swapped
		}
	}
}

func transposed(r image.Rectangle) image.Rectangle {
	return image.Rectangle{image.Pt(r.Min.Y, r.Min.X), image.Pt(r.Max.Y, r.Max.X)}
}
