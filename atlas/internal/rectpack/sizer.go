package rectpack

import (
	"image"
	"math/rand/v2"
	"slices"
)

// maxAspect bounds the proportions of a page, unless its items force worse.
const maxAspect = 3

// A sizer proposes boxes for a set of items.
type sizer struct {
	Options
	random *rand.Rand
	floor  int           // the area of the items
	limit  image.Point   // no box is larger
	least  image.Point   // no box is smaller
	grain  int           // every height is a multiple of it
	widths []int         // that rows of the items add up to
	giants []image.Point // the largest shapes, largest first
}

func (p *packer) sizer(c *catalogue, limit image.Point) *sizer {
	z := &sizer{Options: p.Options, random: newRandom(), floor: c.area, limit: limit}
	sample := make([]int32, 0, c.count)
	for _, l := range c.lots {
		least := limit
		for i := l.first; i < l.end; i++ {
			sh := &c.shapes[i]
			z.grain = gcd(z.grain, sh.size.Y)
			if fits(sh.size, limit) {
				least = common(least, sh.size)
			}
		}
		z.least = cover(z.least, least)
		for i := range l.ids {
			sample = append(sample, l.first+int32(i)%(l.end-l.first))
		}
	}
	for _, e := range slices.Backward(c.lists[byPrice].entries[max(0, len(c.shapes)-32):]) {
		z.giants = append(z.giants, c.shapes[e.shape].size)
	}
	z.findWidths(c, sample)
	return z
}

// findWidths adds up random rows, and keeps the sums that make a sensible page.
func (z *sizer) findWidths(c *catalogue, sample []int32) {
	narrowest := max(z.least.X, z.floor/z.limit.Y)
	from := max(narrowest, min(sqrt(z.floor/maxAspect), z.floor/z.least.Y))
	// Large pages stay upright: deflate sees only 32 KB back, so it finds more
	// in narrow ones.
	widest := max(from+from/2, sqrt(z.floor), min(sqrt(z.floor*maxAspect), 1024))
	to := min(widest, z.limit.X)
	for range 24 {
		for i, w := 0, 0; i < len(sample) && w < to; i++ {
			j := i + z.random.IntN(len(sample)-i)
			sample[i], sample[j] = sample[j], sample[i]
			w += c.shapes[sample[i]].size.X
			if w >= from && w <= to {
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
	if most < z.floor {
		return image.Point{}, false
	}
	start := z.random.IntN(len(z.widths))
	for i := range z.widths {
		w := z.round(image.Pt(z.widths[(start+i)%len(z.widths)], 1)).X
		if box, ok := z.allowed(image.Pt(w, most/w), most); ok {
			return box, true
		}
	}
	return image.Point{}, false
}

// allowed returns the largest box of an allowed shape within size, and whether
// it might hold the items. A square has at most the given area instead.
func (z *sizer) allowed(size image.Point, most int) (image.Point, bool) {
	if z.Square {
		size = image.Pt(sqrt(most), sqrt(most))
	}
	o := z.Options
	o.Max = common(size, z.limit)
	box := o.Largest()
	box.Y -= box.Y % z.grain
	return box, area(box) >= z.floor && fits(z.least, box)
}

// boxFor returns a random box of at most the given area for a rule of MaxRects,
// and whether it might hold the items. It is safe for concurrent use.
func (z *sizer) boxFor(r rule, random *rand.Rand, most int) (image.Point, bool) {
	if most < z.floor {
		return image.Point{}, false
	}
	if r == snuggest { // which leaves nothing to crop
		most -= (most - z.floor) * random.IntN(8) / 16
	}
	// Below, X is the side that the rule fills.
	orient := r.orient
	least := orient(z.least)
	from, to := z.sides(orient, most)
	if to < least.X {
		return image.Point{}, false
	}
	side := from + random.IntN(to-from+1)
	if sum := z.rowOfGiants(random, orient, side, to); sum >= from && random.IntN(4) > 0 {
		side = sum
	}
	side = z.round(image.Pt(side, 1)).X
	box, ok := z.allowed(orient(image.Pt(side, most/side)), most)
	if ok && z.Square { // a full side would leave nothing to crop
		from = max(least.X, sqrt(z.floor))
		box = orient(image.Pt(from+random.IntN(max(0, box.X-from)+1), box.Y))
	}
	return box, ok
}

// sides returns the range of widths, once oriented, of sensible boxes of an area.
func (z *sizer) sides(orient func(image.Point) image.Point, most int) (from, to int) {
	least, limit := orient(z.least), orient(z.limit)
	longest := max(sqrt(most*maxAspect), max(z.giants[0].X, z.giants[0].Y, least.X, least.Y)*3/2)
	to = min(longest, limit.X, most/least.Y)
	return min(to, max(least.X, most/min(longest, limit.Y))), to
}

// rowOfGiants returns the length of a random row of the largest items, which
// ends once it reaches aim and does not exceed most.
func (z *sizer) rowOfGiants(random *rand.Rand, orient func(image.Point) image.Point, aim, most int) (sum int) {
	left := 1 + random.IntN(8)
	for _, size := range z.giants {
		if w := orient(size).X; sum+w <= most && random.IntN(3) > 0 {
			sum, left = sum+w, left-1
			if sum >= aim || left == 0 {
				break
			}
		}
	}
	return sum
}

// likelyWidth returns the width that promises the smallest page, and of those
// the squarest.
func (z *sizer) likelyWidth() int {
	promise := func(w int) int {
		w = z.round(image.Pt(w, 1)).X
		rows := (z.floor-1)/(w*z.grain) + 1
		size := z.round(image.Pt(w, max(z.least.Y, rows*z.grain)))
		if size.Y > z.limit.Y {
			return 2 * area(size) // a last resort
		}
		return area(size) + size.X + size.Y
	}
	best := slices.MinFunc(z.widths, func(a, b int) int { return promise(a) - promise(b) })
	return min(z.limit.X, z.round(image.Pt(best, 1)).X)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
