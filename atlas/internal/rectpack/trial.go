package rectpack

import "math/rand/v2"

// A trial is one attempt to fill a box with the items of a catalogue.
type trial interface {
	// run returns the best page found, and the steps that it took.
	run(p *packer, c *catalogue) (page, int)
}

const roundTrials = 4 // that run side by side, whatever the number of cores

// newRandom always starts the same sequence.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// race runs trials on all cores. It returns the best of their pages and the
// given one, how many placed everything, and the steps they took.
func (p *packer) race(c *catalogue, trials []trial, best page) (_ page, wins, steps int) {
	pages, spent := make([]page, len(trials)), make([]int, len(trials))
	p.each(len(trials), func(i int) { pages[i], spent[i] = trials[i].run(p, c) })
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
