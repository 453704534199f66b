package rectpack

import "image"

// anyFit looks for a page within limit that holds all of c. One greedy pass at
// a likely width does it, unless the fit is close.
func (p *packer) anyFit(c *catalogue, limit image.Point, perItem int) (page, bool) {
	if c.area > area(limit) {
		return page{}, false
	}
	t := greedy(image.Pt(p.sizer(c, limit).likelyWidth(), limit.Y))
	t.allOrNothing = true
	pg, _ := t.run(p, c)
	if pg.area < c.area {
		pg = p.fill(c, limit, max(perItem, 2*roundTrials))
	}
	if pg.area < c.area {
		pg = p.fitByRects(c, limit, perItem)
	}
	return pg, pg.area == c.area
}

// fitByRects returns a page of all of c within a box, or an empty one.
func (p *packer) fitByRects(c *catalogue, box image.Point, perItem int) page {
	random := newRandom()
	trials := make([]trial, min(max(len(plainRects), perItem/4), 256))
	for i := range trials {
		if i < len(plainRects) {
			trials[i] = plainRects[i].within(box, 64*len(c.lots))
		} else {
			trials[i] = variedRects(random).within(box, 8*len(c.lots))
		}
	}
	pg, _, _ := p.race(c, trials, page{})
	return pg
}

// fill puts as much of c in a box as it can, in about perItem steps for each
// item placed.
func (p *packer) fill(c *catalogue, box image.Point, perItem int) page {
	t := greedy(box)
	// Among thousands of items, a snug fit counts for more than being rid of the
	// large ones early.
	if area(box) > 1000*c.side*c.side && c.area > area(box)*7/8 {
		t.step, t.greed, t.rowGreed = 6, 4, 4
	}
	t.offers = c.offersFor(box)
	pg, _ := t.run(p, c)
	return p.refill(c, box, perItem, pg)
}

// refill tries to improve on a filled box.
func (p *packer) refill(c *catalogue, box image.Point, perItem int, best page) page {
	random := newRandom()
	beam := min(max(1, perItem/(2*roundTrials)), maxBeam)
	for left := min(perItem/beam, 4*roundTrials); left > 1 && best.area < min(c.area, area(box)); left -= roundTrials {
		pages := make([]page, min(left, roundTrials))
		trials := make([]trial, len(pages))
		for i := range trials {
			t := variedBeam(random, box, beam)
			t.offers = c.offersFor(box)
			trials[i] = t
		}
		trials[0] = variedRects(random).within(box, 8*beam*len(c.lots)) // for large items that a skyline strands
		p.each(len(trials), func(i int) { pages[i], _ = trials[i].run(p, c) })
		for _, pg := range pages {
			if c.fillsBetter(pg, best) {
				best = pg
			}
		}
	}
	return best
}

// offersFor returns many if whole groups are due on much of the box. They leave
// less to choose from, and the spare items are there to be used up.
func (c *catalogue) offersFor(box image.Point) offers {
	if c.dueArea > area(box)/4 && c.dueArea < c.area {
		return manyOffers
	}
	return fewOffers
}

// fillsBetter is like [page.beats], for pages that may leave items for later
// ones. Those need small items for their gaps, so of two pages that cover about
// the same area, the one that uses up fewer is better.
func (c *catalogue) fillsBetter(pg, other page) bool {
	if pg.dueArea != other.dueArea || max(pg.area, other.area) == c.area {
		return pg.beats(other)
	}
	merit := func(pg page) int {
		sides := 0
		for _, r := range pg.rows {
			sides += sqrt(area(r.Size()) * len(r.ids))
		}
		return pg.area - sides*c.side/24
	}
	return pg.area > 0 && merit(pg) > merit(other)
}
