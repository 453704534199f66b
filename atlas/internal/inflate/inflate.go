// Package inflate decompresses a deflate stream (RFC 1951) that is in memory.
//
// Having all of its input, and lending out its output, it needs no test for the
// end of either within a symbol. That makes it twice as fast as a reader of
// streams, and reading the art is much of a build.
package inflate

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The errors of [Reader.Next].
var (
	ErrCorrupt  = errors.New("the compressed data are damaged")
	ErrCutShort = errors.New("the compressed data are cut short")
)

const (
	window = 32 << 10
	// batchBytes are decoded before the window moves back to the start of the buffer.
	batchBytes = 192 << 10
	// Decoding may write outputSlack bytes past its goal, and read inputSlack
	// past the end of the stream.
	outputSlack = 512
	inputSlack  = 64
)

// What comes next in the input.
const (
	atHeader = iota
	inStored
	inCoded
	atEnd
)

// A Reader decompresses one stream after another. Call Reset first.
type Reader struct {
	in []byte
	// Of in, the stream has size bytes, and those before at have been loaded.
	// The low count bits of bits are loaded and not yet used.
	size, at int
	bits     uint64
	count    uint

	// Of out, written bytes are decoded, and the caller has had taken.
	out            []byte
	taken, written int

	place      int
	lastBlock  bool
	storedLeft int
	err        error

	main, distances table
}

// Reset starts on the stream that begins skip bytes into the pieces, joined.
func (r *Reader) Reset(skip int, pieces ...[]byte) {
	r.in = r.in[:0]
	for _, piece := range pieces {
		r.in = append(r.in, piece...)
	}
	r.size = len(r.in)
	r.in = append(r.in, make([]byte, inputSlack)...)
	r.at, r.bits, r.count = skip, 0, 0
	r.taken, r.written, r.place, r.lastBlock, r.err = 0, 0, atHeader, false, nil
}

// Skipped returns the first n bytes of the input, or zeros where there are none.
func (r *Reader) Skipped(n int) []byte { return r.in[:n] }

// Rest returns the input that follows a stream that has ended.
func (r *Reader) Rest() []byte { return r.in[r.used():r.size] }

// used returns the bytes of input from which a bit has been used.
func (r *Reader) used() int { return r.at - int(r.count/8) }

// Next returns the next n bytes, or fewer if the stream ends. They are valid
// until the next call.
func (r *Reader) Next(n int) ([]byte, error) {
	r.makeRoom(n)
	goal := r.taken + n
	for r.written < goal && r.place != atEnd && r.err == nil {
		switch r.place {
		case atHeader:
			r.err = r.readHeader()
		case inStored:
			r.err = r.copyStored(goal)
		case inCoded:
			r.err = r.decode(goal)
		}
		if r.used() > r.size {
			r.err = ErrCutShort
		}
	}
	next := r.out[r.taken:min(goal, r.written)]
	r.taken += len(next)
	return next, r.err
}

// makeRoom lets n more bytes be taken, and keeps those that a match may refer to.
func (r *Reader) makeRoom(n int) {
	if r.taken+n+outputSlack <= len(r.out) {
		return
	}
	dropped := max(r.taken-window, 0)
	r.taken -= dropped
	r.written = copy(r.out, r.out[dropped:r.written])
	r.out = slices.Grow(r.out[:r.written], max(n, batchBytes)+outputSlack)
	r.out = r.out[:cap(r.out)]
}

// load brings the bits that are loaded to 56 or more.
func (r *Reader) load() {
	r.bits |= binary.LittleEndian.Uint64(r.in[r.at:]) << (r.count & 63)
	r.at += int(63-r.count) / 8
	r.count |= 56
}

// take uses n bits that are loaded.
func (r *Reader) take(n uint) int {
	value := r.bits & (1<<(n&63) - 1)
	r.bits >>= n & 63
	r.count -= n
	return int(value)
}

func (r *Reader) endBlock() {
	r.place = atHeader
	if r.lastBlock {
		r.place = atEnd
	}
}

func (r *Reader) copyStored(goal int) error {
	n := min(r.storedLeft, goal-r.written)
	if n > r.size-r.at {
		return ErrCutShort
	}
	copy(r.out[r.written:], r.in[r.at:r.at+n])
	r.at, r.written, r.storedLeft = r.at+n, r.written+n, r.storedLeft-n
	if r.storedLeft == 0 {
		r.endBlock()
	}
	return nil
}

// decode goes on with a coded block until it ends, the goal is reached or the
// input has run out.
func (r *Reader) decode(goal int) error {
	r.decodeVector(goal)
	for r.written < goal && r.used() <= r.size {
		r.load()
		e := r.main.lookUp(r.bits, mainBits)
		if e&isLiteral != 0 {
			r.take(e.bits())
			r.out[r.written] = byte(e.base())
			r.written++
			continue
		}
		length := r.value(e)
		switch {
		case e&isEnd != 0:
			r.endBlock()
			return nil
		case e&isInvalid != 0:
			return ErrCorrupt
		}
		e = r.distances.lookUp(r.bits, distanceBits)
		from := r.written - r.value(e)
		if e&isInvalid != 0 || from < 0 {
			return ErrCorrupt
		}
		// A match that overlaps itself doubles with each copy.
		for end := r.written + length; r.written < end; {
			r.written += copy(r.out[r.written:end], r.out[from:r.written])
		}
	}
	return nil
}

// value uses the codeword and extra bits of e, and returns what they stand for.
func (r *Reader) value(e entry) int { return e.base() + r.take(e.bits())>>e.codeBits() }
