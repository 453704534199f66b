package vp8

import (
	"math"
	"slices"
)

// A trial is one way to code some of a macroblock's blocks.
type trial struct {
	cost    int64
	modes   [16]mode
	decoded [dcBlock]block
	levels  [blockCount]levels
}

// A coder chooses how to code each macroblock, by cost: the distortion that a
// choice leaves, plus the price of its bits.
type coder struct {
	site
	tuning *tuning
	effort
	rates tokenRates
	// thrift multiplies the price of the bits that modes take.
	thrift  int32
	decoded [3]plane

	guesses [dcBlock][wholeModeCount]block
	trials  [2]trial
	ranked  [wholeModeCount]mode
}

// An effort is how many of the modes that guess best are tried in full.
type effort struct {
	wholeModes, blockModes int
	// outlineModes is blockModes on an outline, where few pixels tell modes apart.
	outlineModes int
}

// choose codes the site, and returns the trial that holds all of its blocks.
func (c *coder) choose(m *macroblock) *trial {
	c.guessPlane(c.guesses[:firstChroma], &c.decoded[0], 4)
	c.guessPlane(c.guesses[firstChroma:], &c.decoded[1], 2)
	c.guessPlane(c.guesses[firstChroma+4:], &c.decoded[2], 2)
	lumaMissed, chromaMissed := c.missedBy(0, firstChroma), c.missedBy(firstChroma, dcBlock)
	art := character{
		lumaError: slices.Min(lumaMissed[:]) / int64(64*c.worth), chromaError: slices.Min(chromaMissed[:]) / int64(32*c.worth),
		weight: c.typical, outline: 20*int(c.worth) < c.typical*c.typical,
	}
	m.segment, c.trades = c.tuning.classify(art)
	c.segment, c.outline = &c.tuning[m.segment], art.outline

	best, spare := c.chooseLuma(m, lumaMissed, art.lumaError)
	best.cost = math.MaxInt64
	for _, whole := range c.rankWhole(chromaMissed, &chromaModePaths, chromaModeOdds, c.chromaTrade) {
		c.tryChroma(spare, whole)
		if spare.cost < best.cost {
			best.cost, m.chromaMode = spare.cost, whole
			copy(best.decoded[firstChroma:], spare.decoded[firstChroma:])
			copy(best.levels[firstChroma:dcBlock], spare.levels[firstChroma:])
		}
	}
	for b := range best.levels {
		m.coded |= bit(best.levels[b].count > 0) << b
	}
	return best
}

func (c *coder) chooseLuma(m *macroblock, missed [wholeModeCount]int64, leastError int64) (best, spare *trial) {
	best, spare = &c.trials[0], &c.trials[1]
	best.cost = math.MaxInt64
	// A whole guess that is off by more than half a step hardly ever wins,
	// unless modes are dear or the blocks cannot look up either.
	step := int64(acSteps[c.segment.index])
	if 4*leastError <= step*step || c.thrift > 1 || c.blind {
		for _, whole := range c.rankWhole(missed, &lumaModePaths, lumaModeOdds, c.lumaTrade) {
			c.tryWholeLuma(spare, whole)
			if spare.cost < best.cost {
				best, spare = spare, best
			}
		}
	}
	m.byBlocks = c.tryBlocks(spare, best.cost)
	if m.byBlocks {
		best, spare = spare, best
	}
	m.modes = best.modes
	return best, spare
}

// ranking packs each mode under its cost, so that the least is the best.
type ranking [blockModeCount]int64

const ruledOut = math.MaxInt64

func (r *ranking) set(m mode, cost int64) { r[m] = cost<<4 | int64(m) }

// take removes the best mode that is left, if there is one.
func (r *ranking) take() (m mode, cost int64, ok bool) {
	least := min(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9])
	if least == ruledOut {
		return 0, 0, false
	}
	r[least&15] = ruledOut
	return mode(least & 15), least >> 4, true
}

// missedBy returns the distortion of each whole guess at the given blocks.
func (c *coder) missedBy(from, to int) (totals [wholeModeCount]int64) {
	for b := from; b < to; b++ {
		if w := c.weightsOf(b); w.worth > 0 {
			var sums [wholeModeCount]int32
			distortions(sums[:], c.guesses[b][:], &c.samples[b], &w.each)
			for m, sum := range sums {
				totals[m] += int64(sum)
			}
		}
	}
	if c.blind {
		// The other guesses are made of samples that the decoder will not have.
		h := totals[horizontal]
		return [...]int64{h, h, h, h}
	}
	return totals
}

// rankWhole returns the whole modes that are worth trying.
func (c *coder) rankWhole(missed [wholeModeCount]int64, paths *[wholeModeCount]path, odds []uint8, t trade) []mode {
	if c.blind {
		return append(c.ranked[:0], horizontal)
	}
	var r ranking
	for m := range r {
		r[m] = ruledOut
	}
	for m, total := range missed {
		r.set(mode(m), total+t.of(paths[m].rate(odds)*c.thrift))
	}
	for i := range c.wholeModes {
		c.ranked[i], _, _ = r.take()
	}
	return c.ranked[:c.wholeModes]
}

// transform sets out to the frequencies that block b needs beside the guess.
func (c *coder) transform(out *coefficients, b int, guess *block) {
	switch w := c.weightsOf(b); {
	case w.worth == 0:
		*out = coefficients{}
	case w.uneven:
		var target block
		relax(&target, &c.samples[b], guess, &w.each, c.gain)
		forwardDCT(out, &target, guess)
	default:
		forwardDCT(out, &c.samples[b], guess)
	}
}

// decode sets out to what a decoder makes of block b, and returns its distortion.
func (c *coder) decode(out *[1]block, b int, guess *block, rounded *coefficients) int64 {
	var sum [1]int32
	inverseDCT(&out[0], guess, rounded)
	distortions(sum[:], out[:], &c.samples[b], &c.weightsOf(b).each)
	return int64(sum[0])
}

// codeBlock codes block b, with its own DC, and returns the cost.
func (c *coder) codeBlock(decoded *[1]block, l *levels, b int, guess *block, q *quantizer, context uint8, t trade) int64 {
	var exact, rounded coefficients
	c.transform(&exact, b, guess)
	rate := q.code(l, &rounded, &exact, &c.rates, context, c.weightsOf(b).worth, t)
	return c.decode(decoded, b, guess, &rounded) + t.of(rate)
}

func (c *coder) tryChroma(t *trial, m mode) {
	around := c.borders
	t.cost = c.chromaTrade.of(chromaModePaths[m].rate(chromaModeOdds) * c.thrift)
	for b := firstChroma; b < dcBlock; b++ {
		t.cost += c.codeBlock((*[1]block)(t.decoded[b:]), &t.levels[b], b, &c.guesses[b][m], &c.segment.quantizers[chroma], around.context(b), c.chromaTrade)
		around.setCoded(b, t.levels[b].count > 0)
	}
}

func (c *coder) tryWholeLuma(t *trial, m mode) {
	var exact [firstChroma]coefficients
	var dcs, rounded coefficients
	var worth, shown, shownDCs int32
	for b := range exact {
		c.transform(&exact[b], b, &c.guesses[b][m])
		dcs[b], t.modes[b] = exact[b][0], m
		worth += c.weights[b].worth
		shown, shownDCs = shown+int32(bit(c.weights[b].worth > 0)), shownDCs+int32(dcs[b])
	}
	for b := range dcs {
		if c.weights[b].worth == 0 {
			dcs[b] = int16(shownDCs / shown) // any value will do, and this one is the cheapest
		}
	}
	around, q := c.borders, &c.segment.quantizers
	dcs = forwardWalsh(&dcs)
	// The transform doubles the scale again, so an error here is worth a quarter.
	rate := q[lumaDC].code(&t.levels[dcBlock], &rounded, &dcs, &c.rates, around.context(dcBlock), (worth+63)/64, c.lumaTrade)
	dcs = inverseWalsh(&rounded)
	t.cost = 0
	for b := range exact {
		rate += q[lumaAC].code(&t.levels[b], &rounded, &exact[b], &c.rates, around.context(b), c.weights[b].worth, c.lumaTrade)
		around.setCoded(b, t.levels[b].count > 0)
		rounded[0] = dcs[b]
		t.cost += c.decode((*[1]block)(t.decoded[b:]), b, &c.guesses[b][m], &rounded)
	}
	t.cost += c.lumaTrade.of(rate + lumaModePaths[m].rate(lumaModeOdds)*c.thrift)
}
