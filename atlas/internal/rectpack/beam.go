package rectpack

import (
	"image"
	"math"
	"math/rand/v2"
)

// A beamTrial fills a box by a beam search over skylines.
type beamTrial struct {
	box      image.Point
	base     base
	beam     int // partial layouts kept at each depth
	offers   offers
	sweep    sweep
	step     int // the penalty for a step in the skyline, in sides of a mean item
	greed    int // the weight of prices, in halves
	rowGreed int // the same for the further width of a row

	allOrNothing bool // give up once the items cannot all fit
}

// offers is how many shapes from each list are weighed for a pit.
type offers [orders]int

// Many offers find snugger fits. But they use up the small items early and leave
// the awkward ones, so few are mostly better.
var fewOffers, manyOffers = offers{1, 1, 1}, offers{byPrice: 6, byWidth: 2, byHeight: 3}

const maxBeam = 1024

// greedy returns the cheapest trial. It suits a box that is too tall, too.
func greedy(box image.Point) beamTrial {
	return beamTrial{box: box, beam: 1, offers: fewOffers, sweep: lowest, step: 16, greed: 8, rowGreed: 8}
}

// variedBeam returns a trial with random weights: none suit every set of items.
func variedBeam(random *rand.Rand, box image.Point, beam int) beamTrial {
	t := beamTrial{
		box: box, beam: beam, offers: fewOffers,
		sweep: [...]sweep{narrowest, leftmost}[random.IntN(2)],
		step:  3 << random.IntN(3),
		greed: 3 << random.IntN(3),
	}
	t.rowGreed = t.greed * random.IntN(5) / 2
	return t
}

// A partial is a layout in the making.
type partial struct {
	sky           skyline
	stock         stock
	waste         int // area under the skyline that no item covers
	earned        int // the worth of the rows placed
	area, dueArea int // of the items placed
	hash          uint64
	last          int32 // in the trail, or -1
	heirs         int
}

// A footprint records the placing of one row, and links to the one before.
type footprint struct{ before, shape, count, x, y int32 }

// A search fills a box one row at a time. At each depth it keeps the partials
// that have wasted least, counting a ragged skyline as waste to come and each
// item placed as waste avoided.
type search struct {
	*catalogue
	beamTrial
	stepCost int
	moves    []move
	cutoff   int // a move that scores this much is not among the best
	trail    []footprint
	unused   []*partial
	scratch  skyline
}

// run looks for as much due area as possible, and then as much area.
func (t beamTrial) run(p *packer, c *catalogue) (page, int) {
	s := search{catalogue: c, beamTrial: t, stepCost: t.step * c.side}
	s.trail = make([]footprint, 0, min(2*len(c.lots), area(t.box)/(c.side*c.side)+1)*min(t.beam, 16))
	slack := math.MaxInt
	if t.allOrNothing {
		slack = area(t.box) - c.area
	}
	beam := []*partial{{sky: t.base.skyline(t.box), waste: t.base.buried, stock: c.fullStock(), last: -1}}
	var next []*partial
	best, steps, depth := *beam[0], 0, 0
	for ; len(beam) > 0 && best.area < c.area && p.ctx.Err() == nil; depth++ {
		s.moves, s.cutoff = s.moves[:0], math.MaxInt
		for i, from := range beam {
			s.expand(from, int32(i), slack)
			steps += 1 + len(from.sky)/32 // a long skyline takes longer
		}
		beam, next = s.advance(beam, next[:0]), beam
		for _, b := range beam {
			if b.dueArea > best.dueArea || b.dueArea == best.dueArea && b.area > best.area {
				best.area, best.dueArea, best.last = b.area, b.dueArea, b.last
			}
		}
	}
	if t.allOrNothing && best.area < c.area {
		return page{}, steps
	}
	prints := make([]footprint, 0, depth)
	for i := best.last; i >= 0; i = s.trail[i].before {
		prints = append(prints, s.trail[i])
	}
	pg := p.pageOf(c, prints, &t.base)
	pg.pass = steps / t.beam
	return pg, steps
}

// advance makes the moves, and appends the results to next. A partial's last
// heir takes it over, so a narrow beam copies little.
func (s *search) advance(beam, next []*partial) []*partial {
	for _, m := range s.moves {
		beam[m.from].heirs++
	}
	for _, b := range beam {
		if b.heirs == 0 {
			s.unused = append(s.unused, b)
		}
	}
	for _, m := range s.moves {
		b := beam[m.from]
		b.heirs--
		if b.heirs > 0 {
			b = s.clone(b)
		}
		s.apply(b, m)
		next = append(next, b)
	}
	return next
}

func (s *search) clone(from *partial) *partial {
	if len(s.unused) == 0 {
		s.unused = append(s.unused, new(partial))
	}
	b := s.unused[len(s.unused)-1]
	s.unused = s.unused[:len(s.unused)-1]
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
	row := sh.rowSize(m.count)
	x, y := b.sky.put(b.sky.pit(s.sweep), row, m.atRight)
	s.trail = append(s.trail, footprint{b.last, m.shape, m.count, int32(x), int32(y)})
	b.last, b.hash = int32(len(s.trail)-1), m.hash
	b.stock.take(s.catalogue, sh.lot, m.count)
	b.earned += s.worth(sh, m.count)
	b.area += area(row)
	if sh.due {
		b.dueArea += area(row)
	}
}
