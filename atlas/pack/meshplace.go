package pack

import (
	"cmp"
	"context"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/mesh"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// placeMeshes is placeAfresh for [Options.Mesh]. It also sets l.cutouts.
func (l *Layout) placeMeshes(ctx context.Context, pieces []*Piece, homes []*slot, animations []atlas.Animation) (placed rectpack.Layout, err error) {
	var distinct []*cutout
	distinct, l.cutouts = newCutouts(pieces, homes, animations, &l.options)
	kept, err := l.keepMeshes(ctx, distinct, pieces)
	if err != nil {
		return placed, err
	}
	parties, err := l.formParties(ctx, slices.DeleteFunc(slices.Clone(distinct), func(c *cutout) bool { return c.parts != nil }))
	for changed := true; changed && err == nil; {
		if placed, err = l.placeParties(ctx, parties, kept); err == nil {
			parties, changed, err = l.mendParties(ctx, parties, placed)
		}
	}
	switch {
	case err != nil:
	case len(kept.cutouts) > 0:
		l.FreshSaving, err = l.freshMeshSaving(ctx, distinct, totalArea(placed.Pages))
	case !slices.ContainsFunc(distinct, func(c *cutout) bool { return !c.fitsWhole(&l.options) }):
		return l.orWhole(ctx, distinct, placed)
	}
	return placed, err
}

// orWhole leaves every sprite whole after all if that costs less, as it can when
// a few parts fit together badly.
func (l *Layout) orWhole(ctx context.Context, cutouts []*cutout, placed rectpack.Layout) (rectpack.Layout, error) {
	o := &l.options
	whole, spared := make(party, len(cutouts)), 0
	for i, c := range cutouts {
		whole[i] = &cutout{home: c.home, animation: c.animation}
		whole[i].leaveWhole()
		spared += c.bounds().Dx() * c.bounds().Dy()
		for _, part := range c.parts {
			spared -= part.Area.Dx() * part.Area.Dy()
		}
	}
	block := float64(o.block() * o.block())
	cost := float64(totalArea(placed.Pages)*block) - float64(spared/mesh.DrawnPerStored)
	if cost <= float64(whole.room(o)) {
		return placed, nil
	}
	slots, list := partyItems(whole.untangle(), o)
	plain, err := cachedLayout(ctx, l.cache, list, o.layout())
	if err != nil || cost <= totalArea(plain.Pages)*block {
		return placed, err
	}
	for i, c := range cutouts {
		c.parts = whole[i].parts
	}
	l.slots = slots
	return plain, nil
}

// newCutouts returns a cutout for each distinct home, and that of each piece.
func newCutouts(pieces []*Piece, homes []*slot, animations []atlas.Animation, o *Options) (distinct, ofPiece []*cutout) {
	slots, items := layoutItems(pieces, homes, animations, o)
	byHome := make(map[*slot]*cutout, len(slots))
	for i, home := range slots {
		byHome[home] = &cutout{home: home, animation: cmp.Or(items[i].Group, i+1)}
		distinct = append(distinct, byHome[home])
	}
	for _, home := range homes {
		ofPiece = append(ofPiece, byHome[home])
	}
	return distinct, ofPiece
}

// partyItems returns the slots that the parties use, and an item for each.
func partyItems(parties []party, o *Options) (slots []*slot, list []rectpack.Item) {
	seen := map[*slot]bool{}
	for n, p := range parties {
		for _, c := range p {
			for _, part := range c.parts {
				if !seen[part.slot] {
					item := part.slot.item(o)
					item.Group = n + 1
					seen[part.slot], slots, list = true, append(slots, part.slot), append(list, item)
				}
			}
		}
	}
	return slots, list
}

// placeParties sets l.slots and returns a place for each.
func (l *Layout) placeParties(ctx context.Context, parties []party, kept keptMeshes) (rectpack.Layout, error) {
	var list []rectpack.Item
	l.slots, list = partyItems(kept.among(parties), &l.options)
	if len(kept.cutouts) == 0 {
		return cachedLayout(ctx, l.cache, list, l.options.layout())
	}
	return l.extend(ctx, list, l.keptPlaces(kept.pages))
}
