package rectpack

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// A lot is a set of items that the search need not tell apart: of one size, and
// so close in the input that they probably look alike.
type lot struct {
	ids    []int
	shapes []int32 // as given, and turned if that is allowed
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
	rank    [orders]int
}

func (s *shape) rowSize(count int32) image.Point { return image.Pt(int(count)*s.size.X, s.size.Y) }

// The orders in which a catalogue lists its shapes.
const (
	byPrice = iota
	byWidth
	byHeight
	orders
)

// key sorts by major, then minor.
func key(major, minor int) int64 { return int64(major)<<32 + int64(minor) }

func (s *shape) key(order int) int64 {
	switch order {
	case byWidth:
		return key(s.size.X, s.size.Y)
	case byHeight:
		return key(s.size.Y, s.size.X)
	default:
		return int64(s.price)
	}
}

// A catalogue indexes the items on offer for a page. Searches share it.
type catalogue struct {
	lots          []lot
	shapes        []shape
	sorted        [orders][]int32 // shapes by rising key
	keys          [orders][]int64 // parallel to sorted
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
	c.addLots(p, due, true)
	c.addLots(p, spare, false)
	for order := range orders {
		sorted := make([]int32, len(c.shapes))
		keys := make([]int64, len(c.shapes))
		for i := range sorted {
			sorted[i], keys[i] = int32(i), c.shapes[i].key(order)
		}
		slices.SortFunc(sorted, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), int(b-a)) })
		for rank, i := range sorted {
			c.shapes[i].rank[order], keys[rank] = rank, c.shapes[i].key(order)
		}
		c.sorted[order], c.keys[order] = sorted, keys
	}
	return c
}

func (c *catalogue) addLots(p *packer, ids []int, due bool) {
	type kind struct {
		size  image.Point
		turns bool
	}
	index := map[kind]int{}
	for _, id := range ids {
		k := kind{p.items[id].Size, p.mayTurn(id)}
		i, ok := index[k]
		if !ok || id-c.lots[i].ids[len(c.lots[i].ids)-1] > lotGap && len(c.lots) < manyLots {
			i = len(c.lots)
			index[k] = i
			c.lots = append(c.lots, lot{})
			c.addShape(p, shape{size: k.size, due: due})
			if k.turns {
				c.addShape(p, shape{size: turned(k.size), rotated: true, due: due})
			}
		}
		c.lots[i].ids = append(c.lots[i].ids, id)
	}
}

// addShape prices s and adds it to the last lot.
func (c *catalogue) addShape(p *packer, s shape) {
	s.lot = len(c.lots) - 1
	// The last term counts only for an item that takes much of a page.
	s.price = s.size.X + s.size.Y + area(s.size)*area(s.size)/area(p.Largest())/(4*c.side)
	if s.due {
		s.price += 6 * c.side
	}
	if s.rotated {
		s.price-- // a tie leaves the item upright
	}
	hi, lo := bits.Mul64(uint64(s.lot+1)*0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9)
	s.hash = hi ^ lo
	c.lots[s.lot].shapes = append(c.lots[s.lot].shapes, int32(len(c.shapes)))
	c.shapes = append(c.shapes, s)
}

// upTo returns the last rank whose key is at most the given one, or -1.
func (c *catalogue) upTo(order, major, minor int) int {
	rank, _ := slices.BinarySearch(c.keys[order], key(major, minor+1))
	return rank - 1
}

// least returns the least width and the least height in c.
func (c *catalogue) least() image.Point {
	return image.Pt(int(c.keys[byWidth][0]>>32), int(c.keys[byHeight][0]>>32))
}

// A stock is the part of a catalogue that is still to be placed.
type stock struct {
	left  []int32        // items in each lot
	ranks [orders]bitset // the shapes of lots that are not empty
}

func (c *catalogue) fullStock() stock {
	s := stock{left: make([]int32, len(c.lots))}
	for i := range c.lots {
		s.left[i] = int32(len(c.lots[i].ids))
	}
	for order := range orders {
		s.ranks[order] = make(bitset, len(c.shapes)/64+1)
		for rank := range c.shapes {
			s.ranks[order].flip(rank)
		}
	}
	return s
}

func (s *stock) copyFrom(from *stock) {
	s.left = append(s.left[:0], from.left...)
	for order := range orders {
		s.ranks[order] = append(s.ranks[order][:0], from.ranks[order]...)
	}
}

// take removes n items of a lot.
func (s *stock) take(c *catalogue, lot int, n int32) {
	if s.left[lot] -= n; s.left[lot] > 0 {
		return
	}
	for _, i := range c.lots[lot].shapes {
		for order, rank := range c.shapes[i].rank {
			s.ranks[order].flip(rank)
		}
	}
}

// least returns the least width and the least height in s, which is not empty.
func (s *stock) least(c *catalogue) image.Point {
	return image.Pt(
		int(c.keys[byWidth][s.ranks[byWidth].first()]>>32),
		int(c.keys[byHeight][s.ranks[byHeight].first()]>>32))
}

type bitset []uint64

func (b bitset) flip(i int) { b[i>>6] ^= 1 << (i & 63) }

// first returns the least member, or -1.
func (b bitset) first() int {
	for i, word := range b {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// upTo returns the greatest member that is at most i, or -1.
func (b bitset) upTo(i int) int {
	for ; i >= 0; i = i&^63 - 1 {
		if word := b[i>>6] << (63 - i&63); word != 0 {
			return i - bits.LeadingZeros64(word)
		}
	}
	return -1
}
