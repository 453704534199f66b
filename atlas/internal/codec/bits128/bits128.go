// Package bits128 reads and writes the fields of a 128-bit block, as BC7 and
// ASTC lay them out: from the lowest bit of the first byte upwards.
package bits128

import (
	"encoding/binary"
	"math/bits"
)

// Bits are a block, or what is left to read of one.
type Bits struct{ Lo, Hi uint64 }

// Load returns the first 16 bytes of block.
func Load(block []byte) Bits {
	return Bits{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
}

// Bytes is the inverse of [Load].
func (b Bits) Bytes() (block [16]byte) {
	binary.LittleEndian.PutUint64(block[:], b.Lo)
	binary.LittleEndian.PutUint64(block[8:], b.Hi)
	return block
}

// Take removes the lowest n bits, at most 63, and returns them.
func (b *Bits) Take(n int) uint64 {
	shift := uint(n) & 63
	field := b.Lo & (1<<shift - 1)
	b.Lo, b.Hi = b.Lo>>shift|b.Hi<<1<<(63-shift), b.Hi>>shift
	return field
}

// Slice returns n bits from the given one on, with zeros above them.
func (b Bits) Slice(from, n int) Bits { return b.up(uint(128 - from - n)).down(uint(128 - n)) }

func (b Bits) up(n uint) Bits   { return Bits{b.Lo << n, b.Hi<<n | b.Lo>>(64-n) | b.Lo<<(n-64)} }
func (b Bits) down(n uint) Bits { return Bits{b.Lo>>n | b.Hi<<(64-n) | b.Hi>>(n-64), b.Hi >> n} }

// Reversed swaps bit 0 with bit 127, and so on.
func (b Bits) Reversed() Bits { return Bits{bits.Reverse64(b.Hi), bits.Reverse64(b.Lo)} }

// A Writer fills a block that starts as zeros.
type Writer struct {
	Bits
	// At is the bit at which the next field starts.
	At int
}

// Put adds a field of n bits, which value must fit.
func (w *Writer) Put(value uint64, n int) {
	if shift := uint(w.At) & 63; w.At < 64 {
		w.Lo, w.Hi = w.Lo|value<<shift, w.Hi|value>>1>>(63-shift)
	} else {
		w.Hi |= value << shift
	}
	w.At += n
}
