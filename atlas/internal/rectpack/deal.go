package rectpack

import (
	"cmp"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A unit is a group, or an item on its own.
type unit struct {
	ids  []int
	area int
}

// units splits items into units. A group with more area than a page is broken up.
func (p *packer) units(ids []int) []unit {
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
	for i, u := range units {
		if u.area > area(p.Largest()) {
			singles := p.singles(u)
			units[i] = singles[0]
			units = append(units, singles[1:]...)
		}
	}
	return units
}

// idsOf returns the items of the units in rising order.
func idsOf(units []unit) []int {
	ids := make([]int, 0, len(units))
	for _, u := range units {
		ids = append(ids, u.ids...)
	}
	slices.Sort(ids)
	return ids
}

func unitArea(units []unit) (sum int) {
	for _, u := range units {
		sum += u.area
	}
	return sum
}

func largestFirst(a, b unit) int { return b.area - a.area }

// isLarge reports whether u is one item that takes much of a page.
func (p *packer) isLarge(u unit) bool { return len(u.ids) == 1 && u.area > area(p.Largest())/6 }

// shuffled mixes units in short runs: any stretch of the result is a fair
// sample of the sizes, yet most neighbours stay together.
func shuffled(units []unit) []unit {
	runs := slices.Collect(slices.Chunk(units, 16))
	newRandom().Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return slices.Concat(runs...)
}

// A style is a way to deal.
type style struct {
	largeFirst bool          // large items go first, and the rest fills in around them
	perItem    int           // steps of search
	boxes      []image.Point // for the first pages, if not the largest
}

// A deal is a way to share out the items among pages.
type deal struct {
	style
	pages  []page
	splits int // groups that no page could hold
}

// compare is negative if d is the better deal.
func (d deal) compare(other deal) int {
	morePages := len(d.pages) - len(other.pages)
	if max(len(d.pages), len(other.pages)) > limit.Pages {
		return morePages // one of them stopped short
	}
	return cmp.Or(d.splits-other.splits, morePages)
}

// compareAreas is like compare, and settles a tie by the area of the pages.
func (d deal) compareAreas(other deal) int { return cmp.Or(d.compare(other), d.area()-other.area()) }

// compareLayers is like compareAreas, and also counts a little of the area that
// uneven pages would leave empty in one texture array.
func (d deal) compareLayers(other deal) int {
	cost := func(d deal) int {
		var size image.Point
		for _, pg := range d.pages {
			size = cover(size, pg.size)
		}
		return d.area() + (len(d.pages)*area(size)-d.area())/128
	}
	return cmp.Or(d.compare(other), cost(d)-cost(other))
}

// improvesOn reports whether d is no worse in pages and no worse in area. Only
// keeping more groups whole is worth more area.
func (d deal) improvesOn(other deal) bool {
	wins := d.compare(other) <= 0
	return wins && (d.area() <= other.area() || d.splits < other.splits || len(other.pages) > limit.Pages)
}

func (d deal) area() (sum int) {
	for _, pg := range d.pages {
		sum += area(pg.size)
	}
	return sum
}
