package mesh

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
)

// A leaf is what must be covered of a region that is split no further. It
// becomes a part. A sprite's regions tile its bounds.
type leaf struct {
	rect    image.Rectangle
	open    atlas.Sides
	bargain *bargain // that rect lies in, if any
}

// Costs are counted in pixels of a page.
const (
	// usualPartPrice stands for a part's vertices and metadata. The others are
	// for art that would take too many triangles.
	usualPartPrice, raisedPartPrice, highestPartPrice = 56, 84, 126
	// DrawnPerStored is how many pixels drawn cost as much as one stored.
	DrawnPerStored = 4
)

// room returns the pixels of a page that a patch of so many squares takes.
func (c *cutter) room(size image.Point) int {
	width, height := size.X*c.Grid+c.Spacing, size.Y*c.Grid+c.Spacing
	if c.Block == 1 {
		return width * height
	}
	return (width + c.Block - 1) / c.Block * ((height + c.Block - 1) / c.Block) * c.Block * c.Block
}

// lineRoom is room for a bargain with the given step.
func (c *cutter) lineRoom(size, step image.Point) int {
	switch step {
	case right:
		return c.room(image.Pt(1, size.Y))
	case down:
		return c.room(image.Pt(size.X, 1))
	}
	return 0
}

// cost returns what so many squares cost as one part, which lies in the bargain
// if that is not nil.
func (c *cutter) cost(size image.Point, b *bargain) int {
	if size.X <= 0 {
		return 0
	}
	drawing := c.partPrice + size.X*size.Y*c.Grid*c.Grid/DrawnPerStored
	if b != nil {
		return drawing + c.lineRoom(size, b.step)
	}
	return drawing + c.room(size)
}

// split adds the leaves of a region, and returns their cost. It goes on while
// there is hope of a saving, and takes back a split that did not bring one.
func (c *cutter) split(region image.Rectangle, bargains []*bargain) int {
	whole := leaf{rect: c.needed(region)}
	if whole.rect.Empty() {
		return 0
	}
	if s, ok := c.seamToFit(whole.rect); ok {
		return c.splitAt(region, s, bargains)
	}
	defer func(n int) { c.inReach = c.inReach[:n] }(len(c.inReach))
	bargains, spared := c.bargainsFor(&whole, bargains)
	cost, start := c.cost(whole.rect.Size(), whole.bargain), len(c.leaves)
	if s, ok := c.chooseSeam(whole, bargains, spared); ok {
		if halves := c.splitAt(region, s, bargains); halves < cost {
			return halves
		}
	}
	whole.open = c.openSides(whole.rect, region)
	c.leaves = append(c.leaves[:start], whole)
	return cost
}

func (c *cutter) splitAt(region image.Rectangle, s seam, bargains []*bargain) int {
	first, second := s.halves(region)
	return c.split(first, bargains) + c.split(second, bargains)
}

// bargainsFor returns those that are still worth having in a leaf, and the
// pixels that they would spare. If one holds the whole leaf, it is given to it.
func (c *cutter) bargainsFor(l *leaf, bargains []*bargain) (kept []*bargain, total int) {
	start := len(c.inReach)
	for _, b := range bargains {
		shared := b.rect.Intersect(l.rect)
		if shared == l.rect && c.lineRoom(shared.Size(), b.step) < c.room(shared.Size()) {
			l.bargain = b
			return nil, 0
		}
		if spared := c.spared(shared, b.step); spared > 0 {
			c.inReach = append(c.inReach, b)
			total += spared
		}
	}
	return slices.Clip(c.inReach[start:]), total
}

// needed returns the bounds of the squares of a region that a part must cover:
// the visible ones, and those that a filter fades into from another region.
func (c *cutter) needed(region image.Rectangle) image.Rectangle {
	rows, columns := neededRows(&c.rows, region), neededRows(&c.columns, transposed(region))
	r := image.Rectangle{image.Pt(columns.from, rows.from), image.Pt(columns.to, rows.to)}
	return r.Union(fringe(&c.rows, region)).Union(transposed(fringe(&c.columns, transposed(region))))
}

// neededRows returns the rows of r from the first with a set bit to the last.
func neededRows(b *bitmap, r image.Rectangle) span {
	rows := span{r.Min.Y, r.Max.Y}
	for !rows.empty() && b.span(rows.from, r.Min.X, r.Max.X).empty() {
		rows.from++
	}
	for !rows.empty() && b.span(rows.to-1, r.Min.X, r.Max.X).empty() {
		rows.to--
	}
	return rows
}

// fringe returns the bounds of the points of r that touch a set bit in the row
// above it or the row below.
func fringe(b *bitmap, r image.Rectangle) image.Rectangle {
	above, below := b.span(r.Min.Y-1, r.Min.X-1, r.Max.X+1), b.span(r.Max.Y, r.Min.X-1, r.Max.X+1)
	return above.beside(r.Min.Y).Intersect(r).Union(below.beside(r.Max.Y - 1).Intersect(r))
}

// beside returns the points of row y that touch s, which is in the next row.
func (s span) beside(y int) image.Rectangle {
	if s.empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{image.Pt(s.from-1, y), image.Pt(s.to+1, y+1)}
}
