package mesh

import (
	"image"
	"math"
	"slices"
)

// A bargain is a rectangle of squares that takes next to no room on a page. So
// does any rectangle within it.
type bargain struct {
	rect image.Rectangle
	// worth is about how many pixels it spares.
	worth int
	// The pixels do not change along step. If that is zero, they are on loan.
	step image.Point
	loan
}

// mostBargains keeps the time for a sprite in proportion to its area, although
// each bargain is held against all the others.
func (c *cutter) mostBargains() int { return 256 + 2*int(math.Sqrt(float64(area(c.rows.bounds)))) }

// leastSpared returns the pixels that a bargain with the given step must spare
// to be worth a look, unless it is a whole sprite. A loan can be smaller than a
// line, as it often stands in for a part that the outline needs anyway.
func leastSpared(step image.Point) int {
	if step == (image.Point{}) {
		return 40
	}
	return 96
}

// findBargains sets c.inReach to bargains that do not overlap.
func (c *cutter) findBargains(matches []match) {
	c.bargains = c.bargains[:0]
	for _, p := range c.prospects(matches) {
		c.block(p.squares, &c.sprites[p.patch.Sprite], p.motion, image.Point{})
		c.gather(p.squares, bargain{loan: p.loan})
	}
	for _, step := range [...]image.Point{right, down} {
		c.block(c.rows.bounds, c.sprite, motion{shift: step}, step)
		c.blockClear()
		c.gather(c.rows.bounds, bargain{step: step})
	}
	c.settleOverlaps()
}

// block marks in c.blocked the squares in which, or in whose gutter, the sprite
// differs from another. The gutter's far side counts for less when a pixel
// is compared with the next, which lies in it.
func (c *cutter) block(squares image.Rectangle, other *Sprite, m motion, less image.Point) {
	c.pixels.reset(c.wholeSquares(squares).Inset(-c.Gutter))
	c.pixels.markDifferent(c.sprite, other, m)
	reach := c.Grid + 2*c.Gutter - 1
	c.pixels.spread(reach-less.X, reach-less.Y)
	c.blocked.sample(squares, &c.pixels, c.sprite.Bounds.Min.Sub(image.Pt(c.Gutter, c.Gutter)), c.Grid)
}

// blockClear also blocks the squares that no part needs to cover.
func (c *cutter) blockClear() {
	all := c.rows.bounds
	for y := range all.Dy() {
		blocked := c.blocked.row(y)
		above, here, below := c.rows.row(max(y-1, 0)), c.rows.row(y), c.rows.row(min(y+1, all.Dy()-1))
		var before uint64
		for i := range blocked {
			near := above[i] | here[i] | below[i]
			var after uint64
			if i+1 < len(blocked) {
				after = above[i+1] | here[i+1] | below[i+1]
			}
			blocked[i] |= ^(near | near<<1 | near>>1 | before>>63 | after<<63) & lowBits(all.Dx()-i<<6)
			before = near
		}
	}
}

// gather adds a bargain like b for each large unblocked rectangle in a window.
func (c *cutter) gather(window image.Rectangle, b bargain) {
	// Thin bargains would have the same window searched again and again.
	budget, most := 32*area(window), 4*c.mostBargains()
	for windows := []image.Rectangle{window}; len(windows) > 0 && len(c.bargains) < most && budget > 0; windows = windows[1:] {
		window = windows[0]
		budget -= area(window)
		if c.pixelsIn(window) < leastSpared(b.step) && window != c.rows.bounds || window.Empty() {
			continue
		}
		b.rect = c.largestFree(window, b.step)
		if b.rect.Empty() || c.spared(b.rect, b.step) < leastSpared(b.step) && b.rect != c.rows.bounds {
			continue
		}
		c.offer(b)
		for _, rest := range around(window, b.rect) {
			// A large window that a bargain hardly dents is searched in halves.
			if area(rest) > max(512*512, area(window)*15/16) {
				first, second := middle(rest).halves(rest)
				windows, rest = append(windows, first), second
			}
			windows = append(windows, rest)
		}
	}
}

func (c *cutter) pixelsIn(squares image.Rectangle) int { return area(squares) * c.Grid * c.Grid }

// spared returns the pixels of a page that r does not need as a bargain.
func (c *cutter) spared(r image.Rectangle, step image.Point) int {
	return c.pixelsIn(r) - c.lineRoom(r.Size(), step)
}

// offer adds b if enough of it is visible, and reports whether it did.
func (c *cutter) offer(b bargain) bool {
	b.worth = c.rows.count(b.rect)*c.Grid*c.Grid - c.lineRoom(b.rect.Size(), b.step)
	worthwhile := b.worth >= leastSpared(b.step)/2 || b.rect == c.rows.bounds && b.worth > 0
	if worthwhile {
		c.bargains = append(c.bargains, b)
	}
	return worthwhile
}

// settleOverlaps gives each square to the best bargain that has it. What is
// left of a lesser one is offered again.
func (c *cutter) settleOverlaps() {
	// The queue ends with the best, and of equals with the earliest.
	const last = math.MaxUint32
	key := func(i int) int64 { return int64(c.bargains[i].worth)<<32 | (last - int64(i)) }
	queue := c.queue[:0]
	for i := range c.bargains {
		queue = append(queue, key(i))
	}
	slices.Sort(queue)
	var winners []int
	c.taken = c.taken[:0]
	for most := c.mostBargains(); len(queue) > 0 && len(winners) < most; {
		i := int(last - queue[len(queue)-1]&last)
		b := c.bargains[i]
		queue = queue[:len(queue)-1]
		rival := firstOverlap(c.taken, b.rect)
		if rival < 0 {
			winners, c.taken = append(winners, i), append(c.taken, b.rect)
			continue
		}
		for _, b.rect = range around(b.rect, b.rect.Intersect(c.taken[rival])) {
			if c.spared(b.rect, b.step) >= leastSpared(b.step) && c.offer(b) {
				k := key(len(c.bargains) - 1)
				at, _ := slices.BinarySearch(queue, k)
				queue = slices.Insert(queue, at, k)
			}
		}
	}
	c.queue = queue
	for _, i := range winners {
		c.inReach = append(c.inReach, &c.bargains[i])
	}
}

// firstOverlap returns the index of the first of some rectangles that overlaps r,
// or -1. It is a hot loop, and so does without branches in the comparison.
func firstOverlap(rects []image.Rectangle, r image.Rectangle) int {
	for i := range rects {
		if o := &rects[i]; (r.Min.X-o.Max.X)&(o.Min.X-r.Max.X)&(r.Min.Y-o.Max.Y)&(o.Min.Y-r.Max.Y) < 0 {
			return i
		}
	}
	return -1
}
