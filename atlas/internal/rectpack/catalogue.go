package rectpack

import (
	"image"
	"math/bits"
	"slices"
)

// A lot is a set of items that the search need not tell apart: of one size, and
// so close in the input that they probably look alike.
type lot struct {
	ids        []int
	first, end int32 // its shapes: as given, and turned if that is allowed
}

const (
	lotGap   = 16   // the greatest distance in the input between neighbours in a lot
	manyLots = 8192 // beyond this only size matters, as each lot slows the search
)

// A shape is a lot in one orientation.
type shape struct {
	size    image.Point
	price   int // the waste worth accepting to be rid of one: large items get harder to place
	lot     int
	rotated bool
	due     bool   // a page without these items is of no use
	hash    uint64 // of the lot; a set of items is known by the sum
	rank    [orders]int32
}

func (s *shape) rowSize(count int32) image.Point { return image.Pt(int(count)*s.size.X, s.size.Y) }

// The orders in which a catalogue lists its shapes.
const (
	byPrice = iota
	byWidth
	byHeight
	orders
)

// key sorts s in an order. It takes 40 bits at most.
func (s *shape) key(order int) uint64 {
	switch order {
	case byWidth:
		return uint64(s.size.X)<<20 | uint64(s.size.Y)
	case byHeight:
		return uint64(s.size.Y)<<20 | uint64(s.size.X)
	default:
		return uint64(s.price)
	}
}

// A list has the shapes by rising key. A shape's place in it is its rank.
type list struct {
	entries []entry
	// upTo has for each length the last rank of at most that width or height, or
	// -1. It ends at the greatest, and the list by price has none.
	upTo []int32
	// within has for each grade the ranks of the shapes of at most that grade: in
	// height for the list by width, and in width for the others. It lets a search
	// pass over 64 shapes at a time that are too large for a pit.
	within     [grades]bitset
	gradeScale int // grades for each rank, in 32 binary places
}

// An entry repeats what a search needs to turn a shape down.
type entry struct{ shape, w, h int32 }

// grades is the number of equal parts into which a list is divided.
const grades = 32

// last returns the last rank of at most the given width or height, or -1.
func (l *list) last(length int) int { return int(l.upTo[min(length, len(l.upTo)-1)]) }

// grade returns that of a rank.
func (l *list) grade(rank int) int { return rank * l.gradeScale >> 32 }

// A catalogue indexes the items on offer for a page. Searches share it.
type catalogue struct {
	lots          []lot
	shapes        []shape
	lists         [orders]list
	count         int
	area, dueArea int
	side          int // of a square of the mean area: the unit of prices and penalties
}

// catalogue indexes items that are due on the page, and spare ones that may go
// there too.
func (p *packer) catalogue(due, spare []int) *catalogue {
	c := &catalogue{count: len(due) + len(spare), dueArea: p.areaOf(due)}
	c.area = c.dueArea + p.areaOf(spare)
	c.side = sqrt(c.area / c.count)
	c.lots, c.shapes = make([]lot, 0, min(c.count, manyLots)), make([]shape, 0, min(c.count, manyLots))
	c.addLots(p, due, true)
	c.addLots(p, spare, false)
	for order := range orders {
		c.sort(order)
	}
	c.sieve(byPrice, byWidth)
	c.sieve(byHeight, byWidth)
	c.sieve(byWidth, byHeight)
	return c
}

// sort makes the list of an order. Of equal shapes, the earliest comes last.
func (c *catalogue) sort(order int) {
	const indexBits, indexMask = 24, 1<<24 - 1
	keys := make([]uint64, len(c.shapes))
	for i := range keys {
		keys[i] = c.shapes[i].key(order)<<indexBits | uint64(indexMask-i)
	}
	slices.Sort(keys)
	l := &c.lists[order]
	l.entries, l.gradeScale = make([]entry, len(keys)), grades<<32/len(keys)
	for rank, key := range keys {
		i := int32(indexMask - key&indexMask)
		sh := &c.shapes[i]
		sh.rank[order], l.entries[rank] = int32(rank), entry{i, int32(sh.size.X), int32(sh.size.Y)}
	}
	if order == byPrice {
		return
	}
	length := func(key uint64) int { return int(key >> (indexBits + 20)) }
	l.upTo = make([]int32, 0, length(keys[len(keys)-1])+1)
	for rank, key := range keys {
		for len(l.upTo) < length(key) {
			l.upTo = append(l.upTo, int32(rank-1))
		}
	}
	l.upTo = append(l.upTo, int32(len(keys)-1))
}

// sieve fills in the within of one list, by the grades in another.
func (c *catalogue) sieve(order, by int) {
	l, words := &c.lists[order], len(c.shapes)/64+1
	all := make(bitset, grades*words)
	for grade := range l.within {
		l.within[grade] = all[grade*words:][:words]
	}
	for i := range c.shapes {
		rank := &c.shapes[i].rank
		l.within[c.lists[by].grade(int(rank[by]))].flip(int(rank[order]))
	}
	for i := words; i < len(all); i++ {
		all[i] |= all[i-words]
	}
}

func (c *catalogue) addLots(p *packer, ids []int, due bool) {
	type open struct{ lot, lastID int32 }
	var (
		latest = map[uint64]open{} // for each size and freedom to turn
		lotOf  = make([]int32, len(ids))
		counts = make([]int, 0, len(ids))
		first  = len(c.lots)
	)
	for i, id := range ids {
		size, turns := p.items[id].Size, p.mayTurn(id)
		kind := uint64(size.X)<<32 | uint64(size.Y)<<1
		if turns {
			kind++
		}
		o, ok := latest[kind]
		if !ok || id-int(o.lastID) > lotGap && len(c.lots) < manyLots {
			o.lot, counts = int32(len(c.lots)), append(counts, 0)
			c.lots = append(c.lots, lot{first: int32(len(c.shapes))})
			c.addShape(p, shape{size: size, due: due})
			if turns {
				c.addShape(p, shape{size: turned(size), rotated: true, due: due})
			}
		}
		latest[kind], lotOf[i] = open{o.lot, int32(id)}, o.lot
		counts[int(o.lot)-first]++
	}
	room := make([]int, len(ids))
	for i, n := range counts {
		c.lots[first+i].ids, room = room[:0:n], room[n:]
	}
	for i, id := range ids {
		l := &c.lots[lotOf[i]]
		l.ids = append(l.ids, id)
	}
}

// addShape prices s and adds it to the last lot.
func (c *catalogue) addShape(p *packer, s shape) {
	s.lot = len(c.lots) - 1
	s.price = s.size.X + s.size.Y
	if c.area >= area(p.Largest()) { // what is left over takes room on another page
		s.price += area(s.size) / c.side
	}
	// This counts only for an item that takes much of a page.
	s.price += area(s.size) * area(s.size) / area(p.Largest()) / (4 * c.side)
	if s.due {
		s.price += 6 * c.side
	}
	if s.rotated {
		s.price-- // a tie leaves the item upright
	}
	hi, lo := bits.Mul64(uint64(s.lot+1)*0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9)
	s.hash = hi ^ lo
	c.shapes = append(c.shapes, s)
	c.lots[s.lot].end = int32(len(c.shapes))
}

// least returns the least width and the least height in c.
func (c *catalogue) least() image.Point {
	return image.Pt(int(c.lists[byWidth].entries[0].w), int(c.lists[byHeight].entries[0].h))
}
