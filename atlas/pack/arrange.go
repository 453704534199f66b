package pack

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
	"github.com/atlaspack/atlaspack/atlas/internal/union"
)

// A Layout is an atlas whose pages are planned but not yet painted.
type Layout struct {
	// Atlas has its sprites in natural order.
	Atlas *atlas.Atlas
	// FreshSaving is the share of the pages' area that packing without
	// [Options.KeepLayout] would save, or 0 if that is under 15%.
	FreshSaving float64
	// Losses has an entry for each texture that [Layout.Encode] could not make exact.
	Losses []Loss

	options Options
	cache   Cache
	slots   []*slot
	// cutouts has that of each sprite, with [Options.Mesh].
	cutouts []*cutout
	grid    *atlas.Grid
}

// Arrange merges duplicates and places the pieces, which were cut with the
// same options. The cache may be nil.
func Arrange(ctx context.Context, pieces []Piece, animations []atlas.Animation, o Options, cache Cache) (*Layout, error) {
	switch {
	case len(pieces) == 0:
		return nil, errors.New("there are no images to pack")
	case len(pieces) > limit.Sprites:
		return nil, fmt.Errorf("%d sprites are over the limit of %d; split the atlas", len(pieces), limit.Sprites)
	case cache == nil:
		cache = noCache{}
	}
	if o.Effort == Best {
		return arrangeBest(ctx, pieces, animations, o, cache)
	}
	return arrange(ctx, pieces, animations, o, cache)
}

func arrange(ctx context.Context, pieces []Piece, animations []atlas.Animation, o Options, cache Cache) (*Layout, error) {
	sorted := make([]*Piece, len(pieces))
	for i := range pieces {
		sorted[i] = &pieces[i]
	}
	sortNaturally(sorted, func(p *Piece) string { return p.Sprite.Name })
	animations = slices.Clone(animations)
	sortNaturally(animations, func(a atlas.Animation) string { return a.Name })

	l := &Layout{options: o, cache: cache}
	homes, err := mergeDuplicates(sorted, &o)
	if err != nil {
		return nil, err
	}
	place := l.placeAfresh
	switch {
	case o.Columns != 0:
		place = l.placeInColumns
	case o.Mesh:
		place = l.placeMeshes
	case o.KeepLayout != nil:
		place = l.placeAroundKept
	case o.KeepPages != nil:
		place = l.placeOnKeptPages
	}
	placed, err := place(ctx, sorted, homes, animations)
	if err != nil {
		return nil, err
	}
	for i, s := range l.slots {
		s.settle(placed.Places[i], &o)
	}
	l.Atlas = newAtlas(sorted, animations, placed.Pages, &o)
	l.Atlas.Grid = l.grid
	for i := range l.Atlas.Sprites {
		if o.Mesh {
			l.cutouts[i].locate(&l.Atlas.Sprites[i])
		} else {
			homes[i].locate(&l.Atlas.Sprites[i])
		}
	}
	if err := l.Atlas.Validate(); err != nil {
		return nil, err
	}
	return l, nil
}

// placeAfresh sets l.slots and returns a place for each.
func (l *Layout) placeAfresh(ctx context.Context, pieces []*Piece, homes []*slot, animations []atlas.Animation) (rectpack.Layout, error) {
	var items []rectpack.Item
	l.slots, items = layoutItems(pieces, homes, animations, &l.options)
	return cachedLayout(ctx, l.cache, items, l.options.layout())
}

// mergeDuplicates returns the slot of each piece.
func mergeDuplicates(pieces []*Piece, o *Options) ([]*slot, error) {
	homes := make([]*slot, len(pieces))
	byDigest := make(map[[16]byte]*slot, len(pieces))
	for i, piece := range pieces {
		home, same := byDigest[piece.Digest], false
		if home != nil && !o.NoDedupe && o.Columns == 0 {
			var err error
			if same, err = samePixels(home.piece, piece); err != nil {
				return nil, err
			}
		}
		if !same {
			home = &slot{piece: piece}
			byDigest[piece.Digest] = home
		}
		home.data = home.data || piece.KeepColor
		home.solid = home.solid || piece.Solid
		home.upright = home.upright || piece.Sprite.Borders != nil
		homes[i] = home
	}
	return homes, nil
}

// layoutItems returns the distinct slots and an item for each. Animations that
// share a slot form one group.
func layoutItems(pieces []*Piece, homes []*slot, animations []atlas.Animation, o *Options) ([]*slot, []rectpack.Item) {
	slots, items := make([]*slot, 0, len(homes)), make([]rectpack.Item, 0, len(homes))
	number, byName := make(map[*slot]int, len(homes)), make(map[string]int, len(homes))
	for i, home := range homes {
		n, seen := number[home]
		if !seen {
			n, number[home] = len(slots), len(slots)
			slots, items = append(slots, home), append(items, home.item(o))
		}
		byName[pieces[i].Sprite.Name] = n
	}
	groups := union.New(len(slots))
	for _, animation := range animations {
		for _, frame := range animation.Frames {
			groups.Join(byName[animation.Frames[0].Sprite], byName[frame.Sprite])
		}
	}
	for i := range items {
		if root := groups.Find(i); root != i {
			items[i].Group, items[root].Group = root+1, root+1
		}
	}
	return slots, items
}

func newAtlas(pieces []*Piece, animations []atlas.Animation, pages []image.Point, o *Options) *atlas.Atlas {
	a := &atlas.Atlas{
		Sprites: make([]atlas.Sprite, len(pieces)), Animations: animations,
		Scale: o.Scale, Gutter: o.gutter(), MipLevels: o.MipLevels,
		Premultiplied: o.Premultiply, Mesh: o.Mesh, Companions: o.Companions, Textures: o.storedTextures(),
	}
	for i, piece := range pieces {
		a.Sprites[i] = piece.Sprite
	}
	for _, size := range pages {
		page := atlas.Page{Size: o.pageSize(size)}
		if len(o.Companions) > 0 {
			page.Companions = make([]atlas.Picture, len(o.Companions))
		}
		a.Pages = append(a.Pages, page)
	}
	return a
}
