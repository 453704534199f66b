package rectpack

import (
	"image"
	"slices"
)

// pack lays out the given items on new pages. More choice can lead a search
// astray, so items turn only if that beats the layout in which none may.
func (p *packer) pack(ids []int) []page {
	if len(ids) == 0 {
		return nil
	}
	budget := p.budget(ids)
	upright := *p
	upright.Rotate = false
	if !slices.ContainsFunc(ids, p.mayTurn) || upright.check(ids) != nil {
		return p.arrange(ids, budget).pages
	}
	plain := upright.arrange(ids, budget)
	if turning := p.arrange(ids, budget); turning.compareAreas(plain) < 0 {
		return turning.pages
	}
	return plain.pages
}

// arrange finds one page for the items if it can, and several if it must.
func (p *packer) arrange(ids []int, budget int) deal {
	if largest := p.Largest(); p.areaOf(ids) <= area(largest) {
		c := p.catalogue(ids, nil)
		if pg, ok := p.anyFit(c, largest, budget/c.count/2); ok {
			return deal{pages: []page{p.tighten(c, pg, largest, budget)}}
		}
	}
	perItem := budget / len(ids) / 2
	d := p.bestDeal(ids, perItem)
	if p.ctx.Err() == nil {
		p.tightenAll(d.pages, perItem)
	}
	return d
}

// bestDeal spreads items over several pages. A quick deal shows how many it
// takes and in which style; a careful one then evens them out.
func (p *packer) bestDeal(ids []int, perItem int) deal {
	deck := shuffled(p.units(ids))
	styles := []style{{}}
	if slices.ContainsFunc(deck, p.isLarge) {
		styles = append(styles, style{largeFirst: true})
	}
	deals := make([]deal, len(styles))
	p.each(len(styles), func(i int) { deals[i] = p.deal(deck, styles[i]) })
	quick := slices.MinFunc(deals, deal.compareAreas)
	// A very large job has no steps to spare, and little to gain.
	if perItem < roundTrials || p.ctx.Err() != nil {
		return quick
	}
	careful := p.deal(deck, style{quick.largeFirst, perItem, p.evenBoxes(quick.pages)})
	if careful.compare(quick) > 0 {
		return quick
	}
	return careful
}

// evenBoxes returns a box for each page but the last, such that all come out
// alike. It returns nil if a page might be saved instead, if the last is better
// left small, or if the items are too coarse to share out.
func (p *packer) evenBoxes(pages []page) []image.Point {
	largest, n := p.Largest(), len(pages)
	if n < 2 || len(pages[0].ids()) < 16 || p.PowerOfTwo || p.Square {
		return nil
	}
	others, last := 0, pages[n-1].area
	for _, pg := range pages[:n-1] {
		others += pg.area
	}
	if others+last <= (n-1)*area(largest) || last < area(largest)/8 {
		return nil
	}
	w := largest.X * ((others + last) / n) / (others / (n - 1))
	w += w / 50 // leaves the last page, which has no choice of items, some room
	return slices.Repeat([]image.Point{{min(w, largest.X), largest.Y}}, n-1)
}

// tightenAll shrinks each page. The layers of a texture array share one size,
// so no page outgrows the others, and the last is made to fit within them.
func (p *packer) tightenAll(pages []page, perItem int) {
	last := len(pages) - 1
	var limit image.Point
	for _, pg := range pages[:max(1, last)] {
		limit = cover(limit, pg.size)
	}
	p.each(len(pages), func(i int) {
		if perItem == 0 && i < last {
			return
		}
		pg := pages[i]
		c := p.catalogue(pg.ids(), nil)
		pg.dueArea = c.area
		if i == last {
			fresh, ok := p.anyFit(c, limit, perItem)
			if ok && (fresh.beats(pg) || !fits(pg.size, limit)) {
				pg = fresh
			}
		}
		pages[i] = p.tighten(c, pg, cover(limit, pg.size), perItem*c.count)
	})
}
