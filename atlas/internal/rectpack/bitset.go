package rectpack

import "math/bits"

type bitset []uint64

func (b bitset) flip(i int) { b[i>>6] ^= 1 << (i & 63) }

// first returns the least member, or -1.
func (b bitset) first() int {
	for i, word := range b {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

func (b bitset) has(i int) bool { return i>>6 < len(b) && b[i>>6]>>(i&63)&1 == 1 }

// setSpread makes b the members of from, and each of them less n.
func (b bitset) setSpread(from bitset, n int) {
	copy(b, from)
	var carry uint64
	for i, shift := len(from)-1, uint(n&63); i >= n>>6; i-- {
		b[i-n>>6] |= from[i]>>shift | carry
		carry = from[i] << 1 << (63 - shift)
	}
}
