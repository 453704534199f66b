package rectpack

import (
	"image"
	"maps"
	"slices"
)

const (
	// A shelf has at least shelfItems, and leaves at most one part in shelfSlack empty.
	shelfItems, shelfSlack = 8, 512
	// Its items are among the next so many shelves' worth.
	nearChoice, farChoice = 2, 32
	// The items that stay off the shelves fill restRows times their own height.
	restRows = 6
)

// A shelf is items of one height that fill a page from side to side.
//
// The beam cuts a page into columns, which parts the frames of an animation
// every few sprites. On shelves they stay in the same rows of pixels, where PNG
// stores what they share once: on animated art, that saves a seventh of the file.
type shelf struct {
	height int
	ids    []int
}

// shelvedPage returns a page with most of the items on shelves, if they suit them.
func (p *packer) shelvedPage(ids []int, budget int) (page, bool) {
	if p.PowerOfTwo || p.Square {
		return page{}, false
	}
	width := p.shelfWidth(ids)
	if width == 0 {
		return page{}, false
	}
	shelves, rest := p.shelve(ids, width)
	if shelves == nil {
		return page{}, false
	}
	pg := p.onShelves(shelves, rest, width, budget)
	return pg, pg.area > 0
}

// shelfWidth returns a width, near that of a square page, that rows of the size
// that covers most area fill exactly. It is 0 if the items are all alike, which
// go in rows anyway, or if one is too wide to stand upright.
func (p *packer) shelfWidth(ids []int) int {
	covered := map[image.Point]int{}
	var commonest image.Point
	most, total, widest := 0, 0, 0
	for _, id := range ids {
		size := p.items[id].Size
		sum := covered[size] + area(size)
		if sum > most {
			commonest, most = size, sum
		}
		covered[size], total, widest = sum, total+area(size), max(widest, size.X)
	}
	largest := p.Largest()
	if len(covered) == 1 || widest > largest.X {
		return 0
	}
	near := min(max(sqrt(total)*15/16, widest, (total+total/32)/largest.Y+1), largest.X)
	width := near + (commonest.X-near%commonest.X)%commonest.X
	if width <= largest.X && most >= width*commonest.Y {
		return width
	}
	return near
}

// shelve returns shelves of a width, the highest first, and the other items.
// It returns none unless they hold enough to matter.
func (p *packer) shelve(ids []int, width int) (shelves []shelf, rest []int) {
	byHeight, table := map[int][]int{}, bitset(nil)
	for _, id := range ids {
		height := p.items[id].Size.Y
		byHeight[height] = append(byHeight[height], id)
	}
	for _, height := range slices.Backward(slices.Sorted(maps.Keys(byHeight))) {
		queue := byHeight[height]
		for len(queue) >= shelfItems && p.ctx.Err() == nil {
			chosen, others := p.takeShelf(queue, width, nearChoice, &table)
			if chosen == nil {
				chosen, others = p.takeShelf(queue, width, farChoice, &table)
			}
			if chosen == nil {
				break
			}
			shelves, queue = append(shelves, shelf{height, chosen}), others
		}
		rest = append(rest, queue...)
	}
	// Too few items would not even out their last row. Low ones help most.
	tallest, restArea := 1, p.areaOf(rest)
	for _, id := range rest {
		tallest = max(tallest, p.items[id].Size.Y)
	}
	for len(shelves) > 0 && restArea < restRows*tallest*width {
		last := shelves[len(shelves)-1]
		shelves, rest = shelves[:len(shelves)-1], append(rest, last.ids...)
		tallest, restArea = max(tallest, last.height), restArea+p.areaOf(last.ids)
	}
	if restArea > p.areaOf(ids)*3/4 {
		return nil, ids
	}
	slices.Sort(rest)
	return shelves, rest
}

// takeShelf returns the earliest items of a queue whose widths add up to a
// shelf, or none, and the others. If it returns a shelf, it reorders the queue.
// The table is memory to reuse.
func (p *packer) takeShelf(queue []int, width, choice int, table *bitset) (chosen, others []int) {
	n := 0
	for sum := 0; n < len(queue) && sum < choice*width; n++ {
		sum += p.items[queue[n]].Size.X
	}
	// Bit w of gaps(i) says that the items from i on can fill a shelf but for w.
	words := width/64 + 1
	*table = slices.Grow((*table)[:0], (n+1)*words)[:(n+1)*words]
	gaps := func(i int) bitset { return (*table)[i*words:][:words] }
	clear(gaps(n))
	gaps(n).flip(width)
	for i := n - 1; i >= 0; i-- {
		gaps(i).setSpread(gaps(i+1), p.items[queue[i]].Size.X)
	}
	gap := gaps(0).first()
	if gap > width/shelfSlack {
		return nil, queue
	}
	var passed []int
	for i, id := range queue[:n] {
		if w := p.items[id].Size.X; gaps(i + 1).has(gap + w) {
			chosen, gap = append(chosen, id), gap+w
		} else {
			passed = append(passed, id)
		}
	}
	if len(chosen) < shelfItems {
		return nil, queue
	}
	others = queue[len(chosen):]
	copy(others, passed)
	return chosen, others
}

// onShelves returns the smallest page of a width that it finds for the rest with
// the shelves below them, or an empty one.
func (p *packer) onShelves(shelves []shelf, rest []int, width, budget int) page {
	above, count := *p, 0
	above.width, above.Max.X = width, width
	for _, s := range shelves {
		above.Max.Y, count = above.Max.Y-s.height, count+len(s.ids)
	}
	if above.check(rest) != nil {
		return page{}
	}
	c := above.catalogue(rest, nil)
	pg, ok := above.anyFit(c, above.Largest(), budget/c.count/2)
	if !ok {
		return page{}
	}
	pg = above.tighten(c, pg, above.Largest(), budget)
	pg.size.X, pg.rows = 0, slices.Grow(pg.rows, count)
	for _, s := range shelves {
		at := image.Pt(0, pg.size.Y)
		for i, id := range s.ids {
			pg.rows = append(pg.rows, row{Rectangle: image.Rectangle{at, at.Add(p.items[id].Size)}, ids: s.ids[i : i+1]})
			at.X += p.items[id].Size.X
		}
		pg.size.Y += s.height
		pg.area += at.X * s.height
	}
	for _, r := range pg.rows {
		pg.size = cover(pg.size, r.Max)
	}
	return pg
}
