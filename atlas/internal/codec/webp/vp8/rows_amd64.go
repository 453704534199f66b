//go:build !purego

package vp8

// vectorPart is how many of so many samples, from the first, the assembly takes.
func vectorPart(samples int) int {
	if !hasAVX2 {
		return 0
	}
	return samples &^ 15
}

func mixChannels(out, row []uint8, m *mix) {
	n := vectorPart(len(row) / 4)
	if n > 0 {
		mixChannelsAVX2(n, &out[0], &row[0], m)
	}
	mixChannelsPortable(out[n:], row[4*n:], m)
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

// In each of these, n is a multiple of 16.

//go:noescape
func mixChannelsAVX2(n int, out, row *uint8, m *mix)

//go:noescape
func spreadWeightsAVX2(n int, out *uint8, rows *threeRows)

//go:noescape
func sharpenRowAVX2(n int, out *uint8, samples, weights *threeRows)
