package vp8

import "math"

// tryBlocks gives each block of luma its own mode, and reports whether that
// costs less than the limit.
func (c *coder) tryBlocks(t *trial, limit int64) bool {
	around := c.borders
	t.cost, t.levels[dcBlock].count = c.lumaTrade.of(byBlocksPath.rate(lumaModeOdds)*c.thrift), 0
	tries := c.blockModes
	if c.outline {
		tries = c.outlineModes
	}
	var guesses [blockModeCount]block
	for b := range firstChroma {
		// Each block that is left must at least name a mode and end.
		if t.cost+c.lumaTrade.of(int32(firstChroma-b)*rateBit*c.thrift) >= limit {
			return false
		}
		n, aboveRight := c.neighboursOf(b, t)
		guessBlock(&guesses, n, aboveRight)
		modeRates := &blockModeRates[around.above.modes[b%4]][around.left.modes[b/4]]
		r := c.rankBlock(b, &guesses, modeRates)
		least, first := int64(math.MaxInt64), int64(0)
		for i := range tries {
			m, promise, ok := r.take()
			if i == 0 {
				first = promise
			}
			if !ok || promise > first+first/2 {
				break
			}
			var decoded [1]block
			var l levels
			cost := c.codeBlock(&decoded, &l, b, &guesses[m], &c.segment.quantizers[lumaFull], around.context(b), c.lumaTrade)
			cost += c.lumaTrade.of(modeRates[m] * c.thrift)
			if cost < least {
				least, t.modes[b], t.decoded[b], t.levels[b] = cost, m, decoded[0], l
			}
		}
		t.cost += least
		around.setMode(b, t.modes[b])
		around.setCoded(b, t.levels[b].count > 0)
	}
	return t.cost < limit
}

// neighboursOf returns what is around block b, once the trial has decoded those before it.
func (c *coder) neighboursOf(b int, t *trial) (n neighbours, aboveRight uint32) {
	p := &c.decoded[0]
	x, y := b%4, b/4
	top := p.offset(16*c.x+4*x, 16*c.y-1)
	// The right-hand blocks all look above the next macroblock, as there is nothing nearer yet.
	n.above, aboveRight = p.four(top), p.four(top+4)
	if y > 0 {
		n.above = t.decoded[b-4].lastRow()
		if x < 3 {
			aboveRight = t.decoded[b-3].lastRow()
		}
	}
	switch {
	case x == 0:
		corner := top - 1 + 4*y*p.stride
		n.left, n.corner = p.column(corner+p.stride), uint32(p.samples[corner])
	case y == 0:
		n.left, n.corner = t.decoded[b-1].lastColumn(), uint32(p.samples[top-1])
	default:
		n.left, n.corner = t.decoded[b-1].lastColumn(), uint32(t.decoded[b-5][15])
	}
	return n, aboveRight
}

// rankBlock ranks the guesses by how far off they are before any correction.
func (c *coder) rankBlock(b int, guesses *[blockModeCount]block, modeRates *[blockModeCount]int32) (r ranking) {
	var sums [blockModeCount]int32
	distortions(sums[:], guesses[:], &c.samples[b], &c.weights[b].each)
	t := c.lumaTrade * trade(2*c.thrift) // doubled, since the distortion is yet to be mended
	for m, sum := range sums {
		r.set(mode(m), int64(sum)+t.of(modeRates[m]))
	}
	if c.blind && b < 4 {
		for m := range horizontalUp {
			r[m] = ruledOut
		}
	} else if c.blind && b%4 == 3 {
		r[vertical], r[downLeft], r[verticalLeft] = ruledOut, ruledOut, ruledOut
	}
	return r
}
