// Package binread reads the fields of binary files. A reader that runs out of
// data only remembers that it did, so a parser checks once for many fields.
package binread

import (
	"encoding/binary"
	"image"
)

// Reuse gives a buffer that is kept from file to file the length n, and returns
// it with arbitrary content.
func Reuse(buffer *[]byte, n int) []byte {
	if cap(*buffer) < n {
		*buffer = make([]byte, n)
	}
	*buffer = (*buffer)[:n]
	return *buffer
}

// A Reader takes fields from the front of its data. Past the end it gives
// zeros and nil slices, and sets Short.
type Reader struct {
	Rest  []byte
	Short bool
	// BigEndian says that numbers start with their highest byte.
	BigEndian bool
}

// Bytes returns the next n bytes.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.Rest) {
		r.Rest, r.Short = nil, true
		return nil
	}
	taken := r.Rest[:n]
	r.Rest = r.Rest[n:]
	return taken
}

// Skip passes over n bytes.
func (r *Reader) Skip(n int) { r.Bytes(n) }

func (r *Reader) uint(size int) uint32 {
	var word [4]byte
	copy(word[:], r.Bytes(size))
	if r.BigEndian {
		return binary.BigEndian.Uint32(word[:]) >> (32 - 8*size)
	}
	return binary.LittleEndian.Uint32(word[:])
}

// U8 reads a byte.
func (r *Reader) U8() int { return int(r.uint(1)) }

// U16 reads an unsigned 16-bit number.
func (r *Reader) U16() int { return int(r.uint(2)) }

// U24 reads an unsigned 24-bit number.
func (r *Reader) U24() int { return int(r.uint(3)) }

// U32 reads an unsigned 32-bit number.
func (r *Reader) U32() int { return int(r.uint(4)) }

// I16 reads a signed 16-bit number.
func (r *Reader) I16() int { return int(int16(r.uint(2))) }

// I32 reads a signed 32-bit number.
func (r *Reader) I32() int { return int(int32(r.uint(4))) }

// Point16 reads two unsigned 16-bit numbers.
func (r *Reader) Point16() image.Point { return image.Pt(r.U16(), r.U16()) }

// Point32 reads two signed 32-bit numbers.
func (r *Reader) Point32() image.Point { return image.Pt(r.I32(), r.I32()) }
