//go:build !amd64 || purego

package vp8

func forwardDCT(out *coefficients, target, guess *block) { forwardDCTPortable(out, target, guess) }
func inverseDCT(out, guess *block, in *coefficients)     { inverseDCTPortable(out, guess, in) }

func distortions(sums []int32, got []block, want, weights *block) {
	distortionsPortable(sums, got, want, weights)
}

func quantize(l *levels, rounded, exact *coefficients, q *quantizer, rates *tokenRates, context symbol, worth, price float32) int32 {
	return quantizePortable(l, rounded, exact, q, rates, context, worth, price)
}

func guessSlopes(guesses *[len(slopes)]block, low, high uint64) {
	guessSlopesPortable(guesses, low, high)
}

func guessTrueMotion(guess *block, above, left, corner uint32) {
	guessTrueMotionPortable(guess, above, left, corner)
}

func relax(target, samples, guess, weights *block, gain int) {
	relaxPortable(target, samples, guess, weights, gain)
}

var (
	mixChannels   = mixChannelsPortable
	spreadWeights = spreadWeightsPortable
	sharpenRow    = sharpenRowPortable
)
