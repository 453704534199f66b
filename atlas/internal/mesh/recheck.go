package mesh

import (
	"context"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// Recheck holds an earlier plan against sprites that may have been repainted
// since. It removes the parts of each sprite that they no longer make exactly,
// and of those that use its patches. It works out the open sides of the rest.
func Recheck(ctx context.Context, sprites []Sprite, plan Plan, o Options) error {
	err := parallel.For(ctx, len(sprites), func(c *cutter, i int) error {
		c.Options, c.sprites, c.sprite = o, sprites, &sprites[i]
		wrong := func(p Part) bool { return !c.shows(p, i, plan.Patches[p.Patch]) }
		if plan.Parts[i] != nil && (slices.ContainsFunc(plan.Parts[i], wrong) || !c.covers(plan.Parts[i])) {
			plan.Parts[i] = nil
		}
		return nil
	})
	users := make([][]int, len(sprites))
	var lost []int
	for i, parts := range plan.Parts {
		if parts == nil {
			lost = append(lost, i)
		}
		for _, p := range parts {
			owner := plan.Patches[p.Patch].Sprite
			users[owner] = append(users[owner], i)
		}
	}
	for ; len(lost) > 0; lost = lost[1:] {
		for _, user := range users[lost[0]] {
			if plan.Parts[user] != nil {
				plan.Parts[user], lost = nil, append(lost, user)
			}
		}
	}
	return err
}

// shows reports whether a part lies on the grid, and its texels are its pixels.
func (c *cutter) shows(p Part, index int, patch Patch) bool {
	source := &c.sprites[patch.Sprite]
	stored, m := p.stored(), p.motion()
	unstretched := motion{p.Turn, p.Texels.Min.Sub(p.Turn.Rect(p.Area).Min)}
	own := patch == Patch{index, stored} && m == motion{}
	switch {
	case c.onCanvas(c.squaresOver(p.Area)) != p.Area || !own && !c.aligned(unstretched, c.sprite, source):
		return false
	case c.sprite.Solid || source.Solid:
		return own && stored == p.Area
	case !own && c.Apart:
		return false
	case stored.Dx() < p.Area.Dx() && !c.repeats(p.Area, right), stored.Dy() < p.Area.Dy() && !c.repeats(p.Area, down):
		return false
	case own:
		return true
	}
	if stored == p.Area {
		stored = c.wholeSquares(c.squaresOver(stored))
	}
	return c.equal(stored, source, m)
}

// covers opens the sides of the parts that need it, and reports whether their
// reaches then cover once all that a filter shows.
func (c *cutter) covers(parts []Part) bool {
	c.markSquares()
	all, covered, reached := c.rows.bounds, &c.blocked, &c.bands
	covered.reset(all)
	for _, p := range parts {
		covered.fill(c.squaresOver(p.Area))
	}
	// Reaches are measured in half squares.
	reached.reset(image.Rectangle{Max: all.Max.Mul(2)}.Inset(-1))
	for i := range parts {
		r := c.squaresOver(parts[i].Area)
		reach := image.Rectangle{r.Min.Mul(2), r.Max.Mul(2)}
		parts[i].Open = 0
		for _, out := range outwards {
			edge := edgeOf(r, out)
			beyond := edge.Add(out)
			if !beyond.In(all) || c.rows.any(edge) && !covered.any(beyond) {
				parts[i].Open |= sideOf(out)
				reach = reach.Union(reach.Add(out))
			}
		}
		if reached.any(reach) {
			return false
		}
		reached.fill(reach)
	}
	reached.invert()
	reached.spread(3, 3)
	exposed := covered
	exposed.sample(all, reached, image.Pt(-1, -1), 2)
	for i, w := range exposed.words {
		if w&c.rows.words[i] != 0 {
			return false
		}
	}
	return true
}
