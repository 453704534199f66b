package vp8l

// A predictor guesses each pixel from its neighbours, so that only the
// residual, the guess's error in each channel, is stored.
type predictor uint8

// The format's fourteen predictors. Those up to 10 are averages.
const (
	predictBlack        predictor = 0 // which leaves the colours as they are
	predictLeft         predictor = 1
	predictTop          predictor = 2
	predictNearer       predictor = 11
	predictGradient     predictor = 12
	predictHalfGradient predictor = 13
	predictorCount                = 14

	opaqueBlack = 0xff000000
)

type neighbour uint8

const (
	left neighbour = iota
	topLeft
	top
	topRight
)

// averaged[p] is {a, b, c, d} where predictor p is mean(mean(a, b), mean(c, d)).
var averaged = [...][4]neighbour{
	1:  {left, left, left, left},
	2:  {top, top, top, top},
	3:  {topRight, topRight, topRight, topRight},
	4:  {topLeft, topLeft, topLeft, topLeft},
	5:  {left, topRight, top, top},
	6:  {left, left, topLeft, topLeft},
	7:  {left, left, top, top},
	8:  {topLeft, topLeft, top, top},
	9:  {top, top, topRight, topRight},
	10: {left, topLeft, top, topRight},
}

// subtract fills residuals for the pixels from pix[at] on, which must have a
// row of the given width, and one pixel more, before them.
func (p predictor) subtract(residuals, pix []uint32, at, width int) {
	from := [...][]uint32{left: pix[at-1:], topLeft: pix[at-width-1:], top: pix[at-width:], topRight: pix[at-width+1:]}
	pix = pix[at:][:len(residuals)]
	switch p {
	case predictBlack:
		for i, argb := range pix {
			residuals[i] = argb - opaqueBlack
		}
	case predictNearer:
		subtractNearer(residuals, pix, from[left], from[top], from[topLeft])
	case predictGradient:
		subtractGradient(residuals, pix, from[left], from[top], from[topLeft])
	case predictHalfGradient:
		subtractHalfGradient(residuals, pix, from[left], from[top], from[topLeft])
	default:
		n := averaged[p]
		subtractMean(residuals, pix, from[n[0]], from[n[1]], from[n[2]], from[n[3]])
	}
}

// minus subtracts each channel alone.
func minus(a, b uint32) uint32 {
	const high = 0x80808080
	return ((a | high) - (b &^ high)) ^ (a^^b)&high
}

// mean averages each channel alone, rounding down.
func mean(a, b uint32) uint32 { return a&b + (a^b)&0xfefefefe>>1 }

func subtractMeanPortable(residuals, pix, a, b, c, d []uint32) {
	for i := range residuals {
		residuals[i] = minus(pix[i], mean(mean(a[i], b[i]), mean(c[i], d[i])))
	}
}

// subtractNearerPortable follows an edge: it predicts the left pixel where the
// row above changes less than the column to the left, and else the top one.
func subtractNearerPortable(residuals, pix, left, top, topLeft []uint32) {
	for i := range residuals {
		guess := top[i]
		if apart(top[i], topLeft[i]) < apart(left[i], topLeft[i]) {
			guess = left[i]
		}
		residuals[i] = minus(pix[i], guess)
	}
}

func apart(a, b uint32) (sum int32) {
	for ; a != b; a, b = a>>8, b>>8 {
		d := int32(a&0xff) - int32(b&0xff)
		sum += max(d, -d)
	}
	return sum
}

func subtractGradientPortable(residuals, pix, left, top, topLeft []uint32) {
	for i := range residuals {
		residuals[i] = minus(pix[i], clampLanes(spread(left[i])+spread(top[i])+256*eachLane-spread(topLeft[i])))
	}
}

func subtractHalfGradientPortable(residuals, pix, left, top, topLeft []uint32) {
	for i := range residuals {
		middle := spread(mean(left[i], top[i]))
		slope := middle + 256*eachLane - spread(topLeft[i])
		slope += ^slope >> 8 & eachLane // so that halving rounds towards zero
		residuals[i] = minus(pix[i], clampLanes(middle+slope>>1&(0xff*eachLane)+128*eachLane))
	}
}

// eachLane has a 1 in each 16-bit lane of a spread pixel.
const eachLane = 0x0001_0001_0001_0001

// spread gives each channel 16 bits, which leaves room for sums.
func spread(argb uint32) uint64 { return (uint64(argb) | uint64(argb)<<24) & (0xff * eachLane) }

// clampLanes takes 256 from each lane, clamps it to a byte, and undoes spread.
func clampLanes(lanes uint64) uint32 {
	within, over := lanes>>8&eachLane, lanes>>9&eachLane
	lanes = lanes&(0xff*within) | 0xff*over
	return uint32(lanes | lanes>>24)
}

// A channel's residual is expected to cost smallCost[min(size, 15)] +
// largeCost[min(size/8, 15)] eighths of a bit: in step with its size at first,
// and then with its logarithm. A vector instruction can look up tables this short.
var (
	smallCost = [16]uint8{0, 9, 16, 21, 26, 30, 33, 36, 39, 42, 44, 46, 48, 50, 52, 53}
	largeCost = [16]uint8{0, 0, 5, 13, 19, 23, 26, 29, 31, 33, 34, 35, 36, 37, 38, 39}

	residualCost = func() (costs [256]uint8) {
		for r := range costs {
			size := min(r, 256-r)
			costs[r] = smallCost[min(size, 15)] + largeCost[min(size/8, 15)]
		}
		return costs
	}()
)

const (
	costBit = 8
	// costRun is how many pixels share one sum of costs: a row of a predictor's tile.
	costRun = predictorTileSide
)

// addCostsPortable adds the expected cost of each run of residuals to sums.
func addCostsPortable(sums, residuals []uint32) {
	for i, r := range residuals {
		sums[i/costRun] += uint32(residualCost[r&0xff]) + uint32(residualCost[r>>8&0xff]) +
			uint32(residualCost[r>>16&0xff]) + uint32(residualCost[r>>24])
	}
}
