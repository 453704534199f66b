package rectpack

import (
	"image"
	"math"
)

// fewItems is the most for which it is quick to try every width.
const fewItems = 64

// everyWidth tries MaxRects in each order at every width and every height. On a
// small set one lucky width decides the result, and random boxes may miss it.
// On a somewhat larger set it tries as many as the budget allows.
func (t *tightener) everyWidth(budget int) {
	rows := len(t.best.rows)
	if t.PowerOfTwo || t.Square || t.width != 0 || rows > 2*fewItems || rows*min(rows, fewItems) > budget {
		return
	}
	var trials []trial
	for order := range orders {
		for _, r := range [...]rule{topmost, furthestLeft} {
			trials = append(trials, narrowing{t, rectsTrial{order: order, rule: r, patience: math.MaxInt}, budget / 4})
		}
	}
	t.best, _, _ = t.race(t.c, trials, t.best)
}

// A narrowing runs one trial in ever narrower boxes.
type narrowing struct {
	*tightener
	trial  rectsTrial
	budget int
}

func (n narrowing) run(p *packer, c *catalogue) (best page, spent int) {
	t, orient := n.trial, n.trial.rule.orient
	from, to := n.z.sides(orient, area(n.best.size))
	best, height := n.best, min(orient(n.z.limit).Y, area(n.best.size)/max(1, from))
	for width := to; width >= from && p.ctx.Err() == nil; {
		t.box, t.toBeat = orient(image.Pt(width, height)), area(best.size)
		pg, steps := t.run(p, c)
		spent += steps
		if pg.beats(best) {
			best = pg
		}
		stride := 1
		if c.count > fewItems {
			stride += (width - from) * steps / max(steps, n.budget-spent)
		}
		// Any box that holds what was placed would give the same again.
		width = min(width-stride, orient(pg.size).X-1)
	}
	return best, spent
}
