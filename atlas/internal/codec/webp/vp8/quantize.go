package vp8

import "math/bits"

// mostIndex is the index of the coarsest quantiser.
const mostIndex = 127

// zigzag[i] is the coefficient that is stored i-th.
var zigzag = [16]uint8{0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15}

// A quantizer turns one kind of block's coefficients into levels. The
// assembly knows the order of its first three fields.
type quantizer struct {
	// A level is (size + rounding) × reciprocal >> 16, and stands for level × step.
	steps, rounding, reciprocals [16]int16
	kind                         blockKind
}

func newQuantizer(kind blockKind, dcStep, acStep int16) quantizer {
	// Rounding up only from a little past the half is worth more in bits than it loses.
	const rounding = 116 // in 256ths
	q := quantizer{kind: kind}
	for i := kind.first(); i < 16; i++ {
		step := int(acStep)
		if i == 0 {
			step = int(dcStep)
		}
		q.steps[i], q.rounding[i], q.reciprocals[i] = int16(step), int16(step*rounding>>8), int16((1<<16+step-1)/step)
	}
	return q
}

// quantizePortable sets the levels, in zigzag order, and the coefficients that
// they stand for. It returns two bits for each level, set if it is not 0.
func quantizePortable(values *[16]int16, rounded, exact *coefficients, q *quantizer) (nonzero uint32) {
	for n, i := range zigzag {
		c := int32(exact[i%16])
		level := int16((max(c, -c) + int32(q.rounding[i%16])) * int32(q.reciprocals[i%16]) >> 16)
		nonzero |= 3 * bit(level != 0) << (2 * n)
		if c < 0 {
			level = -level
		}
		values[n], rounded[i%16] = level, level*q.steps[i%16]
	}
	return nonzero
}

// A trade is the rate of exchange between distortion and bits. A choice's
// cost is its distortion plus its rate times this, over 16.
type trade int64

func (t trade) of(rate int32) int64 { return int64(rate) * int64(t) >> 4 }

// code sets l and rounded for the exact coefficients, and returns l's rate. It
// ends the block early where the last levels cost more than they mend. Worth
// is what a squared error of 1 in a coefficient adds to the distortion.
func (q *quantizer) code(l *levels, rounded, exact *coefficients, all *tokenRates, context uint8, worth int32, t trade) int32 {
	rates, first := &all[q.kind], q.kind.first()
	count := bits.Len32(quantize(&l.values, rounded, exact, q)) / 2
	// Each way to end is one number, so that the least is found without a
	// branch: its cost, above its rate, above its count of levels.
	const rateShift, costShift = 5, 25
	const never = 1 << 36 // a block cannot end on a 0
	ending := func(cost int64, rate int32, count int) int64 {
		return cost<<costShift | int64(rate)<<rateShift | int64(count)
	}
	empty := int32(rates[first][context%4][endToken])
	best := ending(t.of(empty), empty, 0)
	var rate int32
	var mended int64
	for i := first; i < count; i++ {
		s, at := &sizes[sizeOf(l.values[i&15])], zigzag[i&15]%16
		rate += int32(rates[i&15][context%4][s.token%16]) + int32(s.rate)
		context = s.context
		mended += int64(rounded[at]) * (2*int64(exact[at]) - int64(rounded[at]))
		ended := rate + int32(rates[i&15+1][context%4][endToken])
		best = min(best, ending(t.of(ended)-mended*int64(worth)+int64(bit(context == 0))*never, ended, i+1))
	}
	l.count = int(best & (1<<rateShift - 1))
	for _, at := range zigzag[l.count:count] {
		rounded[at%16] = 0
	}
	return int32(best & (1<<costShift - 1) >> rateShift)
}
