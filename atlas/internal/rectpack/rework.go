package rectpack

import (
	"image"
	"math/rand/v2"
	"slices"
)

// polish reworks finished pages, with a share of the steps of [Best].
func (p *packer) polish(pages []page, ids []int) {
	if p.PowerOfTwo || p.Square {
		return
	}
	best := *p
	best.Effort = Best
	share := best.budget(ids) / 4 / max(1, len(pages))
	p.each(len(pages), func(i int) { pages[i] = p.rework(pages[i], share) })
}

// rework lowers a page by packing its top again, on the rows that stay below.
//
// Most of a page's waste lies at the top, where the search ran out of choice.
// Trying again only there is several times cheaper than starting afresh. Each
// stage takes fewer rows than the last, and can afford more trials.
func (p *packer) rework(pg page, budget int) page {
	// Steps are shared by the root of the rows, so small stages are searched more deeply.
	weight := func(rows int) int { return sqrt(64 * rows) }
	var stages []int
	total := 0
	for rows := len(pg.rows) * 5 / 8; rows >= 12; rows = rows * 5 / 8 {
		stages, total = append(stages, rows), total+weight(rows)
	}
	pg.rows = slices.Clone(pg.rows)
	slices.SortFunc(pg.rows, lowestTopFirst)
	random := newRandom()
	for _, rows := range stages {
		share := budget * weight(rows) / total
		if share >= roundTrials*rows/2 && pg.area < area(pg.size) && p.ctx.Err() == nil {
			pg = p.reworkTop(pg, rows, share, random)
		}
	}
	return pg
}

// reworkTop is one stage, for at least so many rows. The page's rows are in an
// order that suits [newBase], and remain so.
func (p *packer) reworkTop(pg page, rows, budget int, random *rand.Rand) page {
	// A row that stayed near the top would stop the page from getting lower.
	kept := slices.IndexFunc(pg.rows, func(r row) bool { return r.Max.Y >= pg.size.Y-pg.size.Y/200-1 })
	kept = max(0, min(kept, len(pg.rows)-rows))
	b := newBase(pg.rows[:kept], pg.size.X)
	top := page{size: pg.size, rows: pg.rows[kept:], area: pg.area - b.area}
	top.dueArea = top.area
	c := p.catalogue(top.ids(), nil)
	lower, round := top, roundTrials*len(top.rows)
	beam := max(1, min(budget/(4*round), maxBeam))
	floor := max(b.size.Y+1, (b.buried+c.area-1)/pg.size.X+1)
	for spent := 0; spent+round*beam/2 <= budget && lower.size.Y > floor && p.ctx.Err() == nil; {
		trials := make([]trial, roundTrials)
		for i := range trials {
			height := lower.size.Y - 1 - random.IntN((lower.size.Y-floor)/4+1)
			t := variedBeam(random, image.Pt(pg.size.X, height), beam)
			t.base, t.allOrNothing = b, true
			trials[i] = t
		}
		var steps int
		lower, _, steps = p.race(c, trials, lower)
		spent += steps + round/8 + 16 // setting up counts too
	}
	if lower.size == pg.size {
		return pg
	}
	slices.SortFunc(lower.rows, lowestTopFirst)
	lower = b.under(lower)
	lower.dueArea = lower.area
	return lower
}
