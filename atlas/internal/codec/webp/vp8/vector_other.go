//go:build !amd64 || purego

package vp8

func forwardDCT(out *coefficients, target, guess *block) { forwardDCTPortable(out, target, guess) }
func inverseDCT(out, guess *block, in *coefficients)     { inverseDCTPortable(out, guess, in) }

func distortions(sums []int32, got []block, want, weights *block) {
	distortionsPortable(sums, got, want, weights)
}

func quantize(values *[16]int16, rounded, exact *coefficients, q *quantizer) uint32 {
	return quantizePortable(values, rounded, exact, q)
}

func guessSlopes(guesses *[len(slopes)]block, low, high uint64) {
	guessSlopesPortable(guesses, low, high)
}

func guessTrueMotion(guess *block, above, left, corner uint32) {
	guessTrueMotionPortable(guess, above, left, corner)
}

var (
	alphaWeights  = alphaWeightsPortable
	spreadWeights = spreadWeightsPortable
	toLuma        = toLumaPortable
	sharpenRow    = sharpenRowPortable
)
