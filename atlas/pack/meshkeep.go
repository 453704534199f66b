package pack

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/mesh"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// keptMeshes are the cutouts that have their parts from [Options.KeepLayout].
type keptMeshes struct {
	cutouts []*cutout
	// pages are the earlier ones, in blocks.
	pages []image.Point
}

// among adds each kept cutout to a party with other frames of its animation,
// which draws that party to its page, or else to one of its own.
func (k keptMeshes) among(parties []party) []party {
	all, byAnimation := slices.Clone(parties), map[int]int{}
	for i, p := range parties {
		all[i] = slices.Clip(p)
		for _, c := range p {
			byAnimation[c.animation] = i
		}
	}
	for _, c := range k.cutouts {
		if i, ok := byAnimation[c.animation]; ok {
			all[i] = append(all[i], c)
		} else {
			all = append(all, party{c})
		}
	}
	return all
}

// keepMeshes gives a cutout its earlier parts, in their earlier places, if they
// still make its picture. The other cutouts are left without parts.
func (l *Layout) keepMeshes(ctx context.Context, distinct []*cutout, pieces []*Piece) (keptMeshes, error) {
	o := &l.options
	if o.KeepLayout == nil {
		return keptMeshes{}, nil
	}
	before, earlier := spritesByName(o.KeepLayout), map[*cutout]*atlas.Sprite{}
	for i, piece := range pieces {
		old, c := before[piece.Sprite.Name], l.cutouts[i]
		if old == nil || earlier[c] != nil || old.Kept().Size() != c.bounds().Size() {
			continue
		}
		if !c.fitsWhole(o) || !slices.ContainsFunc(old.Parts, func(p atlas.Part) bool { return p.Page != old.Page }) {
			earlier[c] = old
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(distinct), func(c *cutout) bool { return earlier[c] == nil })
	sprites, err := l.meshSprites(ctx, candidates)
	if err != nil {
		return keptMeshes{}, err
	}
	plan, slots := recoverPlan(candidates, earlier, o)
	if err := mesh.Recheck(ctx, sprites, plan, o.mesh()); err != nil {
		return keptMeshes{}, err
	}
	kept := keptMeshes{pages: o.pagesHolding(o.KeepLayout)}
	for i, c := range candidates {
		if plan.Parts[i] == nil {
			continue
		}
		c.adopt(plan.Parts[i], plan.Patches, slots)
		kept.cutouts = append(kept.cutouts, c)
		for _, part := range c.parts {
			o.growToHold(kept.pages, part.slot)
		}
	}
	return kept, nil
}

// recoverPlan works out the patches that the earlier sprites' parts lie in, and
// a slot for each: a rectangle that lies in no larger one is a patch of the first
// sprite to show it. A sprite with a part that cannot stay gets none.
func recoverPlan(cutouts []*cutout, earlier map[*cutout]*atlas.Sprite, o *Options) (plan mesh.Plan, slots []*slot) {
	type oldPart struct {
		atlas.Part
		sprite, index int
	}
	var all []oldPart
	plan.Parts = make([][]mesh.Part, len(cutouts))
	for i, c := range cutouts {
		corner := earlier[c].Kept().Min
		for n, part := range earlier[c].Quads() {
			part.Area = part.Area.Sub(corner)
			all, plan.Parts[i] = append(all, oldPart{part, i, n}), append(plan.Parts[i], mesh.Part{})
		}
	}
	// Only a part that lies as a slot may lie can stand for its patch.
	rank := func(p oldPart) int {
		return 2*p.Rect.Dx()*p.Rect.Dy() + bit(p.Orientation == 0 || p.Orientation == cmp.Or(o.Rotate, atlas.Clockwise).Orientation())
	}
	slices.SortStableFunc(all, func(a, b oldPart) int { return rank(b) - rank(a) })
	taken, numbers := occupancy{}, map[place]int{}
	for _, p := range all {
		if plan.Parts[p.sprite] == nil {
			continue
		}
		cell, shared := taken.at(p.Page, p.Rect.Min)
		if !shared {
			rect, s := cutouts[p.sprite].keptPatch(p.Part, o)
			if s == nil || !taken.claim(s.page, s.cell) {
				plan.Parts[p.sprite] = nil
				continue
			}
			cell, numbers[place{s.page, s.cell}] = s.cell, len(slots)
			plan.Patches, slots = append(plan.Patches, mesh.Patch{Sprite: p.sprite, Rect: rect}), append(slots, s)
		}
		n := numbers[place{p.Page, cell}]
		s, back := slots[n], pixel.Turn(slots[n].rotation.Orientation()).Inverse()
		// Only a plain sprite may lose its gutter to the page's edge.
		hasGutter := s.cell.In(image.Rectangle{Max: o.largestPage()}) || len(earlier[cutouts[p.sprite]].Parts) == 0
		if !p.Rect.In(s.rect) || !hasGutter || cutouts[p.sprite].home.upright && s.rotation != atlas.Upright {
			plan.Parts[p.sprite] = nil
			continue
		}
		plan.Parts[p.sprite][p.index] = mesh.Part{
			Area: p.Area, Patch: n, Turn: pixel.Turn(p.Orientation).Then(back),
			Texels: back.Within(p.Rect, s.rect).Add(plan.Patches[n].Rect.Min),
		}
	}
	return plan, slots
}

// keptPatch returns the rectangle of the sprite that an earlier part stores, and
// a slot for it at the same place, which is nil unless the options allow that.
func (c *cutout) keptPatch(p atlas.Part, o *Options) (image.Rectangle, *slot) {
	old := atlas.Sprite{Page: p.Page, Rect: p.Rect, Offset: p.Area.Min}
	if p.Orientation != 0 {
		old.Rotation = cmp.Or(o.Rotate, atlas.Clockwise)
	}
	s, ok := c.patch(old.Kept()).keptAt(&old, o)
	if !ok || old.Rotation.Orientation() != p.Orientation {
		return image.Rectangle{}, nil
	}
	return old.Kept(), s
}

// freshMeshSaving is freshSaving for cutouts, which it leaves as they are.
func (l *Layout) freshMeshSaving(ctx context.Context, cutouts []*cutout, keptArea float64) (float64, error) {
	fresh := make([]*cutout, len(cutouts))
	for i, c := range cutouts {
		fresh[i] = &cutout{home: c.home, animation: c.animation}
	}
	parties, err := l.formParties(ctx, fresh)
	if err != nil {
		return 0, err
	}
	_, list := partyItems(parties, &l.options)
	return l.freshSaving(ctx, list, keptArea)
}
