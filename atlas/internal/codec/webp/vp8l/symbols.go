package vp8l

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// A pixel is stored in one of three ways: as a literal, which is a symbol for
// each channel; as a slot in a cache of recent colours; or within a copy of
// earlier pixels, which is a length and a distance. The format draws these
// from five alphabets. Here they are numbered as one, so that one table can
// count, price or encode them all.
const (
	greenBase    = 0 // the first alphabet: green, lengths and cache slots
	lengthBase   = greenBase + 256
	cacheBase    = lengthBase + 24
	redBase      = cacheBase + 1<<mostCacheBits
	blueBase     = redBase + 256
	alphaBase    = blueBase + 256
	distanceBase = alphaBase + 256
	// Symbols from blank on fill up a token. They cost nothing and are not written.
	blank       = distanceBase + 40
	symbolCount = blank + 4

	mostCacheBits = 11
)

// A token is the symbols of one literal, cache slot or copy, in the order of
// writing. Having four of them always spares the loops over tokens a branch.
type token [4]uint16

func literalToken(argb uint32) token {
	return token{greenBase + uint16(argb>>8&0xff), redBase + uint16(argb>>16&0xff), blueBase + uint16(argb&0xff), alphaBase + uint16(argb>>24)}
}

func (t token) isCopy() bool { return t[0]-lengthBase < cacheBase-lengthBase }

// cacheSlot is the format's hash of a colour.
func cacheSlot(argb uint32, cacheBits uint) uint32 {
	return uint32(uint64(argb*0x1e35a7bd)<<(cacheBits&15)>>32) % (1 << mostCacheBits)
}

// An alphabet is the symbols that share a prefix code.
type alphabet struct{ from, to int }

func alphabets(cacheBits uint) [5]alphabet {
	slots := 1 << cacheBits &^ 1 // no bits means no cache
	return [5]alphabet{{greenBase, cacheBase + slots}, {redBase, blueBase}, {blueBase, alphaBase}, {alphaBase, distanceBase}, {distanceBase, blank}}
}

// splitNumber gives the symbol for a length or a distance code, which tells
// its magnitude, and the number of plain bits that then tell the rest of n-1.
func splitNumber(n uint32) (symbol uint16, extraBits uint) {
	if n <= 4 {
		return uint16(n - 1), 0
	}
	extraBits = uint(bits.Len32(n-1)) - 2
	return uint16(2*extraBits + uint(n-1)>>extraBits), extraBits
}

// A histogram counts symbols.
type histogram [symbolCount]uint32

func (h *histogram) add(tokens []token) {
	for _, t := range tokens {
		h[t[0]]++
		h[t[1]]++
		h[t[2]]++
		h[t[3]]++
	}
}

func (h *histogram) merge(other *histogram) {
	for i := range h {
		h[i] += other[i]
	}
}

// cost estimates what the symbols and their prefix codes take, in the unit of
// package entropy.
func (h *histogram) cost() (cost int64) {
	const tableEntry = 3 * entropy.Bit
	timesLog := func(n uint32) int64 { return int64(n) * int64(entropy.Log2(max(n, 1))) }
	for _, a := range alphabets(mostCacheBits) {
		var total, most uint32
		for _, n := range h[a.from:a.to] {
			if n > 0 {
				total, most = total+n, max(most, n)
				cost += tableEntry - timesLog(n)
			}
		}
		cost += timesLog(total)
		if rest := total - most; rest > 0 && rest < most {
			// A prefix code spends a whole bit on telling the commonest symbol from the rest.
			cost += int64(total)*entropy.Bit - (timesLog(total) - timesLog(most) - timesLog(rest))
		}
	}
	return cost
}
