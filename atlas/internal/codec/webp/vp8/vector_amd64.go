//go:build !purego

package vp8

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

// The assembly reads these.
//
//nolint:unused // the linter cannot see that
var (
	// cosines[k] is the k-th wave of the DCT.
	cosines = [4][4]int16{{even, even, even, even}, {large, small, -small, -large}, {even, -even, -even, even}, {small, -large, large, -small}}

	// zigzagShuffles put sixteen words in zigzag order. A shuffle cannot leave its
	// half of a register, so the second is for the register with its halves swapped.
	zigzagShuffles = func() (shuffles [2][16][2]uint8) {
		const zero = 0x80
		for to, from := range zigzag {
			crosses := to/8 ^ int(from)/8
			shuffles[crosses][to] = [2]uint8{from % 8 * 2, from%8*2 + 1}
			shuffles[1-crosses][to] = [2]uint8{zero, zero}
		}
		return shuffles
	}()
)

// Each of these does the work of its portable twin, and jumps to that twin on
// a CPU without AVX2. A block is too little work to bear a second call.

//go:noescape
func forwardDCT(out *coefficients, target, guess *block)

//go:noescape
func inverseDCT(out, guess *block, in *coefficients)

//go:noescape
func distortions(sums []int32, got []block, want, weights *block)

//go:noescape
func quantize(values *[16]int16, rounded, exact *coefficients, q *quantizer) (nonzero uint32)

//go:noescape
func guessSlopes(guesses *[len(slopes)]block, low, high uint64)

//go:noescape
func guessTrueMotion(guess *block, above, left, corner uint32)
