package rectpack

import (
	"image"
	"math/rand/v2"
)

const (
	roundTrials = 4 // that run side by side, whatever the number of cores
	maxBeam     = 2048
)

// newRandom always starts the same sequence.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// greedy returns the cheapest trial. It suits a box that is too tall, too.
func greedy(box image.Point) trial {
	return trial{box: box, beam: 1, sweep: lowest, step: 16, greed: 8, rowGreed: 8}
}

// varied returns a trial with random weights: none suit every set of items.
func varied(random *rand.Rand, box image.Point, beam int) trial {
	t := trial{
		box: box, beam: beam,
		sweep: [...]sweep{narrowest, leftmost}[random.IntN(2)],
		step:  3 << random.IntN(3),
		greed: 3 << random.IntN(3),
	}
	t.rowGreed = t.greed * random.IntN(5) / 2
	return t
}

// race runs trials on all cores. It returns the best of their pages and the
// given one, how many placed everything, and the steps they took.
func (p *packer) race(c *catalogue, trials []trial, best page) (_ page, wins, steps int) {
	pages, spent := make([]page, len(trials)), make([]int, len(trials))
	p.each(len(trials), func(i int) { pages[i], spent[i] = p.run(c, trials[i]) })
	for i, pg := range pages {
		steps += spent[i]
		if pg.area == c.area {
			wins++
		}
		if pg.beats(best) {
			best = pg
		}
	}
	return best, wins, steps
}

// anyFit looks for a page within limit that holds all of c. One greedy pass at
// a likely width does it, unless the fit is close.
func (p *packer) anyFit(c *catalogue, limit image.Point, perItem int) (page, bool) {
	t := greedy(image.Pt(p.sizer(c, limit).likelyWidth(), limit.Y))
	t.allOrNothing = true
	pg, _ := p.run(c, t)
	if pg.area < c.area && c.area <= area(limit) {
		pg = p.fill(c, limit, max(perItem, 2*roundTrials))
	}
	return pg, pg.area == c.area
}

// fill puts as much of c in a box as it can, in about perItem steps for each
// item placed.
func (p *packer) fill(c *catalogue, box image.Point, perItem int) page {
	pg, _ := p.run(c, greedy(box))
	return p.refill(c, box, perItem, pg)
}

// refill tries to improve on a filled box.
func (p *packer) refill(c *catalogue, box image.Point, perItem int, best page) page {
	random := newRandom()
	beam := min(max(1, perItem/(2*roundTrials)), maxBeam)
	for left := min(perItem/beam, 4*roundTrials); left > 1 && best.area < min(c.area, area(box)); left -= roundTrials {
		trials := make([]trial, min(left, roundTrials))
		for i := range trials {
			trials[i] = varied(random, box, beam)
		}
		best, _, _ = p.race(c, trials, best)
	}
	return best
}

// tighten looks for a smaller page within limit for the items of c, which best
// holds already. Each round tries boxes of random shapes with more and more of
// the waste removed. The aim follows the rate of success, and the beam widens
// as the budget is spent.
func (p *packer) tighten(c *catalogue, best page, limit image.Point, budget int) page {
	round := roundTrials * max(best.pass, len(c.lots)) // steps, for a beam of one
	if budget < round {
		return best
	}
	z := p.sizer(c, limit)
	aim := 4 // sixteenths of the waste that each further trial removes
	for beam, spent := 1, 0; beam > 0 && beam <= maxBeam && p.ctx.Err() == nil; {
		trials := z.trialsBelow(area(best.size), aim, beam)
		if trials == nil {
			break
		}
		var wins, steps int
		best, wins, steps = p.race(c, trials, best)
		spent += steps + round/8 + best.size.Y/32 + 1 // setting up and finishing count too
		aim = max(1, min(aim+wins-1, 6))
		beam = min(max(beam, spent/(16*round)), (budget-spent)/round)
	}
	return best
}

// trialsBelow returns a round of trials with boxes under the given area, or nil
// if there is no such box.
func (z *sizer) trialsBelow(most, aim, beam int) (trials []trial) {
	for waste := most - z.floor; len(trials) < roundTrials; {
		waste = waste * (16 - aim) / 16
		box, ok := z.boxWithin(min(z.floor+waste, most-1))
		if !ok {
			box, ok = z.boxWithin(most - 1)
		}
		if !ok {
			return nil
		}
		t := varied(z.random, box, beam)
		t.allOrNothing = true
		trials = append(trials, t)
	}
	return trials
}
