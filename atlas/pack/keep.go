package pack

import (
	"context"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// worthRepacking is the least [Layout.FreshSaving] that is reported.
const worthRepacking = 0.15

// placeAroundKept is placeAfresh for [Options.KeepLayout]. It changes homes.
func (l *Layout) placeAroundKept(ctx context.Context, pieces []*Piece, homes []*slot, animations []atlas.Animation) (rectpack.Layout, error) {
	o := &l.options
	_, freshItems := layoutItems(pieces, homes, animations, o)
	pages := keepPlaces(pieces, homes, o.KeepLayout, o)
	if !slices.ContainsFunc(homes, func(s *slot) bool { return s.kept }) {
		return l.placeAfresh(ctx, pieces, homes, animations)
	}
	var items []rectpack.Item
	l.slots, items = layoutItems(pieces, homes, animations, o)
	placed, err := l.extend(ctx, items, l.keptPlaces(pages))
	if err != nil {
		return placed, err
	}
	l.FreshSaving, err = l.freshSaving(ctx, freshItems, totalArea(placed.Pages))
	return placed, err
}

// keptPlaces returns a layout of the pages with only the slots that were kept.
func (l *Layout) keptPlaces(pages []image.Point) rectpack.Layout {
	old := rectpack.Layout{Pages: pages}
	for _, s := range l.slots {
		place := rectpack.Place{Page: -1}
		if s.kept {
			place = rectpack.Place{Page: s.page, At: image.Pt(max(s.cell.Min.X, 0), max(s.cell.Min.Y, 0)).Div(l.options.block())}
		}
		old.Places = append(old.Places, place)
	}
	return old
}

// extend places the items that old has no place for.
func (l *Layout) extend(ctx context.Context, items []rectpack.Item, old rectpack.Layout) (rectpack.Layout, error) {
	placed, err := rectpack.Extend(ctx, items, old, l.options.layout())
	if err != nil {
		return placed, err
	}
	// An empty page stays only to keep the numbers of those after it.
	last := slices.MaxFunc(placed.Places, func(a, b rectpack.Place) int { return a.Page - b.Page })
	placed.Pages = placed.Pages[:last.Page+1]
	return placed, nil
}

// freshSaving packs the items only if their own area leaves enough to save.
func (l *Layout) freshSaving(ctx context.Context, items []rectpack.Item, keptArea float64) (float64, error) {
	sizes := make([]image.Point, len(items))
	for i, item := range items {
		sizes[i] = item.Size
	}
	if 1-totalArea(sizes)/keptArea < worthRepacking {
		return 0, nil
	}
	fresh, err := cachedLayout(ctx, l.cache, items, l.options.layout())
	if saving := 1 - totalArea(fresh.Pages)/keptArea; err == nil && saving >= worthRepacking {
		return saving, nil
	}
	return 0, err
}

func totalArea(sizes []image.Point) (area float64) {
	for _, size := range sizes {
		area += float64(size.X * size.Y)
	}
	return area
}

// keepPlaces changes homes so that each piece has its place in earlier,
// where that is still right for it. It returns the earlier pages, in blocks.
func keepPlaces(pieces []*Piece, homes []*slot, earlier *atlas.Atlas, o *Options) []image.Point {
	type place struct {
		home *slot
		page int
		rect image.Rectangle
	}
	before, pages := spritesByName(earlier), o.pagesHolding(earlier)
	claimed, taken := map[place]*slot{}, occupancy{}
	// A new duplicate joins a slot that was kept for its pixels.
	keptFor := map[*slot]*slot{}
	for i, piece := range pieces {
		old, home := before[piece.Sprite.Name], homes[i]
		if old == nil {
			continue
		}
		at := place{home, old.Page, old.Rect}
		if claimed[at] == nil {
			s, ok := home.keptAt(old, o)
			if !ok || !taken.claim(s.page, s.cell) {
				continue
			}
			claimed[at] = s
			o.growToHold(pages, s)
		}
		homes[i] = claimed[at]
		if keptFor[home] == nil {
			keptFor[home] = homes[i]
		}
	}
	for i, home := range homes {
		if s := keptFor[home]; s != nil {
			homes[i] = s
		}
	}
	return pages
}

func spritesByName(a *atlas.Atlas) map[string]*atlas.Sprite {
	byName := make(map[string]*atlas.Sprite, len(a.Sprites))
	for i := range a.Sprites {
		byName[a.Sprites[i].Name] = &a.Sprites[i]
	}
	return byName
}

// pagesHolding returns the pages of an earlier atlas, in blocks.
func (o *Options) pagesHolding(earlier *atlas.Atlas) []image.Point {
	pages := make([]image.Point, len(earlier.Pages))
	for i, page := range earlier.Pages {
		pages[i] = o.pageHolding(page.Size)
	}
	return pages
}

// growToHold makes room on its page for a kept slot's gutter.
func (o *Options) growToHold(pages []image.Point, s *slot) {
	grown := o.pageHolding(s.cell.Max)
	pages[s.page] = image.Pt(max(pages[s.page].X, grown.X), max(pages[s.page].Y, grown.Y))
}

// keptAt returns a slot with the same pixels at old's place, if the options allow it.
func (s *slot) keptAt(old *atlas.Sprite, o *Options) (*slot, bool) {
	size, sprite := s.shape(old.Rotation, o)
	at, page := old.Rect.Min.Sub(sprite.Min), o.largestPage()
	// A cell that spans the page shares no block with another, wherever it starts.
	onBlocks := func(start, length, page int) bool {
		return start%o.block() == 0 || start%o.spriteUnit() == 0 && start < 0 && start+length >= page
	}
	ok := sprite.Size() == old.Rect.Size() &&
		(old.Rotation == atlas.Upright || old.Rotation == s.turn(o) && !s.upright) &&
		onBlocks(at.X, size.X, page.X) && onBlocks(at.Y, size.Y, page.Y) &&
		old.Rect.In(image.Rectangle{Max: page})
	cell := image.Rectangle{at, at.Add(size)}
	return &slot{piece: s.piece, data: s.data, kept: true, page: old.Page, rotation: old.Rotation, rect: old.Rect, cell: cell}, ok
}

// pageHolding returns the smallest page that the options allow with room for
// size, or else the largest, in blocks.
func (o *Options) pageHolding(size image.Point) image.Point {
	if o.Square {
		size = image.Pt(max(size.X, size.Y), max(size.X, size.Y))
	}
	side := func(pixels, most int) int {
		n := roundUp(pixels, o.block()) / o.block()
		if o.POT {
			n = powerOfTwoFrom(max(pixels, o.block())) / o.block()
		}
		return min(n, most)
	}
	largest := o.layout().Largest()
	return image.Pt(side(size.X, largest.X), side(size.Y, largest.Y))
}

// occupancy lists the rectangles that touch each square of a coarse grid.
type occupancy map[[3]int][]image.Rectangle

const occupancySide = 64

// at returns the rectangle that holds a point of a page.
func (taken occupancy) at(page int, p image.Point) (image.Rectangle, bool) {
	for _, r := range taken[[3]int{page, p.X / occupancySide, p.Y / occupancySide}] {
		if p.In(r) {
			return r, true
		}
	}
	return image.Rectangle{}, false
}

// claim adds r to its page unless it overlaps a rectangle there.
func (taken occupancy) claim(page int, r image.Rectangle) bool {
	const side = occupancySide
	var squares [][3]int
	for y := r.Min.Y / side; y <= (r.Max.Y-1)/side; y++ {
		for x := r.Min.X / side; x <= (r.Max.X-1)/side; x++ {
			square := [3]int{page, x, y}
			for _, other := range taken[square] {
				if other.Overlaps(r) {
					return false
				}
			}
			squares = append(squares, square)
		}
	}
	for _, square := range squares {
		taken[square] = append(taken[square], r)
	}
	return true
}
