package pack

import (
	"context"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// placeOnKeptPages is placeAfresh for [Options.KeepPages]. It takes the fresh
// layout if that moves no sprite to another page. Otherwise unchanged sprites
// keep their places, so that a second build changes nothing. It changes homes.
func (l *Layout) placeOnKeptPages(ctx context.Context, pieces []*Piece, homes []*slot, animations []atlas.Animation) (rectpack.Layout, error) {
	o := &l.options
	fresh, err := l.placeAfresh(ctx, pieces, homes, animations)
	if err != nil || !l.movesSprites(pieces, homes, fresh) {
		return fresh, err
	}
	freshSlots, freshHomes, freshPages := l.slots, slices.Clone(homes), l.pagesOf(homes, fresh)
	pages := keepPlaces(pieces, homes, o.KeepPages, o)
	var items []rectpack.Item
	l.slots, items = layoutItems(pieces, homes, animations, o)
	layout := l.keptPlaces(pages)
	for page, residents := range l.residents(pieces, homes) {
		if slices.ContainsFunc(residents, func(i int) bool { return layout.Places[i].Page < 0 }) {
			if err := l.refill(ctx, &layout, page, residents, items); err != nil {
				return layout, err
			}
		}
	}
	layout, err = l.extend(ctx, items, layout)
	if err == nil && slices.Equal(l.pagesOf(homes, layout), freshPages) { // which the next build would take
		l.slots, layout = freshSlots, fresh
		copy(homes, freshHomes)
	}
	return layout, err
}

// pagesOf returns the page of each of homes in a layout of l.slots.
func (l *Layout) pagesOf(homes []*slot, layout rectpack.Layout) []int {
	numbers, pages := l.slotNumbers(), make([]int, len(homes))
	for i, home := range homes {
		pages[i] = layout.Places[numbers[home]].Page
	}
	return pages
}

func (l *Layout) slotNumbers() map[*slot]int {
	numbers := make(map[*slot]int, len(l.slots))
	for i, s := range l.slots {
		numbers[s] = i
	}
	return numbers
}

// earlierPages calls visit with the number of the slot, and the page, of each piece in KeepPages.
func (l *Layout) earlierPages(pieces []*Piece, homes []*slot, visit func(slot, page int)) {
	pageOf, number := map[string]int{}, l.slotNumbers()
	for _, s := range l.options.KeepPages.Sprites {
		pageOf[s.Name] = s.Page
	}
	for i, piece := range pieces {
		if page, ok := pageOf[piece.Sprite.Name]; ok {
			visit(number[homes[i]], page)
		}
	}
}

func (l *Layout) movesSprites(pieces []*Piece, homes []*slot, layout rectpack.Layout) (moves bool) {
	l.earlierPages(pieces, homes, func(slot, page int) { moves = moves || layout.Places[slot].Page != page })
	return moves
}

// residents returns the numbers of the slots that belong on each earlier page.
func (l *Layout) residents(pieces []*Piece, homes []*slot) [][]int {
	byPage, seen := make([][]int, len(l.options.KeepPages.Pages)), make([]bool, len(l.slots))
	l.earlierPages(pieces, homes, func(i, page int) {
		if l.slots[i].kept {
			page = l.slots[i].page
		}
		if !seen[i] {
			byPage[page], seen[i] = append(byPage[page], i), true
		}
	})
	return byPage
}

// refill finds room on a page for those of its residents whose size has
// changed: by packing it afresh, or else around the others. Any that still do
// not fit are left without a place.
func (l *Layout) refill(ctx context.Context, layout *rectpack.Layout, page int, residents []int, items []rectpack.Item) error {
	o := &l.options
	own, around := make([]rectpack.Item, len(residents)), rectpack.Layout{Pages: layout.Pages[page : page+1]}
	whole := make([]rectpack.Item, len(residents))
	for k, i := range residents {
		place := layout.Places[i]
		place.Page = min(place.Page, 0)
		own[k], around.Places = rectpack.Item{Size: items[i].Size, Upright: items[i].Upright}, append(around.Places, place)
		whole[k] = l.slots[i].freed().item(o)
	}
	placed, err := cachedLayout(ctx, l.cache, whole, o.layout())
	if err == nil && len(placed.Pages) == 1 {
		for _, i := range residents {
			*l.slots[i] = *l.slots[i].freed()
			items[i] = l.slots[i].item(o)
		}
	} else if placed, err = rectpack.Extend(ctx, own, around, o.layout()); err != nil {
		return err
	}
	layout.Pages[page] = placed.Pages[0]
	for k, i := range residents {
		if place := placed.Places[k]; place.Page == 0 {
			place.Page = page
			layout.Places[i] = place
		}
	}
	return nil
}

// freed returns a copy of the slot that may be placed anywhere.
func (s slot) freed() *slot {
	s.kept, s.rotation = false, atlas.Upright
	return &s
}
