package rectpack

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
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
	if p.Polish && len(best.pages) <= limit.Pages {
		p.polish(best.pages, ids)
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
	if p.areaOf(ids) <= area(p.Largest()) {
		// Several pages need more steps for the same result.
		if pg, ok := p.onePage(ids, budget*2/3); ok {
			return deal{pages: []page{pg}}
		}
	}
	return p.bestDeal(ids, budget)
}

// onePage looks for the smallest page that holds all the items. Shelves make a
// smaller file, so they may take a little more area.
func (p *packer) onePage(ids []int, budget int) (page, bool) {
	covered := p.areaOf(ids)
	allowance := covered / 400
	shelved, fitted := p.shelvedPage(ids, budget/4)
	// The beam seldom beats such shelves by the allowance.
	enough := [...]int{Fast: 8, Good: 3, Best: 0}[p.Effort] * allowance
	if fitted && area(shelved.size) <= covered+enough {
		return shelved, true
	}
	if fitted {
		budget -= budget / 4
	}
	c := p.catalogue(ids, nil)
	free, ok := p.anyFit(c, p.Largest(), budget/c.count/2)
	if !ok {
		return shelved, fitted
	}
	free = p.tighten(c, free, p.Largest(), budget)
	if fitted && area(shelved.size) <= area(free.size)+allowance {
		return shelved, true
	}
	return free, true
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
		p.slideLeft(&full[i])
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
