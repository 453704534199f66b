package rectpack

import (
	"image"
	"slices"
)

// pack lays out the given items on new pages. A longer search can still have
// worse luck, so each lower effort runs too, and stands unless it is beaten.
func (p *packer) pack(ids []int) []page {
	if len(ids) == 0 {
		return nil
	}
	deals := make([]deal, p.Effort+1)
	p.each(len(deals), func(effort int) {
		at := *p
		at.Effort = Effort(effort)
		deals[effort] = at.arrangeEachWay(ids)
	})
	best := deals[Fast]
	for _, d := range deals[Good:] {
		if d.improvesOn(best) {
			best = d
		}
	}
	return best.pages
}

// arrangeEachWay lets items turn only if that beats the layout in which none
// may, since more choice can lead a search astray.
func (p *packer) arrangeEachWay(ids []int) deal {
	budget := p.budget(ids)
	upright := *p
	upright.Rotate = false
	if !slices.ContainsFunc(ids, p.mayTurn) || upright.check(ids) != nil {
		return p.arrange(ids, budget)
	}
	return slices.MinFunc([]deal{upright.arrange(ids, budget), p.arrange(ids, budget)}, deal.compareAreas)
}

// arrange finds one page for the items if it can, and several if it must.
func (p *packer) arrange(ids []int, budget int) deal {
	if largest := p.Largest(); p.areaOf(ids) <= area(largest) {
		c := p.catalogue(ids, nil)
		if pg, ok := p.anyFit(c, largest, budget/c.count/2); ok {
			return deal{pages: []page{p.onePage(ids, c, pg, budget)}}
		}
	}
	return p.bestDeal(ids, budget)
}

// onePage improves on a page that holds all the items. Shelves make a smaller
// file, so they may take a little more area.
func (p *packer) onePage(ids []int, c *catalogue, first page, budget int) page {
	const allowance = 400 // one part in so many
	var (
		shelves []shelf
		rest    []int
		width   int
	)
	if p.Effort > Fast && !p.PowerOfTwo && !p.Square && len(c.shapes) > 1 && area(first.size) > c.area {
		width = p.shelfWidth(ids, first.size.X)
		shelves, rest = p.shelve(ids, width)
	}
	if shelves == nil {
		return p.tighten(c, first, p.Largest(), budget)
	}
	shelved := p.onShelves(shelves, rest, width, budget/2)
	fitted := shelved.area == c.area
	if fitted && p.Effort == Good && area(shelved.size) <= c.area+3*c.area/allowance {
		return shelved // the beam seldom beats that by the allowance
	}
	free := p.tighten(c, first, p.Largest(), budget/2)
	if fitted && area(shelved.size) <= area(free.size)+c.area/allowance {
		return shelved
	}
	return free
}

// layer returns the size that covers every page but the last. The layers of a
// texture array share one size, so no page should outgrow it.
func layer(pages []page) (size image.Point) {
	for _, pg := range pages[:max(1, len(pages)-1)] {
		size = cover(size, pg.size)
	}
	return size
}

// tightenAll shrinks the last page with so many steps, and the others with as
// many between them.
func (p *packer) tightenAll(pages []page, budget int) {
	p.tightenLast(pages, budget)
	limit, full := layer(pages), pages[:len(pages)-1]
	p.each(len(full), func(i int) {
		pg := full[i]
		if share := budget / len(full); share >= roundTrials*len(pg.rows) && pg.area < area(pg.size)*99/100 {
			c := p.catalogue(pg.ids(), nil)
			pg.dueArea = c.area
			full[i] = p.tighten(c, pg, limit, share)
		}
	})
}

// tightenLast shrinks the last page, and makes it fit within the others if it can.
func (p *packer) tightenLast(pages []page, budget int) {
	limit, pg := layer(pages), pages[len(pages)-1]
	c := p.catalogue(pg.ids(), nil)
	pg.dueArea = c.area
	fresh, ok := p.anyFit(c, limit, budget/c.count/4)
	if ok && (fresh.beats(pg) || !fits(pg.size, limit)) {
		pg = fresh
	}
	pages[len(pages)-1] = p.tighten(c, pg, cover(limit, pg.size), budget)
}
