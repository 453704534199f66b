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

	// orders has, for each kind of block, the shuffle of its coefficients into
	// the order in which they are stored, and then the shuffle back. One
	// instruction cannot move a word out of its half of a register, so a shuffle
	// has a second part, for the register with its halves swapped.
	orders = func() (orders [kindCount][2][2][16][2]uint8) {
		move := func(shuffle *[2][16][2]uint8, from, to int) {
			const zero = 0x80
			crosses, low := to/8^from/8, uint8(from%8*2)
			shuffle[crosses][to], shuffle[1-crosses][to] = [2]uint8{low, low + 1}, [2]uint8{zero, zero}
		}
		for kind := range kindCount {
			for n := range zigzag {
				i := int(zigzag[(n+kind.first())%16])
				move(&orders[kind][0], i, n)
				move(&orders[kind][1], n, i)
			}
		}
		return orders
	}()

	positions = [16]int16{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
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
func quantize(l *levels, rounded, exact *coefficients, q *quantizer, rates *tokenRates, context symbol, worth, price float32) int32

//go:noescape
func guessSlopes(guesses *[len(slopes)]block, low, high uint64)

//go:noescape
func guessTrueMotion(guess *block, above, left, corner uint32)

//go:noescape
func relax(target, samples, guess, weights *block, gain int)
