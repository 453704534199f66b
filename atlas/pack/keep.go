package pack

import (
	"context"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// keepPlaces changes homes so that each piece has its place in o.KeepLayout,
// where that is still right for it. It returns the earlier pages, in blocks.
func keepPlaces(pieces []*Piece, homes []*slot, o *Options) []image.Point {
	type place struct {
		home *slot
		page int
		rect image.Rectangle
	}
	before := make(map[string]*atlas.Sprite, len(o.KeepLayout.Sprites))
	for i := range o.KeepLayout.Sprites {
		before[o.KeepLayout.Sprites[i].Name] = &o.KeepLayout.Sprites[i]
	}
	pages := make([]image.Point, len(o.KeepLayout.Pages))
	for i, page := range o.KeepLayout.Pages {
		pages[i] = o.pageHolding(page.Size)
	}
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
			grown := o.pageHolding(s.cell.Max)
			pages[s.page] = image.Pt(max(pages[s.page].X, grown.X), max(pages[s.page].Y, grown.Y))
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

// keptAt returns a slot with the same pixels at old's place, if the options allow it.
func (s *slot) keptAt(old *atlas.Sprite, o *Options) (*slot, bool) {
	size, sprite := s.shape(old.Rotation, o)
	at := old.Rect.Min.Sub(sprite.Min)
	ok := sprite.Size() == old.Rect.Size() &&
		(old.Rotation == atlas.Upright || old.Rotation == o.Rotate && !s.upright) &&
		at.X%o.block() == 0 && at.Y%o.block() == 0 &&
		old.Rect.In(image.Rectangle{Max: o.largestPage()})
	cell := image.Rectangle{at, at.Add(size)}
	return &slot{piece: s.piece, kept: true, page: old.Page, rotation: old.Rotation, rect: old.Rect, cell: cell}, ok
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
			n = 1 << bits.Len(uint(n-1))
		}
		return min(n, most)
	}
	largest := o.layout().Largest()
	return image.Pt(side(size.X, largest.X), side(size.Y, largest.Y))
}

// extend places the slots that were not kept around those that were.
func extend(ctx context.Context, slots []*slot, items []rectpack.Item, pages []image.Point, o *Options) (rectpack.Layout, error) {
	old := rectpack.Layout{Pages: pages, Places: make([]rectpack.Place, len(slots))}
	anyKept := false
	for i, s := range slots {
		old.Places[i].Page = -1
		if s.kept {
			anyKept = true
			old.Places[i] = rectpack.Place{Page: s.page, At: image.Pt(max(s.cell.Min.X, 0), max(s.cell.Min.Y, 0)).Div(o.block())}
		}
	}
	if !anyKept {
		return rectpack.Pack(ctx, items, o.layout())
	}
	return rectpack.Extend(ctx, items, old, o.layout())
}

// occupancy lists the rectangles that touch each square of a coarse grid.
type occupancy map[[3]int][]image.Rectangle

// claim adds r to its page unless it overlaps a rectangle there.
func (taken occupancy) claim(page int, r image.Rectangle) bool {
	const side = 64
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
