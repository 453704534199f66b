package rectpack

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A trial is one attempt to fill a box.
type trial struct {
	box   image.Point
	beam  int // partial layouts kept at each depth
	sweep sweep
	step  int // the penalty for a step in the skyline, in quarters of the catalogue's side
	greed int // the weight of prices, in sixteenths
}

// A partial is a layout in the making.
type partial struct {
	sky           skyline
	stock         stock
	waste         int // area under the skyline that no item covers
	earned        int // the prices of the items placed
	area, dueArea int // of the items placed
	hash          uint64
	last          int32 // in the trail, or -1
	heirs         int
}

// A move extends a partial by one item, after giving up some pits.
type move struct {
	score       int    // less is better
	hash        uint64 // of the set of items placed after it
	from, shape int32
	abandons    int32
	atRight     bool
}

// A footprint records one placement, and links to the one before.
type footprint struct{ before, shape, x, y int32 }

// A search fills a box one item at a time. At each depth it keeps the partials
// that have wasted least, counting a ragged skyline as waste to come and each
// item placed as waste avoided.
type search struct {
	*catalogue
	trial
	stepCost int
	moves    []move
	cutoff   int // a move that scores this much is not among the best
	trail    []footprint
	spare    []*partial
	scratch  skyline
}

// run returns the best page that t finds, and the steps it took. The page
// holds as much due area as possible, and then as much area. If every item is
// due, run gives up as soon as they cannot all fit, unless told to persist.
func (p *packer) run(c *catalogue, t trial, persist bool) (page, int) {
	s := search{catalogue: c, trial: t, stepCost: t.step * c.side / 4}
	s.trail = make([]footprint, 0, min(c.count, area(t.box)/(c.side*c.side)+1)*min(t.beam, 16))
	slack := area(t.box) - c.dueArea
	if persist {
		slack = math.MaxInt
	}
	beam := []*partial{{sky: emptySkyline(t.box.X, t.box.Y), stock: c.fullStock(), last: -1}}
	var next []*partial
	best, steps := *beam[0], 0
	for len(beam) > 0 && best.area < c.area && p.ctx.Err() == nil {
		s.moves, s.cutoff = s.moves[:0], math.MaxInt
		for i, from := range beam {
			s.expand(from, int32(i), slack)
		}
		steps += len(beam)
		s.keepBest()
		beam, next = s.advance(beam, next[:0]), beam
		for _, b := range beam {
			if b.dueArea > best.dueArea || b.dueArea == best.dueArea && b.area > best.area {
				best.area, best.dueArea, best.last = b.area, b.dueArea, b.last
			}
		}
	}
	if !persist && best.area < c.area {
		return page{}, steps
	}
	return p.pageOf(c, s.trail, best.last), steps
}

// A site is a pit that moves are scored for.
type site struct {
	left, pit, right ledge
	least            image.Point // no item left is narrower or lower
	base             move
}

// expand offers the promising moves from one partial.
func (s *search) expand(from *partial, index int32, slack int) {
	s.scratch = append(s.scratch[:0], from.sky...)
	at := site{least: from.stock.least(s.catalogue), base: move{from: index, hash: from.hash}}
	for waste, found := from.waste, false; waste <= slack; at.base.abandons++ {
		sky := s.scratch
		i := sky.pit(s.sweep)
		if i < 0 {
			return
		}
		at.left, at.pit, at.right = sky[i-1], sky[i], sky[i+1]
		if room := image.Pt(at.pit.w, s.box.Y-at.pit.y); fits(at.least, room) {
			at.base.score = waste - from.earned + s.raggedness(sky, at.least) -
				s.stepPenalty(at.left, at.pit) - s.stepPenalty(at.pit, at.right)
			found = s.offerAll(&at, &from.stock, room) || found
		}
		// A shallow pit may be better lost than filled.
		lost := s.scratch.abandon(i)
		if found && lost > s.stepCost {
			return
		}
		waste += lost
	}
}

// offerAll offers the dearest shapes, and those that come closest to the width
// of the pit or the height of one of its sides. It reports whether any fits.
func (s *search) offerAll(at *site, st *stock, room image.Point) bool {
	if !s.offerFrom(at, st, byWidth, s.upTo(byWidth, key(room.X, room.Y)), 6, len(s.shapes)) {
		return false
	}
	s.offerFrom(at, st, byPrice, len(s.shapes)-1, 4, 4*8)
	s.offerFrom(at, st, byHeight, s.upTo(byHeight, key(at.left.y-at.pit.y, room.X)), 3, 3*8)
	if at.right.y != at.left.y {
		s.offerFrom(at, st, byHeight, s.upTo(byHeight, key(at.right.y-at.pit.y, room.X)), 3, 3*8)
	}
	return true
}

// offerFrom walks down an order from rank until it has offered n shapes, or
// passed over so many misfits. It reports whether it offered any.
func (s *search) offerFrom(at *site, st *stock, order, rank, n, misfits int) (found bool) {
	ranks, sorted := st.ranks[order], s.sorted[order]
	for rank = ranks.upTo(rank); rank >= 0 && n > 0 && misfits > 0; rank = ranks.upTo(rank - 1) {
		i := sorted[rank]
		if sh := &s.shapes[i]; sh.w > at.pit.w || at.pit.y+sh.h > s.box.Y {
			misfits--
			continue
		}
		s.offer(at, i)
		n--
		found = true
	}
	return found
}

// offer scores shape i at the better end of the pit.
func (s *search) offer(at *site, i int32) {
	sh := &s.shapes[i]
	score := at.base.score - s.worth(sh)
	if score >= s.cutoff {
		return
	}
	top := ledge{w: sh.w, y: at.pit.y + sh.h}
	if headroom := s.box.Y - top.y; headroom < at.least.Y {
		score += headroom * sh.w
	}
	left, right := s.stepPenalty(at.left, top), s.stepPenalty(top, at.right)
	atRight := false
	if rest := (ledge{w: at.pit.w - sh.w, y: at.pit.y}); rest.w == 0 {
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
	if score < s.cutoff {
		s.moves = append(s.moves, move{score, at.base.hash + sh.hash, at.base.from, i, at.base.abandons, atRight})
		if len(s.moves) >= 2*s.beam {
			s.keepBest()
		}
	}
}

func (s *search) worth(sh *shape) int { return sh.price * s.greed >> 6 }

// stepPenalty is the waste expected from the step between two ledges: that of
// levelling it if it is low, and the going rate otherwise.
func (s *search) stepPenalty(a, b ledge) int {
	return min(s.stepCost, max((b.y-a.y)*a.w, (a.y-b.y)*b.w))
}

// raggedness is the waste expected from a skyline: its steps, and the spaces
// that are too low or too narrow for any item.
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

// advance makes the moves, and appends the results to next. A partial's last
// heir takes it over, so a narrow beam copies little.
func (s *search) advance(beam, next []*partial) []*partial {
	for _, m := range s.moves {
		beam[m.from].heirs++
	}
	for _, b := range beam {
		if b.heirs == 0 {
			s.spare = append(s.spare, b)
		}
	}
	for _, m := range s.moves {
		b := beam[m.from]
		if b.heirs--; b.heirs > 0 {
			b = s.clone(b)
		}
		s.apply(b, m)
		next = append(next, b)
	}
	return next
}

func (s *search) clone(from *partial) *partial {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(partial))
	}
	b := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	b.sky = append(b.sky[:0], from.sky...)
	b.stock.copyFrom(&from.stock)
	b.waste, b.earned, b.area, b.dueArea, b.last = from.waste, from.earned, from.area, from.dueArea, from.last
	return b
}

func (s *search) apply(b *partial, m move) {
	for range m.abandons {
		b.waste += b.sky.abandon(b.sky.pit(s.sweep))
	}
	sh := &s.shapes[m.shape]
	x, y := b.sky.put(b.sky.pit(s.sweep), sh.w, sh.h, m.atRight)
	s.trail = append(s.trail, footprint{b.last, m.shape, int32(x), int32(y)})
	b.last, b.hash = int32(len(s.trail)-1), m.hash
	b.stock.take(s.catalogue, sh.lot)
	b.earned += s.worth(sh)
	b.area += sh.w * sh.h
	if s.lots[sh.lot].due {
		b.dueArea += sh.w * sh.h
	}
}
