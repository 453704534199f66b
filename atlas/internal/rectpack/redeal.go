package rectpack

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// bestDeal spreads items over several pages. A quick deal shows how many it
// takes. The last page has no choice of items, so what it wastes is mostly luck:
// the rest of the steps go on dealing again in other styles.
func (p *packer) bestDeal(ids []int, budget int) deal {
	deck := shuffled(p.units(ids))
	styles := []style{{}}
	if slices.ContainsFunc(deck, p.isLarge) {
		styles = append(styles, style{largeFirst: true})
	}
	best := slices.MinFunc(p.dealEach(deck, styles, 0), deal.compareAreas)
	// A very large job has no steps to spare, and little to gain.
	if budget/len(ids) >= 2*roundTrials && len(best.pages) <= limit.Pages && p.ctx.Err() == nil {
		best = p.redeal(ids, deck, best, budget)
	}
	if p.ctx.Err() == nil {
		p.tightenAll(best.pages, budget/4)
	}
	return best
}

// redeal tries many styles cheaply, and then the best of them with wider beams.
func (p *packer) redeal(ids []int, deck []unit, quick deal, budget int) deal {
	perItem := budget / len(ids)
	styles := p.variedStyles(ids, quick, perItem)
	deals := p.dealEach(deck, styles, budget/6/len(styles))
	slices.SortStableFunc(deals, deal.compareLayers)
	finalists := make([]style, min(len(deals)/2, 2*int(p.Effort)))
	for i := range finalists {
		finalists[i] = deals[i].style
		finalists[i].perItem = perItem * 5 / 4 / len(finalists)
	}
	if len(finalists) > 0 {
		deals = append(deals, p.dealEach(deck, finalists, budget/6/len(finalists))...)
	}
	return slices.MinFunc(append(deals, quick), deal.compareLayers)
}

// dealEach deals in each style, and spends so many steps on each last page.
func (p *packer) dealEach(deck []unit, styles []style, onLastPage int) []deal {
	deals := make([]deal, len(styles))
	p.each(len(styles), func(i int) {
		deals[i] = p.deal(deck, styles[i])
		if onLastPage > 0 && p.ctx.Err() == nil {
			p.tightenLast(deals[i].pages, onLastPage)
		}
	})
	return deals
}

// variedStyles returns styles that share some steps for each item. The first
// makes the pages of a quick deal even, and the second fills them further.
func (p *packer) variedStyles(ids []int, quick deal, perItem int) []style {
	// Few items gain most from many styles, and many from a wider beam.
	const leastPerItem = 20
	mostStyles := max(2*roundTrials, 2048/len(ids))
	styles := make([]style, min(max(perItem/leastPerItem, 1), mostStyles))
	random, z := newRandom(), p.sizer(p.catalogue(ids, nil), p.Largest())
	tried := map[image.Point]bool{p.Largest(): true}
	for i := range styles {
		s := &styles[i]
		s.largeFirst, s.perItem = quick.largeFirst, perItem/(1+min(len(styles), 3))/len(styles)
		switch i {
		case 0:
			s.boxes = p.evenBoxes(quick.pages)
		case 1:
		default:
			box := z.boxOfGiants(random, len(quick.pages))
			for try := 0; try < 4 && tried[box]; try++ {
				box = z.boxOfGiants(random, len(quick.pages))
			}
			tried[box] = true
			s.boxes = slices.Repeat([]image.Point{box}, len(quick.pages)-1)
		}
	}
	return styles
}

// boxOfGiants returns a random box of which so many have room for the items,
// and whose shorter side some of the largest items fill, if they can.
func (z *sizer) boxOfGiants(random *rand.Rand, pages int) image.Point {
	if z.PowerOfTwo || z.Square {
		return z.limit
	}
	orient := func(size image.Point) image.Point { return size }
	if random.IntN(2) == 0 {
		orient = turned
	}
	limit := orient(z.limit)
	least := min(z.floor/pages/limit.Y+1, limit.X)
	for range 16 {
		if side := z.rowOfGiants(random, orient, least, limit.X); side >= least {
			return orient(image.Pt(side, limit.Y))
		}
	}
	return orient(image.Pt(least+random.IntN(limit.X-least+1), limit.Y))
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
