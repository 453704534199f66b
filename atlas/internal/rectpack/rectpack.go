// Package rectpack places rectangles on pages: sizes in, places out.
//
// [Pack] deals the items to pages (redeal.go, dealer.go, fill.go), then looks for
// the smallest size of each: in boxes of other shapes (tighten.go, sizer.go,
// widths.go), and by packing only its top again (rework.go). Both steps race
// trials of two kinds. A beam search over skylines (beam.go, score.go) is densest
// on most art. MaxRects (maxrects.go, space.go) takes over where that leaves much
// waste: on small sets, on strips, and around huge items. Many items of one
// height go on shelves instead (shelf.go). [Extend] works around items that may
// not move, also with MaxRects.
//
// Effort is counted in steps and every decision is made in integers, so the
// same input gives the same layout on any machine.
package rectpack

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// An Item is a rectangle to place.
type Item struct {
	Size    image.Point // including any gap to its neighbours
	Group   int         // items of one non-zero group stay on one page if they fit on one
	Upright bool        // never rotated
}

// Effort is how much work is spent on a denser layout.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Good
	Best
)

// Options says what pages may look like.
type Options struct {
	Max                        image.Point
	Rotate, PowerOfTwo, Square bool
	Effort                     Effort
	// Polish then spends many more steps on the top of each page alone, which
	// leaves most of the area as it would otherwise be.
	Polish bool
	// Unit is the pixels in a length of 1, if that is not 1. With PowerOfTwo, a
	// side is then as many whole units as fit in a power of two of pixels.
	Unit int

	width int // of every page, unless it is 0
}

// A Place is where an item went. A rotated item covers Size.Y by Size.X.
type Place struct {
	Page    int
	At      image.Point
	Rotated bool
}

// A Layout holds the size of each page and the place of each item.
type Layout struct {
	Pages  []image.Point
	Places []Place
}

// Largest returns the largest page that o allows.
func (o Options) Largest() image.Point {
	size := o.Max
	if size.X < 1 || size.Y < 1 {
		return image.Point{}
	}
	if o.PowerOfTwo {
		unit := max(o.Unit, 1)
		down := func(side int) int { return 1 << (bits.Len(uint((side+1)*unit-1)) - 1) / unit }
		size = image.Pt(down(size.X), down(size.Y))
	}
	if o.Square {
		side := min(size.X, size.Y)
		size = image.Pt(side, side)
	}
	return size
}

// round returns the smallest page of an allowed shape that covers size.
func (o Options) round(size image.Point) image.Point {
	size.X = max(size.X, o.width)
	if o.PowerOfTwo {
		unit := max(o.Unit, 1)
		up := func(side int) int { return 1 << bits.Len(uint(side*unit-1)) / unit }
		size = image.Pt(up(size.X), up(size.Y))
	}
	if o.Square {
		side := max(size.X, size.Y)
		size = image.Pt(side, side)
	}
	return size
}

// Pack places every item, on as few and as small pages as it can find. More
// effort takes no more pages or area, unless that keeps more groups whole, and
// each effort turns items only if that beats its layout in which none may.
func Pack(ctx context.Context, items []Item, o Options) (Layout, error) {
	all, p := allOf(items), packer{ctx, items, o}
	if err := p.check(all); err != nil {
		return Layout{}, err
	}
	layout := Layout{Places: make([]Place, len(items))}
	return p.complete(layout, all)
}

func allOf(items []Item) []int {
	ids := make([]int, len(items))
	for i := range ids {
		ids[i] = i
	}
	return ids
}

// complete adds new pages for the given items to l.
func (p *packer) complete(l Layout, ids []int) (Layout, error) {
	if p.areaOf(ids) > limit.Pages*area(p.Largest()) {
		return Layout{}, errTooManyPages
	}
	l.add(p.pack(ids))
	if err := p.ctx.Err(); err != nil {
		return Layout{}, err
	}
	if len(l.Pages) > limit.Pages {
		return Layout{}, errTooManyPages
	}
	return l, nil
}

var errTooManyPages = fmt.Errorf("the sprites need more than the limit of %d pages; allow larger pages or split the atlas", limit.Pages)

// A packer holds what one call works on. Once ctx is done its methods return
// early, with results that mean nothing.
type packer struct {
	ctx   context.Context
	items []Item
	Options
}

// check reports the first of the given items that no page can hold.
func (p *packer) check(ids []int) error {
	largest := p.Largest()
	for _, id := range ids {
		size := p.items[id].Size
		if size.X < 1 || size.Y < 1 {
			return fmt.Errorf("item %d has the empty size %d×%d", id, size.X, size.Y)
		}
		if !fits(size, largest) && (!p.mayTurn(id) || !fits(turned(size), largest)) {
			return fmt.Errorf("item %d of %d×%d does not fit on a page of %d×%d", id, size.X, size.Y, largest.X, largest.Y)
		}
	}
	return nil
}

func (p *packer) mayTurn(id int) bool {
	item := p.items[id]
	return p.Rotate && !item.Upright && item.Size.X != item.Size.Y
}

func (p *packer) areaOf(ids []int) (sum int) {
	for _, id := range ids {
		sum += area(p.items[id].Size)
	}
	return sum
}

// budget returns the steps of search that some items deserve. A step takes
// about half a microsecond, in which the beam extends one partial layout by one move.
// Good keeps in proportion to the work of reading and writing the items' pixels.
func (p *packer) budget(ids []int) int {
	n := len(ids)
	switch p.Effort {
	case Good:
		pixels := p.areaOf(ids) >> 10
		if n < 160 { // so few items repay more steps each
			return min(160*n+min(pixels, 200*n*n), 16_000)
		}
		return min(100*n, 16_000+4*n+min(pixels, 64_000))
	case Best:
		return min(200*n*(n+4), 7_000_000+20*n)
	default:
		return min(24*n, 2_000)
	}
}

func area(size image.Point) int { return size.X * size.Y }

func turned(size image.Point) image.Point { return image.Pt(size.Y, size.X) }

func fits(size, in image.Point) bool { return size.X <= in.X && size.Y <= in.Y }

// cover returns the smallest size that both a and b fit in.
func cover(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

// common returns the largest size that fits in both a and b.
func common(a, b image.Point) image.Point { return image.Pt(min(a.X, b.X), min(a.Y, b.Y)) }

func readingOrder(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) }

// sqrt rounds down. IEEE 754 fixes its result, so it is the same on every CPU.
func sqrt(n int) int { return int(math.Sqrt(float64(n))) }

// each calls do(0) to do(n-1) on all cores.
func (p *packer) each(n int, do func(i int)) {
	// The only error is that of p.ctx, which Pack and Extend report.
	_ = parallel.For(p.ctx, n, func(_ *struct{}, i int) error {
		do(i)
		return nil
	})
}
