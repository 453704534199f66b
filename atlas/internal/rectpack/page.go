package rectpack

import (
	"cmp"
	"image"
	"slices"
)

// A spot is an item on a page.
type spot struct {
	image.Rectangle
	item    int
	rotated bool
}

// A page is a finished layout of some items.
type page struct {
	size          image.Point // of an allowed shape
	spots         []spot
	area, dueArea int // that the items cover
}

// holdsMore compares by due area first.
func (pg page) holdsMore(other page) bool {
	return cmp.Or(pg.dueArea-other.dueArea, pg.area-other.area, area(other.size)-area(pg.size)) > 0
}

func (pg page) ids() []int {
	ids := make([]int, len(pg.spots))
	for i, s := range pg.spots {
		ids[i] = s.item
	}
	slices.Sort(ids)
	return ids
}

// pageOf builds the page whose last placement is trail[last].
func (p *packer) pageOf(c *catalogue, trail []footprint, last int32) page {
	var pg page
	for ; last >= 0; last = trail[last].before {
		f := trail[last]
		sh := &c.shapes[f.shape]
		at := image.Pt(int(f.x), int(f.y))
		// Until the end, a spot names its lot and not its item.
		pg.spots = append(pg.spots, spot{image.Rectangle{at, at.Add(image.Pt(sh.w, sh.h))}, sh.lot, sh.rotated})
		pg.size = cover(pg.size, at.Add(image.Pt(sh.w, sh.h)))
		pg.area += sh.w * sh.h
		if c.lots[sh.lot].due {
			pg.dueArea += sh.w * sh.h
		}
	}
	if pg.area == 0 {
		return pg
	}
	pg.slideLeft()
	pg.size = p.round(pg.size)

	// Equal sizes are handed out in reading order, which sets the frames of an
	// animation side by side, where PNG compresses them best.
	slices.SortFunc(pg.spots, func(a, b spot) int { return readingOrder(a.Rectangle, b.Rectangle) })
	taken := make([]int, len(c.lots))
	for i := range pg.spots {
		lot := pg.spots[i].item
		pg.spots[i].item = c.lots[lot].ids[taken[lot]]
		taken[lot]++
	}
	return pg
}

// slideLeft pushes each spot as far left as it goes, and narrows the page.
func (pg *page) slideLeft() {
	slices.SortFunc(pg.spots, func(a, b spot) int { return a.Min.X - b.Min.X })
	front := make([]int32, pg.size.Y) // the filled width of each row
	for i := range pg.spots {
		s := &pg.spots[i]
		rows := front[s.Min.Y:s.Max.Y]
		s.Rectangle = s.Sub(image.Pt(s.Min.X-int(slices.Max(rows)), 0))
		for y := range rows {
			rows[y] = int32(s.Max.X)
		}
	}
	pg.size.X = int(slices.Max(front))
}
