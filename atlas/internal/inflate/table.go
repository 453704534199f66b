package inflate

import "math/bits"

const (
	longestCode = 15
	mostSymbols = 288
	// So many bits index the first level of each kind of table.
	mainBits, distanceBits, lengthBits = 11, 8, 7
)

// An entry says what some bits of input begin with. Its low byte counts the bits
// of the codeword and the extra bits together, and the next four bits count the
// codeword's alone. Then come the flags, and the base to add the extra bits to.
type entry uint32

// The flags of an entry. One with none is a length or a distance.
const (
	isInvalid entry = 1 << (12 + iota)
	isEnd
	isLink // its base is where the second level for these bits starts
	isLiteral
)

func newEntry(base int, extraBits uint) entry { return entry(base)<<16 | entry(extraBits) }

func (e entry) bits() uint     { return uint(byte(e)) }
func (e entry) codeBits() uint { return uint(e >> 8 & 15) }
func (e entry) base() int      { return int(e >> 16) }

// The meanings of each alphabet's symbols, as entries without a codeword.
var mainMeanings, distanceMeanings = meanings()

func meanings() (main [mostSymbols]entry, distances [32]entry) {
	for b := range 256 {
		main[b] = newEntry(b, 0) | isLiteral
	}
	for i, length := 0, 3; i < 28; i++ {
		extraBits := uint(max(i/4-1, 0))
		main[257+i] = newEntry(length, extraBits)
		length += 1 << extraBits
	}
	main[256], main[285], main[286], main[287] = isEnd, newEntry(258, 0), isInvalid, isInvalid
	for i, distance := 0, 1; i < 30; i++ {
		extraBits := uint(max(i/2-1, 0))
		distances[i] = newEntry(distance, extraBits)
		distance += 1 << extraBits
	}
	distances[30], distances[31] = isInvalid, isInvalid
	return main, distances
}

// A table decodes a prefix code. Codewords that are too long for its first
// level share a second one with at least one other.
type table [1<<mainBits + mostSymbols/2<<(longestCode-mainBits)]entry

func (t *table) lookUp(input uint64, firstBits uint) entry {
	e := t[input&(1<<firstBits-1)]
	if e&isLink != 0 {
		return t[e.base()+int(input%(1<<longestCode)>>firstBits)]
	}
	return e
}

// set makes t decode the code whose codewords have these lengths, and reports
// whether there is such a code. Only one of a single bit, or none, may leave
// some input without a meaning.
func (t *table) set(lengths []byte, meanings []entry, firstBits uint) bool {
	var (
		counts   [longestCode + 1]uint16
		byLength [longestCode + 1][mostSymbols]uint16
	)
	for symbol, length := range lengths {
		if length &= longestCode; length > 0 {
			byLength[length][counts[length]] = uint16(symbol)
			counts[length]++
		}
	}
	const whole = 1 << longestCode
	covered := 0
	for length, n := range counts {
		covered += int(n) * (whole >> length)
	}
	if covered != whole && covered != int(counts[1])*whole/2 || covered > whole {
		return false
	}

	t[0] = isInvalid
	code, size := uint16(0), 1<<firstBits // the code is aligned to the left
	for length := uint(1); length <= longestCode; length++ {
		if length <= firstBits {
			copy(t[1<<(length-1):], t[:1<<(length-1)]) // the next bit is nothing to the shorter codewords
		}
		for _, symbol := range byLength[length][:counts[length]] {
			e, input := meanings[symbol]+entry(length<<8|length), int(bits.Reverse16(code))
			code += 1 << (16 - length)
			if length <= firstBits {
				t[input] = e
				continue
			}
			link := &t[input&(1<<firstBits-1)]
			if *link&isLink == 0 {
				*link = newEntry(size, 0) | isLink
				size += whole >> firstBits
			}
			for ; input < whole; input += 1 << length {
				t[link.base()+input>>firstBits] = e
			}
		}
	}
	return true
}
