package rectpack

import (
	"cmp"
	"image"
	"slices"
)

// A row is items of one size that stand side by side.
type row struct {
	image.Rectangle
	ids     []int
	rotated bool
}

// A page is a finished layout of some items.
type page struct {
	size          image.Point // of an allowed shape
	rows          []row
	area, dueArea int  // that the items cover
	pass          int  // the steps that it took, for each partial in the beam
	byRects       bool // a rectsTrial made it
}

// beats prefers more due area, then more area, then the smaller page.
func (pg page) beats(other page) bool {
	return cmp.Or(pg.dueArea-other.dueArea, pg.area-other.area, area(other.size)-area(pg.size)) > 0
}

// ids returns the items on the page in rising order.
func (pg page) ids() (ids []int) {
	for _, r := range pg.rows {
		ids = append(ids, r.ids...)
	}
	slices.Sort(ids)
	return ids
}

// add appends pages to l.
func (l *Layout) add(pages []page) {
	for _, pg := range pages {
		for _, r := range pg.rows {
			for i, id := range r.ids {
				l.Places[id] = Place{len(l.Pages), r.Min.Add(image.Pt(i*r.Dx()/len(r.ids), 0)), r.rotated}
			}
		}
		l.Pages = append(l.Pages, pg.size)
	}
}

// pageOf builds the page that the footprints stand for. Only its size includes the base.
func (p *packer) pageOf(c *catalogue, prints []footprint, b *base) page {
	if len(prints) == 0 {
		return page{}
	}
	// Each lot is handed out in reading order, so frames appear in sequence.
	slices.SortFunc(prints, func(a, b footprint) int { return int(cmp.Or(a.y-b.y, a.x-b.x)) })
	pg := page{size: b.size, rows: make([]row, len(prints))}
	taken := make([]int32, len(c.lots))
	for i, f := range prints {
		sh := &c.shapes[f.shape]
		r := image.Rectangle{Max: sh.rowSize(f.count)}.Add(image.Pt(int(f.x), int(f.y)))
		pg.rows[i] = row{r, c.lots[sh.lot].ids[taken[sh.lot]:][:f.count], sh.rotated}
		pg.size = cover(pg.size, r.Max)
		taken[sh.lot] += f.count
		pg.area += area(r.Size())
		if sh.due {
			pg.dueArea += area(r.Size())
		}
	}
	if pg.area == c.area && b.rows == nil {
		p.slideLeft(&pg)
	}
	pg.size = p.round(pg.size)
	return pg
}

// slideLeft pushes each row as far left as it goes, and narrows the page.
func (p *packer) slideLeft(pg *page) {
	slices.SortFunc(pg.rows, func(a, b row) int { return a.Min.X - b.Min.X })
	front := make([]int32, pg.size.Y) // the filled width at each y
	pg.size = image.Point{}
	for i := range pg.rows {
		r := &pg.rows[i]
		span := front[r.Min.Y:r.Max.Y]
		r.Rectangle = r.Sub(image.Pt(r.Min.X-int(slices.Max(span)), 0))
		for y := range span {
			span[y] = int32(r.Max.X)
		}
		pg.size = cover(pg.size, r.Max)
	}
	pg.size = p.round(pg.size)
}
