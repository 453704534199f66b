package vp8

import "math"

// mostIndex is the index of the coarsest quantiser.
const mostIndex = 127

// zigzag[i] is the coefficient that is stored i-th.
var zigzag = [16]uint8{0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15}

// A quantizer turns one kind of block's coefficients into levels. Its arrays
// are in the order in which those are stored, and a DC that is not comes last.
type quantizer struct {
	// A level is (size + rounding) × reciprocal >> 16, and stands for level × step.
	steps, rounding, reciprocals [16]int16
	// places are those of context 0.
	places [16]symbol
	kind   blockKind
}

func newQuantizer(kind blockKind, dcStep, acStep int16) quantizer {
	// Rounding up only from well past the half is worth more in bits than it loses.
	const rounding = 104 // in 256ths
	q := quantizer{kind: kind}
	for i, band := range bands[kind.first():] {
		step := int(acStep)
		if band == 0 {
			step = int(dcStep)
		}
		q.steps[i], q.rounding[i], q.reciprocals[i] = int16(step), int16(step*rounding>>8), int16((1<<16+step-1)/step)
		q.places[i] = placeOf(kind, int(band), 0)
	}
	return q
}

// levels are a block's quantised coefficients, as they are stored. Those from
// count on are left out, and may be anything.
type levels struct {
	values  [16]int16
	symbols [16]symbol
	count   int
}

// A trade is the rate of exchange between distortion and bits. A choice's
// cost is its distortion plus its rate times this, over 16.
type trade int64

func (t trade) of(rate int32) int64 { return int64(rate) * int64(t) >> 4 }

// code sets l and rounded for the exact coefficients, and returns l's rate. It
// ends the block early where the last levels cost more than they mend. Worth
// is what a squared error of 1 in a coefficient adds to the distortion.
func (q *quantizer) code(l *levels, rounded, exact *coefficients, rates *tokenRates, context uint8, worth int32, t trade) int32 {
	return quantize(l, rounded, exact, q, rates, symbol(context), float32(worth), float32(t)/16)
}

// quantizePortable is [quantizer.code], with the cost of a rate of 1 for the trade.
func quantizePortable(l *levels, rounded, exact *coefficients, q *quantizer, rates *tokenRates, context symbol, worth, price float32) int32 {
	at := func(n int) uint8 { return zigzag[(n+q.kind.first())%16] % 16 }
	var sizes [16]int32
	count := 0
	for n := range sizes {
		c := int32(exact[at(n)])
		sizes[n] = (max(c, -c) + int32(q.rounding[n])) * int32(q.reciprocals[n]) >> 16
		if sizes[n] != 0 {
			count = n + 1
		}
	}
	// The conversions keep a CPU from fusing the products with the subtraction.
	costOf := func(rate, mended int32) float32 { return float32(float32(rate)*price) - float32(float32(mended)*worth) }
	bestRate := int32(rates.bySymbol[endSymbol|(q.places[0]+context)])
	least := costOf(bestRate, 0)
	var rate, mended int32
	l.count = 0
	for n, size := range sizes[:count] {
		c, amount := int32(exact[at(n)]), size*int32(q.steps[n])
		l.values[n], l.symbols[n] = int16(size*(c>>31|1)), symbol(min(size, largeSize))<<placeBits|(q.places[n]+context)
		rate, mended = rate+int32(rates.bySymbol[l.symbols[n]]), mended+amount*(2*max(c, -c)-amount)
		context = symbol(min(size, 2))
		if size == 0 {
			continue // a block cannot end on a 0
		}
		ended := rate + int32(rates.endAfter[q.kind][context-1][n])
		if cost := costOf(ended, mended); cost < least {
			least, bestRate, l.count = cost, ended, n+1
		}
	}
	*rounded = coefficients{}
	for n, level := range l.values[:l.count] {
		rounded[at(n)] = level * q.steps[n]
	}
	return min(bestRate, math.MaxUint16)
}
