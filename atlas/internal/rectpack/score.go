package rectpack

import (
	"image"
	"math"
	"math/bits"
)

// A move extends a partial by a row of equal items, after giving up some pits.
type move struct {
	score    int    // less is better
	hash     uint64 // of the set of items placed after it
	from     int32  // in the beam
	abandons int32
	shape    int32
	count    int32
	atRight  bool
}

// A site is a pit of one partial, for which moves are scored.
type site struct {
	left, pit, right ledge
	room             image.Point // up to the ceiling
	stock            *stock
	least            image.Point // no item in stock is narrower or lower
	spareArea        int         // the most that a move may spend on items that are not due
	base             move
}

// expand offers the promising moves from one partial that waste at most slack.
func (s *search) expand(from *partial, index int32, slack int) {
	s.scratch = append(s.scratch[:0], from.sky...)
	at := site{stock: &from.stock, least: from.stock.least(s.catalogue), base: move{from: index, hash: from.hash}}
	for waste, found := from.waste, false; waste <= slack; at.base.abandons++ {
		sky := s.scratch
		i := sky.pit(s.sweep)
		if i < 0 {
			return
		}
		at.left, at.pit, at.right = sky[i-1], sky[i], sky[i+1]
		at.room = image.Pt(at.pit.w, s.box.Y-at.pit.y)
		at.spareArea = s.spareArea(from, waste)
		if fits(at.least, at.room) {
			at.base.score = waste - from.earned + s.raggedness(sky, at.least) -
				s.stepPenalty(at.left, at.pit) - s.stepPenalty(at.pit, at.right)
			found = s.offerAll(&at) || found
		}
		// A shallow pit may be better lost than filled.
		lost := s.scratch.abandon(i)
		if found && lost > s.stepCost {
			return
		}
		waste += lost
	}
}

// spareArea keeps spare items from crowding out those that are due.
func (s *search) spareArea(from *partial, waste int) int {
	if from.dueArea == s.dueArea {
		return area(s.box)
	}
	return (area(s.box) - s.dueArea - waste - (from.area - from.dueArea)) / 2
}

// offerAll offers the shapes that come closest to the width of the pit, the
// dearest, and those that come closest to the height of either side. It reports
// whether any shape fits.
func (s *search) offerAll(at *site) bool {
	const patience = 24
	widths, heights := &s.lists[byWidth], &s.lists[byHeight]
	widest, tallest := widths.last(at.room.X), heights.last(at.room.Y)
	if !s.offerFrom(at, byWidth, widest, heights.grade(tallest), len(s.shapes)) {
		return false
	}
	grade := widths.grade(widest)
	s.offerFrom(at, byPrice, len(s.shapes)-1, grade, patience)
	s.offerFrom(at, byHeight, heights.last(at.left.y-at.pit.y), grade, patience)
	if at.right.y != at.left.y {
		s.offerFrom(at, byHeight, heights.last(at.right.y-at.pit.y), grade, patience)
	}
	return true
}

// offerFrom walks down a list from rank, among the shapes of at most a grade,
// until it has offered enough or looked at so many. It reports whether it offered any.
func (s *search) offerFrom(at *site, order, rank, grade, patience int) (found bool) {
	n := s.offers[order]
	l := &s.lists[order]
	inStock, small := at.stock.ranks[order], l.within[grade]
	for w, mask := rank>>6, uint64(2)<<(rank&63)-1; w >= 0 && patience > 0; w, mask = w-1, math.MaxUint64 {
		for word := inStock[w] & small[w] & mask; word != 0 && patience > 0; patience-- {
			bit := bits.Len64(word) - 1
			word &^= 1 << bit
			if e := l.entries[w<<6+bit]; int(e.w) <= at.room.X && int(e.h) <= at.room.Y && s.offer(at, e.shape) {
				n, found = n-1, true
				if n == 0 {
					return true
				}
			}
		}
	}
	return found
}

// rowLength returns how many of sh go in the pit. Equal items always go side by
// side: they leave no step between them, and if they are frames of an
// animation, PNG stores what they share once.
func (s *search) rowLength(at *site, sh *shape) int {
	count := int(at.stock.left[sh.lot])
	if count*sh.size.X > at.room.X {
		count = at.room.X / sh.size.X
	}
	if !sh.due && count*area(sh.size) > at.spareArea {
		count = at.spareArea / area(sh.size)
	}
	return count
}

// offer scores a row of shape i at the better end of a pit that has room for one.
// It reports whether the shape may go there.
func (s *search) offer(at *site, i int32) bool {
	sh := &s.shapes[i]
	count := int32(s.rowLength(at, sh))
	if count <= 0 {
		return false
	}
	score := at.base.score - s.worth(sh, count)
	if score >= s.cutoff {
		return true
	}
	top := ledge{w: int(count) * sh.size.X, y: at.pit.y + sh.size.Y}
	if headroom := s.box.Y - top.y; headroom < at.least.Y {
		score += headroom * top.w
	}
	left, right := s.stepPenalty(at.left, top), s.stepPenalty(top, at.right)
	atRight := false
	if rest := (ledge{w: at.pit.w - top.w, y: at.pit.y}); rest.w == 0 {
		score += left + right
	} else {
		left += s.stepPenalty(rest, at.right)
		right += s.stepPenalty(at.left, rest)
		if rest.w < at.least.X {
			left += rest.w * (min(top.y, at.right.y) - rest.y)
			right += rest.w * (min(top.y, at.left.y) - rest.y)
		}
		atRight = right < left || right == left && at.right.y > at.left.y
		score += s.stepPenalty(rest, top) + min(left, right)
	}
	if score >= s.cutoff {
		return true
	}
	m := at.base
	m.score, m.hash, m.shape, m.count, m.atRight = score, m.hash+sh.hash*uint64(count), i, count, atRight
	s.admit(m)
	return true
}

// worth is the waste that is accepted to place a row of sh. The last term keeps
// large twins in one row, where they make the PNG much smaller.
func (s *search) worth(sh *shape, count int32) int {
	twins := int(count - 1)
	return (sh.price*s.greed+twins*sh.size.X*s.rowGreed)>>1 + twins*area(sh.size)/64
}

// stepPenalty is the waste expected from the step between two ledges: that of
// levelling it if it is low, and the going rate otherwise.
func (s *search) stepPenalty(a, b ledge) int {
	return min(s.stepCost, max((b.y-a.y)*a.w, (a.y-b.y)*b.w))
}

// raggedness is the waste expected from a skyline: from its steps, and from the
// spaces that are too low or too narrow for any item.
func (s *search) raggedness(sky skyline, least image.Point) (sum int) {
	for i := 1; i < len(sky); i++ {
		l := sky[i]
		sum += s.stepPenalty(sky[i-1], l)
		if headroom := s.box.Y - l.y; headroom < least.Y {
			sum += headroom * l.w
		} else if l.w < least.X {
			sum += l.w * max(0, min(sky[i-1].y, sky[i+1].y)-l.y)
		}
	}
	return sum
}

// admit puts m among the moves, which are the best so far in order. Moves that
// reach the same score with the same items count as one.
func (s *search) admit(m move) {
	at := 0
	for end := len(s.moves); at < end; {
		if mid := (at + end) >> 1; s.moves[mid].score < m.score {
			at = mid + 1
		} else {
			end = mid
		}
	}
	for ; at < len(s.moves) && s.moves[at].score == m.score; at++ {
		if s.moves[at].hash == m.hash {
			return
		}
	}
	if len(s.moves) < s.beam {
		s.moves = append(s.moves, m)
	}
	copy(s.moves[at+1:], s.moves[at:])
	s.moves[at] = m
	if len(s.moves) == s.beam {
		s.cutoff = s.moves[s.beam-1].score
	}
}
