package astc

import (
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bits128"
)

// A Range is one of the sizes that a stored integer can have. A larger Range
// has more levels. Weights use the first [WeightRanges], and colours those
// from [LeastColorRange] on.
type Range uint8

// The bounds of the ranges.
const (
	WeightRanges    Range = 12
	LeastColorRange Range = 4
	Ranges          Range = 21
)

// ranges gives each Range as a digit in base 1, 3 or 5 above some plain bits.
// Five digits in base 3 are packed in 8 bits, and three in base 5 in 7 bits.
var ranges = [Ranges]struct{ base, bits int }{
	{1, 1}, {3, 0}, {1, 2}, {5, 0}, {3, 1}, {1, 3}, {5, 1}, {3, 2}, {1, 4}, {5, 2}, {3, 3},
	{1, 5}, {5, 3}, {3, 4}, {1, 6}, {5, 4}, {3, 5}, {1, 7}, {5, 5}, {3, 6}, {1, 8},
}

// Levels returns how many values an integer of the range can take.
func (r Range) Levels() int { return ranges[r].base << ranges[r].bits }

// Bits returns the length of a sequence of n integers.
func (r Range) Bits(n int) int {
	plain := n * ranges[r].bits
	switch ranges[r].base {
	case 3:
		return plain + (8*n+4)/5
	case 5:
		return plain + (7*n+2)/3
	}
	return plain
}

// A packing is how a group of digits is stored as one number, whose pieces
// follow the plain bits of each integer in the group.
type packing struct {
	base   int
	pieces []int // their widths
	bits   int   // the sum of those
	digits [256][5]uint8
	// packed is the inverse of digits, by the number that the digits spell.
	packed [243]uint8
}

// packings are by base. Base 1 has no digits, and so none.
var packings = sync.OnceValue(func() *[6]*packing {
	return &[6]*packing{
		3: newPacking(3, []int{2, 2, 1, 2, 1}, 8, trits),
		5: newPacking(5, []int{3, 2, 2}, 7, quints),
	}
})

func newPacking(base int, pieces []int, bits int, digits func(uint8) [5]uint8) *packing {
	p := &packing{base: base, pieces: pieces, bits: bits}
	// Of equal codes the least wins, since a short last group loses the top bits.
	for code := 1<<bits - 1; code >= 0; code-- {
		p.digits[code] = digits(uint8(code))
		p.packed[p.spell(p.digits[code][:], 0)] = uint8(code)
	}
	return p
}

// spell returns the number whose digits lie above the plain bits of values.
func (p *packing) spell(values []uint8, plainBits int) (number int) {
	for i := len(values) - 1; i >= 0; i-- {
		number = number*p.base + int(uint(values[i])>>(plainBits&15))
	}
	return number
}

// trits unpacks five digits in base 3.
func trits(code uint8) (t [5]uint8) {
	c := code & 31
	switch {
	case code>>2&7 == 7:
		c, t[4], t[3] = code>>5<<2|code&3, 2, 2
	case code>>5&3 == 3:
		t[4], t[3] = 2, code>>7
	default:
		t[4], t[3] = code>>7, code>>5&3
	}
	switch {
	case c&3 == 3:
		t[2], t[1], t[0] = 2, c>>4, min(c>>2&3, 2)
	case c>>2&3 == 3:
		t[2], t[1], t[0] = 2, 2, c&3
	default:
		t[2], t[1], t[0] = c>>4, c>>2&3, c&3
	}
	return t
}

// quints unpacks three digits in base 5.
func quints(code uint8) [5]uint8 {
	c, top := code&31, code>>5&3
	switch {
	case code&6 == 6 && top == 0 && code&1 == 1:
		return [5]uint8{4, 4, 4}
	case code&6 == 6 && top == 0:
		return [5]uint8{4, 4, code >> 3 & 3}
	case code&6 == 6:
		c, top = code&0b11001|(3-top)<<1, 4
	}
	if c&7 == 5 {
		return [5]uint8{c >> 3, 4, top}
	}
	return [5]uint8{c & 7, c >> 3, top}
}

// read fills values from a sequence, which has only zeros after its end.
func (r Range) read(values []uint8, in bits128.Bits) {
	n, p := ranges[r].bits&15, packings()[ranges[r].base]
	if p == nil {
		for i := range values {
			values[i] = uint8(in.Take(n))
		}
		return
	}
	for len(values) > 0 {
		group := values[:min(len(values), len(p.pieces))]
		stored, code, length := in.Take(len(p.pieces)*n+p.bits), uint64(0), 0
		for i, piece := range p.pieces[:len(group)] {
			group[i], stored = uint8(stored&(1<<n-1)), stored>>n
			code, length, stored = code|stored&(1<<(piece&3)-1)<<(length&7), length+piece, stored>>(piece&3)
		}
		for i, digit := range p.digits[uint8(code)][:len(group)] {
			group[i] |= digit << n
		}
		values = values[len(group):]
	}
}

// write is the inverse of read.
func (r Range) write(out *bits128.Writer, values []uint8) {
	n, p := ranges[r].bits&15, packings()[ranges[r].base]
	if p == nil {
		for _, value := range values {
			out.Put(uint64(value), n)
		}
		return
	}
	for len(values) > 0 {
		group := values[:min(len(values), len(p.pieces))]
		stored, code, length := uint64(0), uint64(p.packed[p.spell(group, n)]), 0
		for i, piece := range p.pieces[:len(group)] {
			stored |= (uint64(group[i])&(1<<n-1) | code&(1<<(piece&3)-1)<<n) << (length & 63)
			code, length = code>>(piece&3), length+n+piece
		}
		out.Put(stored, length)
		values = values[len(group):]
	}
}
