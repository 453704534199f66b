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

// offer adds b if enough of it is visible.
func (c *cutter) offer(b bargain) {
	b.worth = c.rows.count(b.rect)*c.Grid*c.Grid - c.lineRoom(b.rect.Size(), b.step)
	if b.worth >= leastSpared(b.step)/2 || b.rect == c.rows.bounds && b.worth > 0 {
		c.bargains = append(c.bargains, b)
	}
}

// settleOverlaps gives each square to the best bargain that has it. What is
// left of a lesser one is offered again.
func (c *cutter) settleOverlaps() {
	byWorth := func(a, b bargain) int { return b.worth - a.worth }
	slices.SortStableFunc(c.bargains, byWorth)
	taken, most := 0, c.mostBargains()
	for next := 0; next < len(c.bargains) && taken < most; next++ {
		b := c.bargains[next]
		rival := slices.IndexFunc(c.bargains[:taken], func(other bargain) bool { return other.rect.Overlaps(b.rect) })
		if rival < 0 {
			c.bargains[taken] = b
			taken++
			continue
		}
		for _, rest := range around(b.rect, b.rect.Intersect(c.bargains[rival].rect)) {
			b.rect = rest
			end := len(c.bargains)
			if c.spared(rest, b.step) >= leastSpared(b.step) {
				c.offer(b)
			}
			for i := end; i < len(c.bargains) && i > next+1 && byWorth(c.bargains[i], c.bargains[i-1]) < 0; i-- {
				c.bargains[i], c.bargains[i-1] = c.bargains[i-1], c.bargains[i]
			}
		}
	}
	for i := range taken {
		c.inReach = append(c.inReach, &c.bargains[i])
	}
}
