package rectpack

import (
	"image"
	"math/rand/v2"
)

// A tightener looks for a smaller page for items that one page holds already.
type tightener struct {
	*packer
	c    *catalogue
	z    *sizer
	best page
	pass int // the steps of a beam of one
	aim  int // sixteenths of the waste that each further beam trial removes
}

// tighten returns the smallest page within limit that it finds for the items of
// c, which best holds.
func (p *packer) tighten(c *catalogue, best page, limit image.Point, budget int) page {
	// A few pixels less would not change a page of a fixed shape, and a page of
	// few rows costs little more to pack afresh than its top does.
	if p.PowerOfTwo || p.Square || len(best.rows) < 20 {
		return p.repack(c, best, limit, budget)
	}
	onTop := budget * min(128, len(best.rows)+32) / 256
	best = p.repack(c, best, limit, budget-onTop)
	if best.byRects && len(best.rows) > 1000 { // strips, whose long skyline is slow to search
		return best
	}
	return p.rework(best, onTop)
}

// repack is the part of tighten that starts afresh, in boxes of other shapes. The
// beam search goes first. If that leaves much waste, MaxRects gets a share of the budget.
func (p *packer) repack(c *catalogue, best page, limit image.Point, budget int) page {
	if budget < roundTrials*len(c.lots) || area(best.size) == c.area {
		return best
	}
	t := tightener{p, c, p.sizer(c, limit), best, max(best.pass, len(c.lots)), 4}
	round := roundTrials * t.pass
	for onBeam, onRects := 0, 0; onBeam+onRects < budget && p.ctx.Err() == nil; {
		left := budget - onBeam - onRects
		beam := min(max(1, onBeam/(16*round)), left/round, maxBeam)
		rectsAreDue := (beam == 0 || onBeam >= budget*3/8) && 16*onRects < t.rectsShare()*(onBeam+onRects+1)
		switch {
		case rectsAreDue && onRects == 0:
			onRects += 1 + t.openRects(4*budget)
		case rectsAreDue:
			onRects += t.rectsRound(min(left, max(400, budget/16)), left)
		case beam > 0:
			onBeam += t.beamRound(beam)
		default:
			onBeam = budget // too little is left for a round
		}
	}
	t.everyWidth(budget)
	return t.best
}

// rectsShare returns the sixteenths of the budget that MaxRects deserves: most
// if it is in the lead, and otherwise about one for each percent of waste.
func (t *tightener) rectsShare() int {
	if t.best.byRects {
		return 10
	}
	return min(8, 100*(area(t.best.size)-t.c.area)/t.c.area-1)
}

// beamRound tries boxes of random shapes with more and more of the waste
// removed. The aim follows the rate of success. It returns the steps taken.
func (t *tightener) beamRound(beam int) int {
	var trials []trial
	most := area(t.best.size) - 1
	for waste := most + 1 - t.c.area; len(trials) < roundTrials; {
		waste = waste * (16 - t.aim) / 16
		box, ok := t.z.boxWithin(min(t.c.area+waste, most))
		if !ok {
			box, ok = t.z.boxWithin(most)
		}
		if !ok { // counts as a round, so that MaxRects still gets its turn
			return roundTrials * t.pass * beam
		}
		next := variedBeam(t.z.random, box, beam)
		next.allOrNothing = true
		trials = append(trials, next)
	}
	var wins, steps int
	t.best, wins, steps = t.race(t.c, trials, t.best)
	t.aim = max(1, min(t.aim+wins-1, 6))
	return steps + roundTrials*t.pass/8 + t.best.size.Y/32 + 1 // setting up and finishing count too
}

// openRects runs the plain trials. One pass may cost more than the whole
// budget, as on thousands of strips, but there it also saves most.
func (t *tightener) openRects(patience int) (steps int) {
	var trials []trial
	for _, next := range plainRects {
		if box, ok := t.z.boxFor(next.rule, t.z.random, area(t.best.size)-1); ok {
			trials = append(trials, next.within(box, patience))
		}
	}
	t.best, _, steps = t.race(t.c, trials, t.best)
	return steps
}

// rectsRound spends about budget steps on random trials, and returns how many.
// Each trial gives up after patience steps.
func (t *tightener) rectsRound(budget, patience int) (steps int) {
	chains := make([]trial, roundTrials)
	for i := range chains {
		chains[i] = chain{t, t.z.random.Uint64(), budget / roundTrials, patience}
	}
	t.best, _, steps = t.race(t.c, chains, t.best)
	return steps
}

// A chain is a series of MaxRects trials, which are often too brief to be worth
// a goroutine each.
type chain struct {
	*tightener
	seed             uint64
	budget, patience int
}

func (ch chain) run(p *packer, c *catalogue) (best page, spent int) {
	random := rand.New(rand.NewPCG(ch.seed, 0))
	for best = ch.best; spent <= ch.budget && p.ctx.Err() == nil; spent++ {
		next := variedRects(random)
		box, ok := ch.z.boxFor(next.rule, random, area(best.size)-1)
		if !ok {
			continue
		}
		pg, steps := next.within(box, ch.patience).run(p, c)
		spent += steps
		if pg.beats(best) {
			best = pg
		}
	}
	return best, spent
}
