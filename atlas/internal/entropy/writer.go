package entropy

import (
	"encoding/binary"
	"slices"
)

// A Writer is a growing run of bits, the lowest of each byte first. The zero
// value is empty.
type Writer struct {
	bytes []byte
	// pending holds the count bits that do not yet make four whole bytes.
	pending uint64
	count   uint
}

// Reset empties the writer, and keeps its memory.
func (w *Writer) Reset() { *w = Writer{bytes: w.bytes[:0]} }

// Grow makes room for n more bytes.
func (w *Writer) Grow(n int) { w.bytes = slices.Grow(w.bytes, n) }

// Put appends value as n bits, where n is at most 32 and value fits.
func (w *Writer) Put(value uint32, n uint) {
	w.pending |= uint64(value) << (w.count & 63)
	w.count += n
	if w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

// PutCodeword appends c.
func (w *Writer) PutCodeword(c Codeword) { w.Put(uint32(c.Bits), uint(c.Length)) }

// Padded returns the bits, with zeros up to the end of the last byte.
func (w *Writer) Padded() []byte {
	return binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))[:len(w.bytes)+int(w.count+7)/8]
}
