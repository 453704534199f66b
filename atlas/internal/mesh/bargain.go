package mesh

import (
	"image"
	"math/bits"
	"slices"
)

// A bargain is a rectangle of squares that takes next to no room on a page. So
// does any rectangle within it.
type bargain struct {
	rect image.Rectangle
	// worth is about how many pixels it spares.
	worth int
	// source is an earlier sprite's part with the same pixels, if there is
	// one, and the motion takes them there.
	source *Part
	motion
	// Otherwise the pixels do not change along step.
	step image.Point
}

const (
	// leastSpared is the pixels that a bargain must spare to be worth a look,
	// unless it is a whole sprite.
	leastSpared = 96
	// mostBargains bounds the time that one sprite can take.
	mostBargains = 1024
)

// findBargains sets c.inReach to bargains that do not overlap.
func (c *cutter) findBargains(matches []match) {
	c.bargains = c.bargains[:0]
	for _, m := range matches {
		c.block(c.squaresOver(m.near), &c.sprites[m.sprite], m.motion, image.Point{})
		back := m.inverse()
		for i := range c.parts[m.sprite] {
			source := &c.parts[m.sprite][i]
			if area(source.Texels) == area(source.Area) {
				c.gather(c.squaresIn(back.apply(source.Area)).Intersect(c.blocked.bounds), bargain{source: source, motion: m.motion})
			}
		}
	}
	for _, step := range [...]image.Point{right, down} {
		c.block(c.rows.bounds, c.sprite, motion{shift: step}, step)
		c.blockClear()
		c.gather(c.rows.bounds, bargain{step: step})
	}
	c.settleOverlaps()
}

// block marks in c.blocked the squares in which, or in whose gutter, the sprite
// differs from another. The last pixels of the gutter are spared.
func (c *cutter) block(squares image.Rectangle, other *Sprite, m motion, spared image.Point) {
	c.pixels.reset(c.wholeSquares(squares).Inset(-c.Gutter))
	c.pixels.markDifferent(c.sprite, other, m)
	reach := c.Grid + 2*c.Gutter - 1
	c.pixels.spread(reach-spared.X, reach-spared.Y)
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
	for windows := []image.Rectangle{window}; len(windows) > 0 && len(c.bargains) < 4*mostBargains; windows = windows[1:] {
		window = windows[0]
		if c.pixelsIn(window) < leastSpared && window != c.rows.bounds || window.Empty() {
			continue
		}
		b.rect = c.largestFree(window, b.step)
		if b.rect.Empty() || c.spared(b.rect, b.step) < leastSpared && b.rect != c.rows.bounds {
			continue
		}
		c.offer(b)
		rest := around(window, b.rect)
		windows = append(windows, rest[:]...)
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
	if b.worth >= leastSpared/2 || b.rect == c.rows.bounds && b.worth > 0 {
		c.bargains = append(c.bargains, b)
	}
}

// largestFree returns a large rectangle without a blocked square. It finds the
// longest free run in bands of each height that is a power of two, and grows it.
func (c *cutter) largestFree(window image.Rectangle, step image.Point) (best image.Rectangle) {
	if !c.blocked.any(window) {
		return window
	}
	bands := &c.bands
	bands.sample(window, &c.blocked, image.Point{}, 1)
	for height := 1; height <= window.Dy(); height *= 2 {
		// Very low bands hold nothing of worth.
		if c.spared(image.Rect(0, 0, window.Dx(), 2*height), step) >= leastSpared && height*c.Grid > 1 {
			seed := widestBand(bands, height)
			if seed.Empty() {
				break
			}
			for seed.Min.Y > window.Min.Y && c.blocked.span(seed.Min.Y-1, seed.Min.X, seed.Max.X).empty() {
				seed.Min.Y--
			}
			for seed.Max.Y < window.Max.Y && c.blocked.span(seed.Max.Y, seed.Min.X, seed.Max.X).empty() {
				seed.Max.Y++
			}
			if best.Empty() || c.spared(seed, step) > c.spared(best, step) {
				best = seed
			}
		}
		bands.orRows(height)
	}
	return best
}

// widestBand returns the widest free rectangle of the given height that it finds.
// Each row of bands is the union of so many rows from it down.
func widestBand(bands *bitmap, height int) (widest image.Rectangle) {
	window := bands.bounds
	for y := window.Min.Y; y+height <= window.Max.Y; y += max(2, height/4) {
		if run := longestGap(bands.row(y), window.Dx(), widest.Dx()); !run.empty() {
			widest = image.Rect(window.Min.X+run.from, y, window.Min.X+run.to, y+height)
		}
	}
	return widest
}

// longestGap returns the longest run of zeros in a row of the given width, if
// it is longer than least.
func longestGap(row []uint64, width, least int) (longest span) {
	for x := 0; x+least < width; {
		// A longer run that starts by x+least has a zero there.
		if probe := x + least; row[probe>>6]>>(probe&63)&1 != 0 {
			x = nextBit(row, probe, ^uint64(0))
			continue
		}
		from := nextBit(row, x, ^uint64(0))
		x = min(nextBit(row, from, 0), width)
		if x-from > least {
			longest, least = span{from, x}, x-from
		}
	}
	return longest
}

// nextBit returns the place of the first bit from x on that is set, once
// the row's words are XORed with flip.
func nextBit(row []uint64, x int, flip uint64) int {
	for ; x>>6 < len(row); x = x&^63 + 64 {
		if w := (row[x>>6] ^ flip) >> (x & 63); w != 0 {
			return x + bits.TrailingZeros64(w)
		}
	}
	return x
}

// settleOverlaps gives each square to the best bargain that has it. What is
// left of a lesser one is offered again.
func (c *cutter) settleOverlaps() {
	byWorth := func(a, b bargain) int { return b.worth - a.worth }
	slices.SortStableFunc(c.bargains, byWorth)
	taken := 0
	for next := 0; next < len(c.bargains) && taken < mostBargains; next++ {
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
			if c.spared(rest, b.step) >= leastSpared {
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
