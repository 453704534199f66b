package vp8l

import (
	"math/bits"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// A codebook holds the five prefix codes of a group of tiles.
type codebook [symbolCount]entropy.Codeword

// putCodebook makes the best codes for h, and writes their description.
// With care, it also tries codes that are shorter to describe.
func (b *bitString) putCodebook(book *codebook, h *histogram, cacheBits uint, careful bool) {
	for _, a := range alphabets(cacheBits) {
		b.putCode(book[a.from:a.to], h[a.from:a.to], careful)
	}
}

func (b *bitString) putCode(code []entropy.Codeword, counts []uint32, careful bool) {
	used := entropy.SetLengths(code, counts, entropy.LongestCode)
	if len(used) == 0 {
		used = []int{0}
	}
	simple := len(used) <= 2 && slices.Max(used) < 256
	b.putFlag(simple)
	if simple {
		b.putSymbolList(used)
		entropy.AssignBits(code, len(used))
		return
	}
	symbols := len(used)
	if symbols >= 16 && careful {
		plainer := make([]entropy.Codeword, len(code))
		n := len(entropy.SetLengths(plainer, smoothed(counts), entropy.LongestCode))
		if bitsWith(plainer, counts) < bitsWith(code, counts) {
			copy(code, plainer)
			symbols = n
		}
	}
	b.putLengths(code)
	entropy.AssignBits(code, symbols)
}

// smoothed gives each run of counts that differ only as chance would their mean.
// The code for those takes fewer bits to describe, as its lengths come in runs.
func smoothed(counts []uint32) []uint32 {
	const scale, leastRun = 8, 4
	out := make([]uint32, len(counts))
	for from := 0; from < len(counts); {
		n, sum := int64(1), int64(counts[from])
		for _, count := range counts[from+1:] {
			// A count strays from its mean by about the mean's square root.
			if miss := n*int64(count) - sum; miss*miss > 5*n*(sum+n/2) {
				break
			}
			n, sum = n+1, sum+int64(count)
		}
		for i := from; i < from+int(n); i++ {
			out[i] = scale * counts[i]
			if n >= leastRun && scale*sum >= n {
				out[i] = uint32((scale*sum + n - 1) / n)
			}
		}
		from += int(n)
	}
	return out
}

// bitsWith returns what the symbols and the description of their code take.
func bitsWith(code []entropy.Codeword, counts []uint32) int {
	var description bitString
	description.putLengths(code)
	total := 8 * len(description.Padded())
	for symbol, n := range counts {
		total += int(n) * int(code[symbol].Length)
	}
	return total
}

// putSymbolList describes a code of one or two symbols.
func (b *bitString) putSymbolList(symbols []int) {
	slices.Sort(symbols)
	b.putFlag(len(symbols) == 2)
	b.putFlag(symbols[0] > 1)
	if symbols[0] > 1 {
		b.Put(uint32(symbols[0]), 8)
	} else {
		b.Put(uint32(symbols[0]), 1)
	}
	if len(symbols) == 2 {
		b.Put(uint32(symbols[1]), 8)
	}
}

// lengthOrder is the order in which the code of lengths lists its own.
var lengthOrder = [...]uint8{entropy.FewZeros, entropy.ManyZeros, 0, 1, 2, 3, 4, 5, entropy.RepeatLast, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// putLengths describes a code by its lengths, which have a prefix code of their own.
func (b *bitString) putLengths(code []entropy.Codeword) {
	runs := entropy.LengthRuns(code, 8, false)
	all := len(runs)
	// The zeros at the end are left out, by saying how many runs there are.
	for len(runs) > 2 && (runs[len(runs)-1].Symbol == 0 || runs[len(runs)-1].Symbol >= entropy.FewZeros) {
		runs = runs[:len(runs)-1]
	}
	var counts [len(lengthOrder)]uint32
	for _, run := range runs {
		counts[run.Symbol]++
	}
	var lengthCode [len(lengthOrder)]entropy.Codeword
	used := entropy.SetLengths(lengthCode[:], counts[:], entropy.LongestLengthCode)
	listed := len(lengthOrder)
	for listed > 4 && counts[lengthOrder[listed-1]] == 0 {
		listed--
	}
	b.Put(uint32(listed-4), 4)
	for _, symbol := range lengthOrder[:listed] {
		b.Put(uint32(lengthCode[symbol].Length), 3)
	}
	b.putFlag(len(runs) < all)
	if len(runs) < all {
		pairs := uint(max(bits.Len(uint(len(runs)-2))+1, 2) / 2)
		b.Put(uint32(pairs-1), 3)
		b.Put(uint32(len(runs)-2), 2*pairs)
	}
	entropy.AssignBits(lengthCode[:], len(used))
	for _, run := range runs {
		b.PutCodeword(lengthCode[run.Symbol])
		b.Put(uint32(run.Extra), uint(run.ExtraBits))
	}
}
