package rectpack

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
)

const (
	roundTrials = 4 // trials that run side by side
	maxBeam     = 2048
	maxAspect   = 3 // of a page, unless its items or the limit force more
)

// A sizer proposes boxes for a set of items.
type sizer struct {
	Options
	random *rand.Rand
	floor  int         // the area of the items
	limit  image.Point // no box is larger
	least  image.Point // no box is smaller
	grain  int         // every height is a multiple of it
	widths []int       // that rows of the items add up to
}

func (p *packer) sizer(c *catalogue, limit image.Point) *sizer {
	z := &sizer{Options: p.Options, random: rand.New(rand.NewPCG(1, 2)), floor: c.area, limit: limit}
	sample := make([]int32, 0, c.count)
	for _, l := range c.lots {
		least := limit
		for _, i := range l.shapes {
			sh := &c.shapes[i]
			z.grain = gcd(z.grain, sh.h)
			if fits(image.Pt(sh.w, sh.h), limit) {
				least = common(least, image.Pt(sh.w, sh.h))
			}
		}
		z.least = cover(z.least, least)
		for i := range l.ids {
			sample = append(sample, l.shapes[i%len(l.shapes)])
		}
	}
	z.findWidths(c, sample)
	return z
}

// findWidths adds up random rows, and keeps the sums that make a sensible page.
func (z *sizer) findWidths(c *catalogue, sample []int32) {
	narrowest := max(z.least.X, z.floor/z.limit.Y)
	from := max(narrowest, min(sqrt(z.floor/maxAspect), z.floor/z.least.Y))
	to := min(z.limit.X, max(from+from/2, sqrt(z.floor*1)))
	for range 24 {
		for i, w := 0, 0; i < len(sample) && w < to; i++ {
			j := i + z.random.IntN(len(sample)-i)
			sample[i], sample[j] = sample[j], sample[i]
			if w += c.shapes[sample[i]].w; w >= from && w <= to {
				z.widths = append(z.widths, w)
			}
		}
	}
	if len(z.widths) < 24 {
		z.widths = append(z.widths, min(from, to), to)
	}
}

// boxWithin returns a random box of at most the given area that might hold the
// items, if there is one.
func (z *sizer) boxWithin(most int) (image.Point, bool) {
	start := z.random.IntN(len(z.widths))
	for i := range z.widths {
		w := z.widths[(start+i)%len(z.widths)]
		if z.Square {
			w = min(sqrt(most), z.limit.X)
		}
		w = z.round(image.Pt(w, 1)).X
		if z.Square && w*w > most {
			w /= 2
		}
		h := min(most/w, z.limit.Y)
		switch {
		case z.Square:
			h = w
		case z.PowerOfTwo:
			h = 1 << bits.Len(uint(h)) >> 1
		}
		box := image.Pt(w, h-h%z.grain)
		if area(box) >= z.floor && fits(z.least, box) && fits(box, z.limit) {
			return box, true
		}
	}
	return image.Point{}, false
}

// firstWidth returns the width that promises the smallest page, and of those
// the squarest.
func (z *sizer) firstWidth() int {
	promise := func(w int) int {
		w = z.round(image.Pt(w, 1)).X
		rows := (z.floor-1)/(w*z.grain) + 1
		size := z.round(image.Pt(w, max(z.least.Y, rows*z.grain)))
		if size.Y > z.limit.Y {
			return 2 * area(size)
		}
		return area(size) + (size.X + size.Y)
	}
	best := slices.MinFunc(z.widths, func(a, b int) int { return promise(a) - promise(b) })
	return min(z.limit.X, z.round(image.Pt(best, 1)).X)
}

// tactics returns a trial of the box with random weights: no one setting suits
// every set of items.
func tactics(random *rand.Rand, box image.Point, beam int) trial {
	return trial{
		box: box, beam: beam,
		sweep: []sweep{narrowest, leftmost, narrowest, leftmost, lowest}[0+random.IntN(5)],
		step:  10 << random.IntN(3),
		greed: 8 << random.IntN(3),
	}
}

// tighten looks for a smaller page within limit for the items of c, which best
// holds already. Each round tries boxes with various shares of the waste
// removed; when they stop fitting, the beam widens.
func (p *packer) tighten(c *catalogue, best page, limit image.Point, budget int) page {
	if budget < roundTrials*c.count {
		return best
	}
	z := p.sizer(c, limit)
	ambition := 4 // sixteenths of the waste that each further trial removes
	for beam, spent := 1, 0; beam <= maxBeam && p.ctx.Err() == nil; {
		beam = min(beam, (budget-spent)/(roundTrials*c.count))
		waste := area(best.size) - c.area
		if beam < 1 || waste == 0 {
			break
		}
		var trials []trial
		for range roundTrials {
			waste = waste * (16 - ambition) / 16
			box, ok := z.boxWithin(c.area + waste)
			if !ok {
				box, ok = z.boxWithin(area(best.size) - 1)
			}
			if !ok {
				return best
			}
			trials = append(trials, tactics(z.random, box, beam))
		}
		pages, steps := p.runAll(c, trials, false)
		spent += steps + c.count
		wins := 0
		for _, pg := range pages {
			if pg.area == c.area {
				wins++
			}
			if pg.holdsMore(best) {
				best = pg
			}
		}
		ambition = max(1, min(6, ambition+wins-1))
		beam = max(beam, spent/(4*roundTrials*c.count))
	}
	return best
}

// runAll runs trials side by side, and returns their pages and total steps.
func (p *packer) runAll(c *catalogue, trials []trial, persist bool) (pages []page, total int) {
	pages = make([]page, len(trials))
	steps := make([]int, len(trials))
	p.each(len(trials), func(i int) { pages[i], steps[i] = p.run(c, trials[i], persist) })
	for _, n := range steps {
		total += n
	}
	return pages, total
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
