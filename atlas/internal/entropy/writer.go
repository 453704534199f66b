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

// A Phrase is up to [LongestPhrase] bits, above a low byte that counts them.
type Phrase uint64

// LongestPhrase is the most bits in a [Phrase].
const LongestPhrase = 56

// PutPhrases appends each phrase. It takes no branch that depends on them.
func (w *Writer) PutPhrases(phrases []Phrase) {
	w.Grow(8*len(phrases) + 16)
	out, at := w.bytes[:cap(w.bytes)], uint(len(w.bytes))
	binary.LittleEndian.PutUint64(out[at:], w.pending)
	at += w.count / 8
	pending, count := w.pending>>(w.count&^7), w.count%8
	for _, p := range phrases {
		pending |= uint64(p>>8) << (count & 63)
		count += uint(byte(p))
		binary.LittleEndian.PutUint64(out[at:at+8], pending)
		at += count / 8
		pending >>= count & 56
		count %= 8
	}
	w.bytes, w.pending, w.count = out[:at], pending, count
}

// Padded returns the bits, with zeros up to the end of the last byte.
func (w *Writer) Padded() []byte {
	return binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))[:len(w.bytes)+int(w.count+7)/8]
}
