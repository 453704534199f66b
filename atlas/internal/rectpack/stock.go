package rectpack

import (
	"image"
	"slices"
)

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
		s.ranks[order] = slices.Clone(c.lists[order].within[grades-1])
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
	s.left[lot] -= n
	if s.left[lot] > 0 {
		return
	}
	for i := c.lots[lot].first; i < c.lots[lot].end; i++ {
		for order, rank := range c.shapes[i].rank {
			s.ranks[order].flip(int(rank))
		}
	}
}

// least returns the least width and the least height in s, which is not empty.
func (s *stock) least(c *catalogue) image.Point {
	return image.Pt(
		int(c.lists[byWidth].entries[s.ranks[byWidth].first()].w),
		int(c.lists[byHeight].entries[s.ranks[byHeight].first()].h))
}
