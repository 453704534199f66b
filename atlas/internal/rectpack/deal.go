package rectpack

import (
	"image"
	"math/rand/v2"
	"slices"
)

// pack lays out the given items on new pages.
func (p *packer) pack(ids []int) []page {
	if len(ids) == 0 {
		return nil
	}
	budget := p.budget(ids)
	if pg, ok := p.onePage(ids, budget); ok {
		return []page{pg}
	}
	units := p.units(ids)
	pages, splits := p.deal(units, nil, 0)
	perItem := budget / len(ids) / 2
	if perItem > 0 {
		better, newSplits := p.deal(units, p.evenBoxes(pages), perItem)
		if newSplits <= splits && len(better) <= len(pages) {
			pages = better
		}
	}
	if p.ctx.Err() == nil {
		p.tightenAll(pages, perItem)
	}
	return pages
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
			if ok && (fresh.holdsMore(pg) || !fits(pg.size, limit)) {
				pg = fresh
			}
		}
		pages[i] = p.tighten(c, pg, cover(limit, pg.size), perItem*c.count)
	})
}

// onePage tries to hold all the given items on a single, small page.
func (p *packer) onePage(ids []int, budget int) (page, bool) {
	largest := p.Largest()
	if p.areaOf(ids) > area(largest) {
		return page{}, false
	}
	c := p.catalogue(ids, nil)
	pg, ok := p.anyFit(c, largest, budget/c.count/2)
	if !ok {
		return page{}, false
	}
	return p.tighten(c, pg, largest, budget), true
}

// anyFit looks for a page within limit that holds all of c. One greedy pass at
// a likely width does it unless the fit is close.
func (p *packer) anyFit(c *catalogue, limit image.Point, perItem int) (page, bool) {
	pg, _ := p.run(c, greedy(image.Pt(p.sizer(c, limit).firstWidth(), limit.Y), lowest), false)
	if pg.area < c.area && c.area <= area(limit) {
		pg = p.fill(c, limit, max(perItem, 2*roundTrials))
	}
	return pg, pg.area == c.area
}

func greedy(box image.Point, by sweep) trial {
	return trial{box: box, beam: 1, sweep: by, step: 12, greed: 32}
}

// fill puts as much of c in a box as about perItem steps for each item placed
// can find room for.
func (p *packer) fill(c *catalogue, box image.Point, perItem int) page {
	best, _ := p.run(c, greedy(box, lowest), true)
	random := rand.New(rand.NewPCG(1, 2))
	perItem--
	beam := min(maxBeam, max(1, perItem/(2*roundTrials), perItem/(4*roundTrials)))
	for ; perItem >= 2*beam && best.area < min(c.area, area(box)); perItem -= roundTrials * beam {
		trials := make([]trial, min(roundTrials, perItem/beam))
		for i := range trials {
			trials[i] = tactics(random, box, beam)
		}
		pages, _ := p.runAll(c, trials, true)
		for _, pg := range pages {
			if pg.holdsMore(best) {
				best = pg
			}
		}
	}
	return best
}

// evenBoxes returns a box for each page but the last such that all come out
// alike, or nil where that could cost a page or swell a small last one.
func (p *packer) evenBoxes(pages []page) []image.Point {
	largest, n := p.Largest(), len(pages)
	if n < 2 || len(pages[0].spots) < 16 || p.PowerOfTwo || p.Square {
		return nil
	}
	covered, full := 0, 0
	for _, pg := range pages[:n-1] {
		covered += pg.area
		full += area(largest)
	}
	last := pages[n-1].area
	if covered+last <= full || last < area(largest)/8 {
		return nil
	}
	w := largest.X * (n - 1) * (covered + last) / covered / n
	return slices.Repeat([]image.Point{{min(largest.X, w+w/50), largest.Y}}, n-1)
}

// A unit is a group, or an item on its own.
type unit struct {
	ids  []int
	area int
}

// idsOf returns the items of the units in rising order.
func idsOf(units []unit) (ids []int) {
	for _, u := range units {
		ids = append(ids, u.ids...)
	}
	slices.Sort(ids)
	return ids
}

// groups splits items into units, in order of first appearance.
func (p *packer) groups(ids []int) []unit {
	units := make([]unit, 0, len(ids))
	index := map[int]int{}
	for i, id := range ids {
		item := p.items[id]
		if at, ok := index[item.Group]; ok {
			units[at].ids = append(units[at].ids, id)
			units[at].area += area(item.Size)
			continue
		}
		if item.Group != 0 {
			index[item.Group] = len(units)
		}
		units = append(units, unit{ids[i : i+1 : i+1], area(item.Size)})
	}
	return units
}

// units returns the units shuffled in short runs: any stretch of them is a fair
// sample of the sizes, yet most neighbours stay together.
func (p *packer) units(ids []int) []unit {
	runs := slices.Collect(slices.Chunk(p.groups(ids), 16))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return slices.Concat(runs...)
}

// A dealer fills one page after another from a hand of a few pages' worth of
// units, so that the work for a page does not grow with the atlas.
type dealer struct {
	*packer
	deck   []unit
	groups []unit // in hand, largest first
	loose  []int  // in hand
	splits int    // groups that no page could hold
}

// deal puts the units on pages, which have the given boxes and then the largest
// one. It also returns how many groups it had to split.
func (p *packer) deal(units []unit, boxes []image.Point, perItem int) (pages []page, splits int) {
	d := dealer{packer: p, deck: units}
	placed := make([]bool, len(p.items))
	for d.draw() && p.ctx.Err() == nil {
		box := p.Largest()
		if len(pages) < len(boxes) {
			box = boxes[len(pages)]
		}
		pg := d.next(box, perItem)
		if pg.area == 0 {
			boxes = nil // what is left needs more room
			continue
		}
		for _, s := range pg.spots {
			placed[s.item] = true
		}
		d.loose = slices.DeleteFunc(d.loose, func(id int) bool { return placed[id] })
		d.groups = slices.DeleteFunc(d.groups, func(u unit) bool { return placed[u.ids[0]] })
		pages = append(pages, pg)
	}
	return pages, d.splits
}

// draw tops up the hand, and reports whether it holds anything.
func (d *dealer) draw() bool {
	held := d.areaOf(d.loose)
	for _, u := range d.groups {
		held += u.area
	}
	for len(d.deck) > 0 && (held < 3*area(d.Largest()) || len(d.loose)+len(d.groups) < 256) {
		u := d.deck[0]
		d.deck = d.deck[1:]
		held += u.area
		if len(u.ids) == 1 {
			d.loose = append(d.loose, u.ids[0])
		} else {
			d.groups = append(d.groups, u)
		}
	}
	slices.SortStableFunc(d.groups, func(a, b unit) int { return b.area - a.area })
	return held > 0
}

// next fills a box with whole groups and then loose items. It returns an empty
// page if the hand had to change first, or needs a larger box.
func (d *dealer) next(box image.Point, perItem int) page {
	quota := area(box)
	for d.ctx.Err() == nil {
		due, alone := d.choose(quota)
		c := d.catalogue(due, d.loose)
		pg := d.fill(c, box, 0)
		if pg.dueArea < c.dueArea && !alone {
			quota = min(pg.dueArea, c.dueArea-c.dueArea/64)
			continue
		}
		if perItem > 0 {
			pg = d.fill(c, box, perItem)
		}
		if pg.dueArea == c.dueArea {
			return pg
		}
		if box != d.Largest() {
			break
		}
		if pg, ok := d.onePage(due, d.budget(due)/4); ok {
			return pg
		}
		d.loose = append(d.loose, due...)
		d.groups = d.groups[1:]
		d.splits++
		break
	}
	return page{}
}

// choose returns the items of the largest group, and of as many more as fit in
// an area of quota.
func (d *dealer) choose(quota int) (ids []int, alone bool) {
	alone = true
	for i, u := range d.groups {
		if i == 0 || u.area <= quota {
			ids = append(ids, u.ids...)
			quota -= u.area
			alone = i == 0
		}
	}
	return ids, alone
}
