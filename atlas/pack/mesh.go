package pack

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/mesh"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A cutout is a distinct sprite of an atlas with [Options.Mesh]. It is measured
// from the corner of what trimming kept.
type cutout struct {
	// home would hold it whole.
	home *slot
	// animation is the same for cutouts that animations join.
	animation int
	parts     []placedPart
}

// A placedPart is a part with the slot that holds its patch. Its texels are
// measured from the corner of that patch.
type placedPart struct {
	mesh.Part
	slot *slot
}

func (c *cutout) bounds() image.Rectangle { return c.home.piece.Sprite.Rect }

// fitsWhole reports whether one page could hold the sprite uncut.
func (c *cutout) fitsWhole(o *Options) bool {
	return checkFit(c.bounds().Size(), !c.home.upright, o) == nil
}

// leaveWhole makes the sprite one part.
func (c *cutout) leaveWhole() {
	c.parts = []placedPart{{mesh.Part{Area: c.bounds(), Texels: c.bounds(), Open: atlas.AllSides}, c.patch(c.bounds())}}
}

// patch returns a new slot for a rectangle of the sprite.
func (c *cutout) patch(r image.Rectangle) *slot {
	whole := c.home.piece
	if r == c.bounds() {
		return &slot{piece: whole, upright: c.home.upright, data: c.home.data}
	}
	return &slot{data: c.home.data, piece: &Piece{
		Sprite:  atlas.Sprite{Name: whole.Sprite.Name, Rect: r.Sub(r.Min), Offset: whole.Sprite.Offset.Add(r.Min)},
		Digest:  xxh3.Hash128(appendRect(whole.Digest[:], r)).Bytes(),
		patchOf: whole,
	}}
}

// cropCell returns the part of a whole piece's cell that a patch's cell shows.
func cropCell(cell *image.NRGBA, r image.Rectangle) *image.NRGBA {
	if r.In(cell.Rect) {
		return pixel.Sub(cell, r)
	}
	// Filling whole blocks has taken the patch past the gutter.
	grown := image.NewNRGBA(r)
	pixel.Blit(grown, cell.Rect.Min, cell, pixel.NoTurn)
	pixel.Extend(grown, cell.Rect.Intersect(r))
	return grown
}

// cutTogether gives the cutouts new parts, which share patches with no others.
func (l *Layout) cutTogether(ctx context.Context, cutouts []*cutout) error {
	var cuttable []*cutout
	for _, c := range cutouts {
		if c.home.solid && c.fitsWhole(&l.options) {
			c.leaveWhole()
		} else {
			cuttable = append(cuttable, c)
		}
	}
	plan, err := l.cachedPlan(ctx, cuttable)
	if err != nil {
		return err
	}
	slots := make([]*slot, len(plan.Patches))
	for i, patch := range plan.Patches {
		slots[i] = cuttable[patch.Sprite].patch(patch.Rect)
	}
	for i, c := range cuttable {
		c.adopt(plan.Parts[i], plan.Patches, slots)
	}
	return nil
}

// adopt makes a plan's parts the sprite's. The slots are parallel to the patches.
func (c *cutout) adopt(parts []mesh.Part, patches []mesh.Patch, slots []*slot) {
	c.parts = make([]placedPart, len(parts))
	for i, part := range parts {
		part.Texels = part.Texels.Sub(patches[part.Patch].Rect.Min)
		c.parts[i] = placedPart{part, slots[part.Patch]}
	}
}

// cachedPlan is mesh.Cut through the cache. Any sprite may have pixels of any
// other, so one that changes means cutting all of them again.
func (l *Layout) cachedPlan(ctx context.Context, cutouts []*cutout) (mesh.Plan, error) {
	question := fmt.Appendf(nil, "mesh %v", l.options.mesh())
	for _, c := range cutouts {
		question = appendInts(append(question, c.home.piece.Digest[:]...), bit(c.home.solid))
	}
	key := xxh3.Hash128(question).Bytes()
	if stored := l.cache.Get(key); stored != nil {
		return decodePlan(stored, len(cutouts)), nil
	}
	sprites, err := l.meshSprites(ctx, cutouts)
	if err != nil {
		return mesh.Plan{}, err
	}
	plan, err := mesh.Cut(ctx, sprites, l.options.mesh())
	if err == nil {
		l.cache.Put(key, encodePlan(plan))
	}
	return plan, err
}

// meshSprites returns the pixels of each cutout.
func (l *Layout) meshSprites(ctx context.Context, cutouts []*cutout) ([]mesh.Sprite, error) {
	sprites := make([]mesh.Sprite, len(cutouts))
	err := parallel.For(ctx, len(cutouts), func(_ *struct{}, i int) error {
		home := cutouts[i].home
		cells, err := home.piece.pixels()
		layers := slices.Clone(cells)
		for n, cell := range cells {
			if cell != nil {
				layers[n] = &image.NRGBA{Pix: cell.Pix, Stride: cell.Stride, Rect: l.options.cell(cutouts[i].bounds())}
			}
		}
		sprites[i] = mesh.Sprite{Layers: layers, Bounds: cutouts[i].bounds(), Solid: home.solid}
		return err
	})
	return sprites, err
}

// locate says in s where the cutout's pixels have been placed. A sprite that
// fills a slot as any engine could draw it stays plain.
func (c *cutout) locate(s *atlas.Sprite) {
	first := &c.parts[0]
	if len(c.parts) == 1 && first.Turn == pixel.NoTurn && first.Area == c.bounds() && first.Texels == first.Area &&
		first.slot.piece.Sprite.Rect == first.Area && (first.slot.piece.patchOf == nil || first.slot.rotation == atlas.Upright) {
		first.slot.locate(s)
		return
	}
	s.Parts = make([]atlas.Part, len(c.parts))
	for i, p := range c.parts {
		turn := pixel.Turn(p.slot.rotation.Orientation())
		s.Parts[i] = atlas.Part{
			Area: p.Area.Add(s.Offset), Open: p.Open, Page: p.slot.page, Orientation: atlas.Orientation(p.Turn.Then(turn)),
			Rect: turn.Within(p.Texels, p.slot.piece.Sprite.Rect).Add(p.slot.rect.Min),
		}
	}
	s.Page, s.Rect, s.Offset = first.slot.page, image.Rectangle{}, s.Kept().Min
}
