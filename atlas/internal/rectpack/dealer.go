package rectpack

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A dealer fills one page after another from a hand of a few pages' worth of
// units, so that the work for a page does not grow with the atlas.
type dealer struct {
	*packer
	deal
	deck   []unit
	groups []unit // in hand, largest first
	loose  []unit // in hand
}

// deal stops short once it is over the limit of pages.
func (p *packer) deal(deck []unit, s style) deal {
	d := dealer{packer: p, deal: deal{style: s}, deck: deck}
	placed := make([]bool, len(p.items))
	isPlaced := func(u unit) bool { return placed[u.ids[0]] }
	for d.draw() && len(d.pages) <= limit.Pages && p.ctx.Err() == nil {
		box := p.Largest()
		if len(d.pages) < len(d.boxes) {
			box = d.boxes[len(d.pages)]
		}
		pg := d.next(box)
		switch {
		case pg.area > 0:
			for _, r := range pg.rows {
				for _, id := range r.ids {
					placed[id] = true
				}
			}
			d.groups, d.loose = slices.DeleteFunc(d.groups, isPlaced), slices.DeleteFunc(d.loose, isPlaced)
			d.pages = append(d.pages, pg)
		case box != p.Largest():
			d.boxes = nil
		case p.ctx.Err() == nil:
			d.groups, d.loose = d.groups[1:], append(d.loose, p.singles(d.groups[0])...)
			d.splits++
		}
	}
	return d.deal
}

// singles breaks up a group.
func (p *packer) singles(group unit) []unit {
	units := make([]unit, len(group.ids))
	for i, id := range group.ids {
		units[i] = unit{group.ids[i : i+1], area(p.items[id].Size)}
	}
	return units
}

// draw tops up the hand, and reports whether it holds anything.
func (d *dealer) draw() bool {
	held := unitArea(d.groups) + unitArea(d.loose)
	enoughArea, enoughUnits := 2*area(d.Largest()), min(256+32*d.perItem, 1024)
	for ; len(d.deck) > 0 && (held < enoughArea || len(d.groups)+len(d.loose) < enoughUnits); d.deck = d.deck[1:] {
		u := d.deck[0]
		held += u.area
		if len(u.ids) > 1 {
			d.groups = append(d.groups, u)
		} else {
			d.loose = append(d.loose, u)
		}
	}
	slices.SortStableFunc(d.groups, largestFirst)
	return held > 0
}

// next fills a box. It starts from a core that is known to fit, adds as many
// whole groups as it can, and fills up with loose items. The page is empty if
// the largest group does not fit or, without groups, no item does.
func (d *dealer) next(box image.Point) page {
	large, small := []unit(nil), d.loose
	if d.largeFirst {
		large = slices.DeleteFunc(slices.Clone(d.loose), func(u unit) bool { return !d.isLarge(u) })
		small = slices.DeleteFunc(slices.Clone(d.loose), d.isLarge)
	}
	groups := d.pressing(box)
	switch {
	case len(large) > 0:
		return d.surround(d.fill(d.catalogue(nil, idsOf(large)), box, d.perItem), box, groups, small)
	case len(groups) > 0:
		return d.surround(d.alone(groups[0], box), box, groups[1:], small)
	default:
		return d.fill(d.catalogue(nil, idsOf(small)), box, d.perItem)
	}
}

// pressing returns the groups that should go on the next page. While loose
// items can fill it, the smallest groups wait: their frames are what the last
// page needs for its gaps, and there they stay together at no cost.
func (d *dealer) pressing(box image.Point) []unit {
	n := len(d.groups)
	if unitArea(d.loose) > area(box)*9/8 {
		for room := area(box) / 2; n > 0 && d.groups[n-1].area <= room; n-- {
			room -= d.groups[n-1].area
		}
	}
	return d.groups[:n]
}

// alone returns a page of the whole group, or an empty one. It tries as hard as
// if the group were the whole atlas.
func (d *dealer) alone(group unit, box image.Point) page {
	c := d.catalogue(group.ids, nil)
	pg, _ := d.anyFit(c, box, d.budget(group.ids)/c.count/2)
	return pg
}

// surround repacks the items of core together with whole groups and loose items.
func (d *dealer) surround(core page, box image.Point, groups, loose []unit) page {
	const choice = 128 // loose items that are on offer however little room is left
	first := min(choice, len(loose))
	for quota := d.reach(box) - core.area; core.area > 0 && d.ctx.Err() == nil; {
		chosen := within(groups, quota)
		spare := slices.Concat(loose[:first], within(loose[first:], 2*(area(box)-core.area-unitArea(chosen))))
		c := d.catalogue(append(core.ids(), idsOf(chosen)...), idsOf(spare))
		pg := d.fill(c, box, 0)
		if pg.dueArea < c.dueArea && pg.dueArea > c.dueArea*7/8 {
			pg = d.refill(c, box, d.perItem/8, pg) // a near miss deserves another try
		}
		if pg.dueArea == c.dueArea {
			return d.refill(c, box, d.perItem, pg)
		}
		added := c.dueArea - core.area
		if added == 0 {
			break
		}
		missed := max(c.dueArea-pg.dueArea, c.dueArea/64)
		quota = max(added-missed, added/2)
	}
	return d.buildOn(core, box, loose)
}

// buildOn adds loose items to a core that no trial could repack with them.
func (d *dealer) buildOn(core page, box image.Point, loose []unit) page {
	if core.area == 0 || len(loose) == 0 || core.size.Y >= box.Y {
		return core
	}
	t := greedy(box)
	t.base = newBase(slices.SortedFunc(slices.Values(core.rows), lowestTopFirst), box.X)
	top, _ := t.run(d.packer, d.catalogue(nil, idsOf(loose)))
	if top.area == 0 {
		return core
	}
	return t.base.under(top)
}

// reach returns the area of a box that is worth trying to fill with groups.
// After a page of many items, that is a little less than its share.
func (d *dealer) reach(box image.Point) int {
	if n := len(d.pages); n > 0 && len(d.pages[n-1].rows) >= 512 {
		last := d.pages[n-1]
		return area(box) * last.area / area(last.size) * 99 / 100
	}
	return area(box)
}

// within returns units in order, skipping those that would exceed an area.
func within(units []unit, quota int) (chosen []unit) {
	for _, u := range units {
		if u.area <= quota {
			chosen = append(chosen, u)
			quota -= u.area
		}
	}
	return chosen
}
