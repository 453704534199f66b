package rectpack

import (
	"cmp"
	"image"
	"slices"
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
	if !s.offerFrom(at, byWidth, s.upTo(byWidth, at.room.X, at.room.Y), 2, len(s.shapes)) {
		return false
	}
	s.offerFrom(at, byPrice, len(s.shapes)-1, 6, 24)
	s.offerFrom(at, byHeight, s.upTo(byHeight, at.left.y-at.pit.y, at.room.X), 3, 12)
	if at.right.y != at.left.y {
		s.offerFrom(at, byHeight, s.upTo(byHeight, at.right.y-at.pit.y, at.room.X), 3, 12)
	}
	return true
}

// offerFrom walks down an order from rank until it has offered n shapes, or
// passed over so many misfits. It reports whether it offered any.
func (s *search) offerFrom(at *site, order, rank, n, misfits int) (found bool) {
	ranks, sorted := at.stock.ranks[order], s.sorted[order]
	for rank = ranks.upTo(rank); rank >= 0 && n > 0 && misfits > 0; rank = ranks.upTo(rank - 1) {
		i := sorted[rank]
		if count := s.rowLength(at, &s.shapes[i]); count > 0 {
			s.offer(at, i, int32(count))
			n, found = n-1, true
		} else {
			misfits--
		}
	}
	return found
}

// rowLength returns how many of sh go in the pit. Equal items always go side by
// side: they leave no step between them, and if they are frames of an
// animation, PNG stores what they share once.
func (s *search) rowLength(at *site, sh *shape) int {
	if !fits(sh.size, at.room) {
		return 0
	}
	count := int(at.stock.left[sh.lot])
	if count*sh.size.X > at.room.X {
		count = at.room.X / sh.size.X
	}
	if !sh.due && count*area(sh.size) > at.spareArea {
		count = at.spareArea / area(sh.size)
	}
	return count
}

// offer scores a row of shape i at the better end of the pit.
func (s *search) offer(at *site, i, count int32) {
	sh := &s.shapes[i]
	score := at.base.score - s.worth(sh, count)
	if score >= s.cutoff {
		return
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
		return
	}
	m := at.base
	m.score, m.hash, m.shape, m.count, m.atRight = score, m.hash+sh.hash*uint64(count), i, count, atRight
	if s.moves = append(s.moves, m); len(s.moves) >= 2*s.beam {
		s.keepBest()
	}
}

// worth is the waste that is accepted to place a row of sh. The last term keeps
// large twins in one row, where they make the PNG much smaller.
func (s *search) worth(sh *shape, count int32) int {
	twins := int(count - 1)
	return (sh.price*s.greed+twins*sh.size.X*s.rowGreed)/2 + twins*area(sh.size)/64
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

// keepBest cuts the moves down to the width of the beam. Moves that reach the
// same score with the same items count as one.
func (s *search) keepBest() {
	slices.SortFunc(s.moves, func(a, b move) int {
		if a.score != b.score {
			return cmp.Compare(a.score, b.score)
		}
		return cmp.Compare(a.hash, b.hash)
	})
	s.moves = slices.CompactFunc(s.moves, func(a, b move) bool { return a.score == b.score && a.hash == b.hash })
	if len(s.moves) >= s.beam {
		s.moves = s.moves[:s.beam]
		s.cutoff = s.moves[s.beam-1].score
	}
}
