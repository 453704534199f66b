package rectpack

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// A rectsTrial fills a box with MaxRects: it takes the items largest first, and
// puts each in the free rectangle that a rule likes best. Unlike a skyline it
// can fill the holes that it leaves, so it suits sets in which a few large or
// long items decide the shape of the page. It places all that is due or
// nothing, and then the spare items that fit.
type rectsTrial struct {
	order  int // of the catalogue
	rule   rule
	stance stance
	swaps  int    // among the first items
	seed   uint64 // for the swaps and for atRandom

	box      image.Point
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

func (t rectsTrial) run(p *packer, c *catalogue) (page, int) {
	random := rand.New(rand.NewPCG(t.seed, 0))
	free := newSpace(t.box, c.least())
	steps := func() int { return 1 + len(c.lots)/64 + free.work/100 }
	var prints []footprint
	for _, l := range t.queue(c, random) {
		for left := len(c.lots[l].ids); left > 0; {
			i, room := t.choose(c, &free, c.lots[l], random)
			if i < 0 && !c.shapes[c.lots[l].shapes[0]].due {
				break
			}
			if i < 0 || steps() > t.patience || p.ctx.Err() != nil {
				return page{}, steps()
			}
			sh := &c.shapes[i]
			count := int32(min(left, room.Dx()/sh.size.X))
			free.occupy(image.Rectangle{Max: sh.rowSize(count)}.Add(room.Min))
			prints = append(prints, footprint{shape: i, count: count, x: int32(room.Min.X), y: int32(room.Min.Y)})
			left -= int(count)
		}
	}
	pg := p.pageOf(c, prints)
	pg.byRects = true
	return pg, steps() + len(prints)/2 + pg.size.Y/128
}

// queue returns the lots in the order of placing.
func (t rectsTrial) queue(c *catalogue, random *rand.Rand) []int {
	lots, queued := make([]int, 0, len(c.lots)), make([]bool, len(c.lots))
	for _, due := range [...]bool{true, false} {
		for _, i := range slices.Backward(c.sorted[t.order]) {
			if sh := &c.shapes[i]; sh.due == due && !queued[sh.lot] {
				lots, queued[sh.lot] = append(lots, sh.lot), true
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
	for _, i := range l.shapes {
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
