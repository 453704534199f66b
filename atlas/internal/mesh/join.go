package mesh

import (
	"cmp"
	"image"
	"slices"
)

// joinLeaves makes one of each two leaves that can be. A seam runs right across
// its region, and so parts much that had no need of it.
func (c *cutter) joinLeaves() {
	for _, step := range [...]image.Point{down, right} {
		// Sorted so, a leaf follows the one that it could continue.
		key := func(l leaf) image.Point {
			if step == right {
				return l.rect.Min
			}
			return transposed(l.rect).Min
		}
		slices.SortFunc(c.leaves, func(a, b leaf) int { return cmp.Or(key(a).Y-key(b).Y, key(a).X-key(b).X) })
		joined := c.leaves[:1]
		for _, l := range c.leaves[1:] {
			if !c.join(&joined[len(joined)-1], l, step) {
				joined = append(joined, l)
			}
		}
		c.leaves = joined
	}
}

// join extends a leaf over the next one along a step, if they can be one part.
func (c *cutter) join(l *leaf, next leaf, step image.Point) bool {
	both := l.rect.Union(next.rect)
	flanks, end := sideOf(across(step))|sideOf(across(step).Mul(-1)), sideOf(step)
	_, tooLarge := c.seamToFit(both)
	if tooLarge || edgeOf(l.rect, step).Add(step) != edgeOf(next.rect, step.Mul(-1)) || l.open&flanks != next.open&flanks {
		return false
	}
	switch a, b := l.bargain, next.bargain; {
	case a == b:
	case a == nil || b == nil || a.step != b.step:
		return false
	case a.step == image.Point{}:
		if a.loan != b.loan {
			return false
		}
	case !c.repeats(c.onCanvas(both), a.step):
		return false
	case c.repeats(c.onCanvas(l.rect), across(a.step)) != c.repeats(c.onCanvas(both), across(a.step)):
		return false // one colour needs no line
	}
	l.rect, l.open = both, l.open&^end|next.open&end
	return true
}

// across returns the step at right angles to another.
func across(step image.Point) image.Point { return image.Pt(step.Y, step.X) }
