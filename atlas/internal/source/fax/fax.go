// Package fax decodes the two-colour codings of ITU-T T.4 and T.6 as TIFF
// stores them. Unlike x/image/ccitt, it reads Group 3 in two dimensions, with
// fill bits and with no mark at the end.
package fax

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

// A Coding is a way of storing rows.
type Coding int

// The codings.
const (
	Huffman     Coding = iota // each row is runs, and starts on a byte
	Group3                    // each row is runs, after an end-of-line mark
	Group3Mixed               // a bit after the mark chooses between Group3 and Group4
	Group4                    // each row is its differences from the one above
)

// A Reader gives the rows of one strip or tile.
type Reader struct {
	Data   []byte
	Coding Coding
	Width  int
	// LowBitFirst says that each byte is read from its lowest bit.
	LowBitFirst bool

	at         int // in bits
	row, above []int
}

// Row returns the places where the next row changes colour, in rising order.
// A row starts with zeros, which the standard calls white. The result is valid
// until the next call.
func (r *Reader) Row() ([]int, error) {
	r.row, r.above = r.above[:0], r.row
	// The standard imagines changes at the end of the row above.
	r.above = append(r.above, r.Width, r.Width, r.Width)
	read := r.readRuns
	switch r.Coding {
	case Huffman:
		r.at = (r.at + 7) &^ 7
	case Group3:
		r.skipEndOfLine()
	case Group3Mixed:
		r.skipEndOfLine()
		if r.take(0, 1) {
			read = r.readDifferences
		} else {
			r.at++
		}
	case Group4:
		read = r.readDifferences
	}
	err := read()
	if r.at > 8*len(r.Data) || err != nil && r.at+longestCode > 8*len(r.Data) {
		return nil, badfile.ErrShort
	}
	return r.row, err
}

// BitsRead returns how much of the data the rows so far took.
func (r *Reader) BitsRead() int { return r.at }

// peek returns the next n bits, up to 16. Past the end they are zeros.
func (r *Reader) peek(n int) int {
	window := 0
	for i := r.at / 8; i < r.at/8+3; i++ {
		var b byte
		if i < len(r.Data) {
			b = r.Data[i]
		}
		if r.LowBitFirst {
			b = bits.Reverse8(b)
		}
		window = window<<8 | int(b)
	}
	return window >> (24 - r.at%8 - n) & (1<<n - 1)
}

// take passes over the next n bits if they are value.
func (r *Reader) take(value, n int) bool {
	if r.peek(n) != value {
		return false
	}
	r.at += n
	return true
}

// skipEndOfLine passes over eleven zeros or more and a one, if they are next.
func (r *Reader) skipEndOfLine() {
	if !r.take(0, 11) {
		return
	}
	for r.at < 8*len(r.Data) && r.peek(1) == 0 {
		r.at++
	}
	r.at++
}

var errCode = badfile.Damaged("a fax row holds an unknown code")

// change records a change of colour at x. Two at one place cancel.
func (r *Reader) change(x int) {
	switch last := len(r.row) - 1; {
	case x >= r.Width:
	case last >= 0 && r.row[last] == x:
		r.row = r.row[:last]
	default:
		r.row = append(r.row, x)
	}
}

// run reads a run of the given colour that starts at x, and returns its end.
func (r *Reader) run(x, color int) (int, error) {
	for table := &runCodes()[color]; ; {
		c := table[r.peek(longestCode)]
		if c.bits == 0 {
			return 0, errCode
		}
		r.at += int(c.bits)
		x = min(x+int(c.run), r.Width)
		if c.run < shortRuns {
			r.change(x)
			return x, nil
		}
	}
}

func (r *Reader) readRuns() (err error) {
	for x := 0; x < r.Width && err == nil; {
		x, err = r.run(x, len(r.row)%2)
	}
	return err
}

// shifts are the codes for a change that lies near one in the row above.
var shifts = []struct{ value, bits, by int }{
	{0b1, 1, 0}, {0b011, 3, 1}, {0b010, 3, -1}, {0b000011, 6, 2}, {0b000010, 6, -2}, {0b0000011, 7, 3}, {0b0000010, 7, -3},
}

func (r *Reader) takeShift() (by int, ok bool) {
	for _, shift := range shifts {
		if r.take(shift.value, shift.bits) {
			return shift.by, true
		}
	}
	return 0, false
}

func (r *Reader) readDifferences() (err error) {
	const pass, twoRuns, extension = 0b0001, 0b001, 0b0000001
	for x, first := -1, 0; x < r.Width && err == nil; {
		for r.above[first] <= x {
			first++
		}
		// next is the first change above, past x, away from the present colour.
		color := len(r.row) % 2
		next := first + (first+color)%2
		by, shifted := r.takeShift()
		switch {
		case shifted && r.above[next]+by >= max(x, 0):
			x = r.above[next] + by
			r.change(x)
		case shifted:
			return badfile.Damaged("a fax row runs backwards")
		case r.take(pass, 4):
			x = r.above[next+1]
		case r.take(twoRuns, 3):
			if x, err = r.run(max(x, 0), color); err == nil {
				x, err = r.run(x, 1-color)
			}
		case r.take(extension, 7):
			return badfile.Unsupported("uncompressed stretches in fax coding")
		default:
			return errCode
		}
	}
	return err
}
