// Package rectpack places rectangles on pages: sizes in, places out.
package rectpack

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/bits"
	"slices"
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
		size = image.Pt(1<<(bits.Len(uint(size.X))-1), 1<<(bits.Len(uint(size.Y))-1))
	}
	if o.Square {
		side := min(size.X, size.Y)
		size = image.Pt(side, side)
	}
	return size
}

// round returns the smallest page of an allowed shape that covers size.
func (o Options) round(size image.Point) image.Point {
	if o.PowerOfTwo {
		size = image.Pt(1<<bits.Len(uint(size.X-1)), 1<<bits.Len(uint(size.Y-1)))
	}
	if o.Square {
		side := max(size.X, size.Y)
		size = image.Pt(side, side)
	}
	return size
}

// Pack places every item.
func Pack(ctx context.Context, items []Item, o Options) (Layout, error) {
	none := Layout{Places: slices.Repeat([]Place{{Page: -1}}, len(items))}
	return Extend(ctx, items, none, o)
}

// Extend places the items whose page in old is -1, and moves no other.
func Extend(ctx context.Context, items []Item, old Layout, o Options) (Layout, error) {
	out := Layout{slices.Clone(old.Pages), slices.Clone(old.Places)}
	var todo []int
	for i, p := range old.Places {
		if p.Page < 0 {
			todo = append(todo, i)
		}
	}
	slices.SortStableFunc(todo, func(a, b int) int { return cmp.Compare(items[b].Size.Y, items[a].Size.Y) })
	largest := o.Largest()
	var at, used image.Point
	page := -1
	for _, i := range todo {
		size, rotated := items[i].Size, false
		if (size.X > largest.X || size.Y > largest.Y) && o.Rotate && !items[i].Upright {
			size, rotated = image.Pt(size.Y, size.X), true
		}
		if size.X > largest.X || size.Y > largest.Y {
			return Layout{}, fmt.Errorf("item %d of size %v does not fit on a page of %v", i, items[i].Size, largest)
		}
		if at.X+size.X > largest.X {
			at = image.Pt(0, used.Y)
		}
		if page < 0 || at.Y+size.Y > largest.Y {
			page, at, used = len(out.Pages), image.Point{}, image.Point{}
			out.Pages = append(out.Pages, image.Point{})
		}
		out.Places[i] = Place{page, at, rotated}
		at.X += size.X
		used = image.Pt(max(used.X, at.X), max(used.Y, at.Y+size.Y))
		out.Pages[page] = o.round(used)
	}
	return out, ctx.Err()
}
