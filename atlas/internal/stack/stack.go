// Package stack fits pages of uneven sizes into as few texture arrays as waste
// little. All the layers of an array have one size, so pages are stacked within
// layers, and those that still do not suit the rest get an array of their own.
package stack

import (
	"cmp"
	"image"
	"slices"
)

const (
	// MaxArrays is the most arrays that a plan has.
	MaxArrays = 4
	// wasteDivisor says what is little: a twentieth of the pages' area.
	wasteDivisor = 20
)

// Options are the rules of a plan.
type Options struct {
	// Gap lies between the pages of a layer. Places are sums of gaps and sides.
	Gap int
	// MaxSide is what stacking may lengthen a layer to.
	MaxSide int
}

// An Array is layers of one size, and the pages on them.
type Array struct {
	Size   image.Point
	Layers int
	Pages  []Page
}

// A Page is where a page lies in its array.
type Page struct {
	// Index is that of its size.
	Index  int
	Size   image.Point
	Layer  int
	Origin image.Point
}

func (a *Array) area() int64 { return area(a.Size) * int64(a.Layers) }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// Plan returns arrays that hold every page. It adds an array only while they
// waste over 5%, since each array makes every pixel dearer to draw.
func Plan(sizes []image.Point, o Options) []Array {
	if len(sizes) == 0 {
		return nil
	}
	pages := make([]Page, len(sizes))
	for i, size := range sizes {
		pages[i] = Page{Index: i, Size: size}
	}
	arrays := []Array{o.fit(pages)}
	for len(arrays) < MaxArrays && wasteful(arrays...) {
		var best int
		var halves [2]Array
		var bestSaving int64
		for i := range arrays {
			if pair, saving := o.split(&arrays[i]); saving > bestSaving {
				best, halves, bestSaving = i, pair, saving
			}
		}
		if bestSaving == 0 {
			break
		}
		arrays = slices.Replace(arrays, best, best+1, halves[:]...)
	}
	return arrays
}

func wasteful(arrays ...Array) bool {
	var taken, needed int64
	for _, a := range arrays {
		taken += a.area()
		for _, page := range a.Pages {
			needed += area(page.Size)
		}
	}
	return taken-needed > needed/wasteDivisor
}

// split returns the best two arrays for the pages of one, and the area that they save.
func (o Options) split(a *Array) (best [2]Array, saving int64) {
	const tries = 12
	for _, measure := range []func(Page) int64{
		func(p Page) int64 { return int64(p.Size.X) },
		func(p Page) int64 { return int64(p.Size.Y) },
		func(p Page) int64 { return area(p.Size) },
	} {
		pages := sortedDown(a.Pages, measure)
		// Of many pages, only the places where the measure drops most are tried.
		var cuts []int
		for i := 1; i < len(pages); i++ {
			cuts = append(cuts, i)
		}
		cuts = sortedDown(cuts, func(i int) int64 { return measure(pages[i-1]) - measure(pages[i]) })
		for _, cut := range cuts[:min(len(cuts), tries)] {
			pair := [2]Array{o.fit(pages[:cut]), o.fit(pages[cut:])}
			if saved := a.area() - pair[0].area() - pair[1].area(); saved > saving {
				best, saving = pair, saved
			}
		}
	}
	return best, saving
}

// sortedDown returns a copy with the largest first, and equals in their order.
func sortedDown[T any](items []T, measure func(T) int64) []T {
	items = slices.Clone(items)
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(measure(b), measure(a)) })
	return items
}

// fit returns the smallest single array that it finds for some pages.
func (o Options) fit(pages []Page) Array {
	best := Array{Layers: len(pages), Pages: slices.Clone(pages)}
	for i := range best.Pages {
		page := &best.Pages[i]
		page.Layer, page.Origin = i, image.Point{}
		best.Size = image.Pt(max(best.Size.X, page.Size.X), max(best.Size.Y, page.Size.Y))
	}
	down, across := o.stackDown(best), transposed(o.stackDown(transposed(best)))
	return slices.MinFunc([]Array{best, down, across}, func(a, b Array) int { return cmp.Compare(a.area(), b.area()) })
}

func transposed(a Array) Array {
	swap := func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
	a.Size, a.Pages = swap(a.Size), slices.Clone(a.Pages)
	for i, page := range a.Pages {
		a.Pages[i].Size, a.Pages[i].Origin = swap(page.Size), swap(page.Origin)
	}
	return a
}

// stackDown tries to shrink an array by putting its pages in rows, one above
// another, in layers as wide as they were.
func (o Options) stackDown(best Array) Array {
	const (
		mostLayers = 64 // bounds the work; so many long layers waste little anyway
		tries      = 6
	)
	pages := sortedDown(best.Pages, func(p Page) int64 { return int64(p.Size.Y) })
	width, x, length := best.Size.X, best.Size.X, 0
	var rows int
	for i := range pages {
		page := &pages[i]
		if x+page.Size.X > width {
			x, length, rows = 0, length+page.Size.Y, rows+1
		}
		page.Origin.X = x
		x += page.Size.X + o.Gap
	}
	fewest := (length + o.MaxSide - 1) / o.MaxSide
	for layers := fewest; layers < fewest+tries && layers <= min(rows, mostLayers); layers++ {
		if a := o.deal(pages, width, layers); a.Size.Y <= o.MaxSide && a.area() < best.area() {
			best = a
		}
	}
	return best
}

// deal gives each row of pages, the tallest first, to the layer that is shortest so far.
func (o Options) deal(pages []Page, width, layers int) Array {
	a := Array{Size: image.Pt(width, 0), Layers: layers, Pages: slices.Clone(pages)}
	ends := make([]int, layers)
	var layer, y int
	for i := range a.Pages {
		page := &a.Pages[i]
		if page.Origin.X == 0 { // it starts a row, and is the tallest in it
			y = slices.Min(ends)
			layer = slices.Index(ends, y)
			ends[layer] = y + page.Size.Y + o.Gap
			a.Size.Y = max(a.Size.Y, y+page.Size.Y)
		}
		page.Layer, page.Origin.Y = layer, y
	}
	return a
}
