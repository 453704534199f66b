//go:build !purego

package vp8

// vectorPart is how many of so many samples, from the first, the assembly takes.
func vectorPart(samples int) int {
	if !hasAVX2 {
		return 0
	}
	return samples &^ 15
}

func alphaWeights(weights, row []uint8) {
	n := vectorPart(len(row) / 4)
	if n > 0 {
		mixChannelsAVX2(n, &weights[0], &row[0], &[4]int16{3: 1 << 14}, 1<<14)
	}
	alphaWeightsPortable(weights[n:], row[4*n:])
}

func toLuma(luma, row []uint8) {
	n := vectorPart(len(row) / 4)
	if n > 0 {
		mixChannelsAVX2(n, &luma[0], &row[0], &[4]int16{lumaOfRed, lumaOfGreen, lumaOfBlue}, lumaOfBlack)
	}
	toLumaPortable(luma[n:], row[4*n:])
}

func spreadWeights(out []uint8, rows threeRows) {
	n := vectorPart(len(out))
	if n > 0 {
		spreadWeightsAVX2(n, &out[0], &rows)
	}
	spreadWeightsPortable(out[n:], rows.from(n))
}

func sharpenRow(out []uint8, samples, weights threeRows) {
	n := vectorPart(len(out))
	if n > 0 {
		sharpenRowAVX2(n, &out[0], &samples, &weights)
	}
	sharpenRowPortable(out[n:], samples.from(n), weights.from(n))
}

// mixChannelsAVX2 sets out to each pixel's channels times the factors, plus
// the base, over 2^15. In each of these, n is a multiple of 16.
//
//go:noescape
func mixChannelsAVX2(n int, out, row *uint8, factors *[4]int16, base int)

//go:noescape
func spreadWeightsAVX2(n int, out *uint8, rows *threeRows)

//go:noescape
func sharpenRowAVX2(n int, out *uint8, samples, weights *threeRows)
