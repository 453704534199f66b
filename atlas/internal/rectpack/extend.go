package rectpack

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
)

// Extend places the items whose page in old is -1, and moves no other. Those
// must lie within their pages and not overlap.
//
// A new item joins the page of its group if it can. Otherwise it takes free
// space, or else grows a page, or else goes on a new page. Old pages keep their
// index and never shrink, and as few as possible receive items.
func Extend(ctx context.Context, items []Item, old Layout, o Options) (Layout, error) {
	e := extender{
		packer: packer{ctx, items, o},
		Layout: Layout{slices.Clone(old.Pages), slices.Clone(old.Places)},
		least:  o.Largest(),
	}
	boards := make([]*board, len(old.Pages))
	for i, size := range old.Pages {
		boards[i] = &board{index: i, size: size}
	}
	var fresh []int
	homes := map[int]*board{}
	for id, place := range old.Places {
		if place.Page < 0 {
			fresh = append(fresh, id)
			continue
		}
		b := boards[place.Page]
		b.keep(e.spotAt(id, place.At, place.Rotated))
		if group := items[id].Group; group != 0 {
			homes[group] = b
		}
	}
	if err := e.check(fresh); err != nil {
		return Layout{}, err
	}
	for _, id := range fresh {
		e.least = common(e.least, items[id].Size)
		if e.mayTurn(id) {
			e.least = common(e.least, turned(items[id].Size))
		}
	}

	units := e.sendHome(fresh, homes)
	units = e.spread(units, boards, false)
	units = e.spread(units, boards, true)
	return e.complete(e.Layout, idsOf(units))
}

// An extender adds items to the old pages of a layout.
type extender struct {
	packer
	Layout
	least image.Point // no new item is narrower or lower
}

// A board is an old page that may receive items.
type board struct {
	index   int
	size    image.Point
	covered int
	touched bool
	kept    []image.Rectangle // not yet taken out of free
	free    space             // up to the largest size; built on first use
}

// A spot is an item on a board.
type spot struct {
	image.Rectangle
	item    int
	rotated bool
}

func (b *board) keep(s spot) {
	b.kept = append(b.kept, s.Rectangle)
	b.covered += area(s.Size())
}

func (p *packer) spotAt(id int, at image.Point, rotated bool) spot {
	size := p.items[id].Size
	if rotated {
		size = turned(size)
	}
	return spot{image.Rectangle{at, at.Add(size)}, id, rotated}
}

// sendHome puts items on the page of their group, and returns the others as
// units, largest first. Those that miss their group's page go singly.
func (e *extender) sendHome(ids []int, homes map[int]*board) (units []unit) {
	slices.SortStableFunc(ids, func(a, b int) int { return area(e.items[b].Size) - area(e.items[a].Size) })
	for _, group := range e.units(ids) {
		home := homes[e.items[group.ids[0]].Group]
		if home == nil {
			units = append(units, group)
			continue
		}
		for _, single := range e.singles(group) {
			if e.ctx.Err() == nil && !e.put(home, single, true) {
				units = append(units, single)
			}
		}
	}
	slices.SortStableFunc(units, largestFirst)
	return units
}

// spread offers the units to one board after another, and returns those that
// none took. Boards that have changed already come first, then the roomiest.
func (e *extender) spread(units []unit, boards []*board, grow bool) []unit {
	precedence := func(b *board) int {
		if b.touched {
			return math.MaxInt
		}
		return e.room(b, grow)
	}
	slices.SortFunc(boards, func(a, b *board) int { return cmp.Or(cmp.Compare(precedence(b), precedence(a)), a.index-b.index) })
	isPlaced := func(u unit) bool { return e.Places[u.ids[0]].Page >= 0 }
	placed := 0
	for _, b := range boards {
		// Among very many units, a refusal also stands for those of nearly the
		// same area, which bounds the work for each page.
		skip := len(units) / 1024
		for i := 0; i < len(units) && e.ctx.Err() == nil; i++ {
			switch {
			case isPlaced(units[i]):
			case e.put(b, units[i], grow):
				placed++
			default:
				i += skip
			}
		}
		if placed > skip {
			units, placed = slices.DeleteFunc(units, isPlaced), 0
		}
	}
	return slices.DeleteFunc(units, isPlaced)
}

// limit returns the size that b may reach.
func (e *extender) limit(b *board, grow bool) image.Point {
	if largest := e.Largest(); grow && fits(b.size, largest) {
		return largest
	}
	return b.size
}

func (e *extender) room(b *board, grow bool) int { return area(e.limit(b, grow)) - b.covered }

// put places all of u on b, or reports false and changes nothing.
func (e *extender) put(b *board, u unit, grow bool) bool {
	if u.area > e.room(b, grow) {
		return false
	}
	if b.free.buckets == nil {
		b.free.reset(e.limit(b, true), e.least)
		slices.SortFunc(b.kept, readingOrder)
		for _, r := range b.kept {
			b.free.occupy(r)
		}
	}
	before := *b
	spots := make([]spot, 0, len(u.ids))
	for i, id := range u.ids {
		s, size, ok := e.bestSpot(b, id, grow)
		if !ok {
			*b = before
			return false
		}
		if i == 0 && len(u.ids) > 1 {
			before.free = b.free.snapshot()
		}
		b.free.occupy(s.Rectangle)
		b.size = size
		spots = append(spots, s)
	}
	for _, s := range spots {
		e.Places[s.item] = Place{b.index, s.Min, s.rotated}
	}
	e.Pages[b.index], b.covered, b.touched = b.size, b.covered+u.area, true
	return true
}

// bestSpot finds where an item grows b least, and then fits most snugly. It
// also returns the size of b with the item there.
func (e *extender) bestSpot(b *board, id int, grow bool) (best spot, size image.Point, ok bool) {
	const enough = 256 // free spots to choose from
	var bestCost [3]int
	for _, rotated := range [...]bool{false, true} {
		if rotated && !e.mayTurn(id) {
			break
		}
		s, seen := e.spotAt(id, image.Point{}, rotated), 0
		for r := range b.free.holding(s.Max) {
			corner, grown := r.Min.Add(s.Max), b.size
			if fits(corner, b.size) {
				seen++
			} else if grown = e.round(cover(b.size, corner)); !grow {
				continue
			}
			gap := common(r.Max, grown).Sub(corner)
			cost := [3]int{bulk(grown), min(gap.X, gap.Y), max(gap.X, gap.Y)}
			if !ok || slices.Compare(cost[:], bestCost[:]) < 0 {
				best, size, bestCost, ok = spot{s.Add(r.Min), id, rotated}, grown, cost, true
			}
			if seen == enough {
				break
			}
		}
	}
	return best, size, ok
}

// bulk is the area of a page, and more if the page is long and thin.
func bulk(size image.Point) int {
	long := max(size.X, size.Y)
	return area(size) + max(area(size), long*long/maxAspect)
}
