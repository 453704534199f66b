package deflate

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

const (
	window        = 32 << 10
	shortestMatch = 3
	longestMatch  = 258

	// One alphabet has the literals, the end of a block, and the lengths.
	endOfBlock      = 256
	mainSymbols     = 286
	distanceSymbols = 30
)

// A token is a length in its high half and a distance in its low one, or the
// length 1 and a literal.
type token uint32

func newToken(length, distance int) token { return token(length<<16 | distance) }

func (t token) length() int   { return int(t >> 16) }
func (t token) distance() int { return int(t & 0xffff) }

// lengthSymbol returns the symbol of a match's length, and how many of the low
// bits of length−3 follow it.
func lengthSymbol(length int) (symbol int, extraBits uint) {
	if length == longestMatch {
		return mainSymbols - 1, 0
	}
	n := uint(length - shortestMatch)
	extraBits = uint(bits.Len(n|4) - 3)
	return endOfBlock + 1 + int(4*extraBits+n>>extraBits), extraBits
}

// distanceSymbol returns the symbol of a match's distance, and how many of the
// low bits of distance−1 follow it.
func distanceSymbol(distance int) (symbol int, extraBits uint) {
	n := uint(distance - 1)
	extraBits = uint(bits.Len(n|2) - 2)
	return int(2*extraBits + n>>(extraBits&31)), extraBits
}

// lengthExtraBits returns how many bits follow a symbol of the main alphabet.
func lengthExtraBits(symbol int) uint {
	if symbol >= mainSymbols-1 {
		return 0
	}
	return uint(max(symbol-endOfBlock-5, 0) / 4)
}

func distanceExtraBits(symbol int) uint { return uint(max(symbol/2-1, 0)) }

// A histogram counts the symbols of the main alphabet, and then of the distances.
type histogram [mainSymbols + distanceSymbols]uint32

// guessHistogram stands in for the symbols before there are any.
func guessHistogram(data []byte) (h histogram) {
	const samples = 1024
	for i := 1; i < len(data); i += 1 + len(data)/samples {
		if data[i] != data[i-1] {
			h[data[i]]++
		}
	}
	for i := endOfBlock + 1; i < mainSymbols; i++ {
		h[i] = 128 / uint32(i-endOfBlock)
	}
	return h
}

func (h *histogram) count(tokens []token) {
	for _, t := range tokens {
		if t.length() == 1 {
			h[byte(t)]++
			continue
		}
		length, _ := lengthSymbol(t.length())
		distance, _ := distanceSymbol(t.distance())
		h[length]++
		h[mainSymbols+distance]++
	}
}

func (h *histogram) add(other *histogram) {
	for i, n := range other {
		h[i] += n
	}
}

func (h *histogram) fade() {
	for i, n := range h {
		h[i] = n - n/2
	}
}

// prices are what each step adds to a [path], extra bits included.
type prices struct {
	literal  [256]path
	length   [longestMatch + 1]path
	distance [distanceSymbols]path
}

func (h *histogram) prices() *prices {
	var (
		p               prices
		main, distances = pricer(h[:mainSymbols]), pricer(h[mainSymbols:])
	)
	for b := range p.literal {
		p.literal[b] = newPath(main(b, 0), newToken(1, b))
	}
	for length := shortestMatch; length <= longestMatch; length++ {
		p.length[length] = newPath(main(lengthSymbol(length)), newToken(length, 0))
	}
	for symbol := range p.distance {
		p.distance[symbol] = newPath(distances(symbol, distanceExtraBits(symbol)), 0)
	}
	return &p
}

// pricer returns what a symbol of an alphabet costs, in sixteenths of a bit.
func pricer(counts []uint32) func(symbol int, extraBits uint) int {
	total := uint32(len(counts))
	for _, n := range counts {
		total += 2 * n
	}
	whole := entropy.Log2(total)
	return func(symbol int, extraBits uint) int {
		information := max(whole-entropy.Log2(2*counts[symbol]+1), entropy.Bit)
		return 16*information/entropy.Bit + 16*int(extraBits)
	}
}
