package rectpack

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// A rectsTrial fills a box with MaxRects: it takes the items largest first, and
// puts each in the free rectangle that a rule likes best. Unlike a skyline it
// can fill the holes that it leaves, so it suits sets in which a few large or
// long items decide the shape of the page. It places all that is due or
// nothing, and then the spare items that fit. When it gives up, its empty page
// has the size that it had reached.
type rectsTrial struct {
	order  int // of the catalogue
	rule   rule
	stance stance
	swaps  int    // among the first items
	seed   uint64 // for the swaps and for atRandom

	box      image.Point
	toBeat   int // an area: it gives up once the items span as much, unless this is 0
	patience int // the steps after which it gives up
}

// A rule chooses among free rectangles.
type rule int

const (
	topmost      rule = iota // fills the width of the box, and spares its height
	furthestLeft             // the other way round
	snuggest                 // spreads out over the whole box
	rules
)

// orient turns a size so that X is the side that the rule fills.
func (r rule) orient(size image.Point) image.Point {
	if r == furthestLeft {
		return turned(size)
	}
	return size
}

// cost is less for a better place.
func (r rule) cost(free image.Rectangle, size image.Point) int64 {
	switch r {
	case topmost:
		return key(free.Min.Y+size.Y, free.Min.X)
	case furthestLeft:
		return key(free.Min.X+size.X, free.Min.Y)
	default:
		gap := free.Size().Sub(size)
		return key(min(gap.X, gap.Y), max(gap.X, gap.Y))
	}
}

// key sorts by major, then minor.
func key(major, minor int) int64 { return int64(major)<<32 + int64(minor) }

// A stance says which way an item that may turn goes, if both ways fit.
type stance int

const (
	byRule stance = iota
	lying
	standing
	atRandom
	stances
)

// plainRects are the two trials that do best on most sets.
var plainRects = [...]rectsTrial{{order: byHeight, rule: topmost}, {order: byWidth, rule: furthestLeft}}

// variedRects returns a trial with random choices, mostly in the order that
// suits its rule.
func variedRects(random *rand.Rand) rectsTrial {
	t := rectsTrial{rule: rule(random.IntN(int(rules))), stance: stance(random.IntN(int(stances)))}
	t.order = [rules]int{topmost: byHeight, furthestLeft: byWidth, snuggest: byPrice}[t.rule]
	if random.IntN(4) == 0 {
		t.order = random.IntN(orders)
	}
	t.swaps, t.seed = random.IntN(3), random.Uint64()
	return t
}

// within readies t to run.
func (t rectsTrial) within(box image.Point, patience int) trial {
	t.box, t.patience = box, patience
	return t
}

// A workspace is memory that trials reuse: on a small set they run by the hundred.
type workspace struct {
	source rand.PCG
	free   space
	queue  []int
	prints []footprint
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (t rectsTrial) run(p *packer, c *catalogue) (page, int) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.source.Seed(t.seed, 0)
	w.free.reset(t.box, c.least())
	w.prints = w.prints[:0]
	random, free := rand.New(&w.source), &w.free
	steps := func() int { return 1 + len(c.lots)/64 + free.work/100 }
	var span image.Point
	w.queue = t.queue(w.queue[:0], c, random)
	for _, l := range w.queue {
		for left := len(c.lots[l].ids); left > 0; {
			i, room := t.choose(c, free, c.lots[l], random)
			if i < 0 && !c.shapes[c.lots[l].first].due {
				break
			}
			if i < 0 || steps() > t.patience || p.ctx.Err() != nil {
				return page{size: span}, steps()
			}
			sh := &c.shapes[i]
			count := int32(min(left, room.Dx()/sh.size.X))
			used := image.Rectangle{Max: sh.rowSize(count)}.Add(room.Min)
			span = cover(span, used.Max)
			if t.toBeat > 0 && area(span) >= t.toBeat {
				return page{size: span}, steps()
			}
			free.occupy(used)
			w.prints = append(w.prints, footprint{shape: i, count: count, x: int32(room.Min.X), y: int32(room.Min.Y)})
			left -= int(count)
		}
	}
	pg := p.pageOf(c, w.prints, &base{})
	pg.byRects = true
	return pg, steps() + len(w.prints)/2 + pg.size.Y/128
}

// queue appends the lots in the order of placing.
func (t rectsTrial) queue(lots []int, c *catalogue, random *rand.Rand) []int {
	for _, due := range [...]bool{true, false} {
		for _, e := range slices.Backward(c.lists[t.order].entries) {
			// A lot that may turn has two shapes, and goes by the greater.
			sh := &c.shapes[e.shape]
			l := &c.lots[sh.lot]
			if other := &c.shapes[l.first+l.end-1-e.shape]; sh.due == due && sh.rank[t.order] >= other.rank[t.order] {
				lots = append(lots, sh.lot)
			}
		}
	}
	first := min(12, len(lots))
	for range t.swaps {
		i := random.IntN(first)
		j := min(i+1+random.IntN(3), first-1)
		lots[i], lots[j] = lots[j], lots[i]
	}
	return lots
}

// choose returns a shape of the lot, or -1, and the free rectangle for it.
func (t rectsTrial) choose(c *catalogue, free *space, l lot, random *rand.Rand) (best int32, room image.Rectangle) {
	best, least := int32(-1), int64(math.MaxInt64)
	stand := t.stance == standing || t.stance == atRandom && random.IntN(2) == 0
	for i := l.first; i < l.end; i++ {
		size, penalty := c.shapes[i].size, int64(0)
		if t.stance != byRule && stand != (size.Y > size.X) {
			penalty = math.MaxInt64 / 2
		}
		for r := range free.holding(size) {
			if cost := t.rule.cost(r, size) + penalty; cost < least {
				best, room, least = i, r, cost
			}
		}
	}
	return best, room
}
