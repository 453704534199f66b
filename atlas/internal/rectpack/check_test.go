package rectpack

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

var efforts = map[string]Effort{"fast": Fast, "good": Good, "best": Best}

func upTo(side int, effort Effort) Options { return Options{Max: image.Pt(side, side), Effort: effort} }

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func repeat(n, w, h int) []Item { return slices.Repeat([]Item{{Size: image.Pt(w, h)}}, n) }

// uniform returns n items whose sides lie between those of from and to.
func uniform(r *rand.Rand, n int, from, to image.Point) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i].Size = from.Add(image.Pt(r.IntN(to.X-from.X+1), r.IntN(to.Y-from.Y+1)))
	}
	return items
}

func squarish(r *rand.Rand, n, from, to int) []Item {
	return uniform(r, n, image.Pt(from, from), image.Pt(to, to))
}

// animations returns n items in groups of up to 12 frames of nearly one size.
func animations(r *rand.Rand, n int) (items []Item) {
	for group := 1; len(items) < n; group++ {
		size := image.Pt(20+r.IntN(50), 20+r.IntN(50))
		for _, frame := range uniform(r, 2+r.IntN(11), size, size.Add(image.Pt(6, 4))) {
			items = append(items, Item{Size: frame.Size, Group: group})
		}
	}
	return items[:n]
}

// mixed returns many small items and a few large ones.
func mixed(r *rand.Rand, n int) []Item {
	return slices.Concat(squarish(r, n-n/5-n/50, 8, 64), squarish(r, n/5, 30, 200), squarish(r, n/50, 200, 600))
}

func strips(r *rand.Rand, n int) []Item {
	return slices.Concat(
		uniform(r, n/2, image.Pt(200, 3), image.Pt(1000, 12)),
		uniform(r, n/2, image.Pt(3, 200), image.Pt(12, 1000)))
}

// thinStrips returns strips so thin that they fit in each other's gaps.
func thinStrips(r *rand.Rand, n int) []Item {
	return slices.Concat(
		uniform(r, n/2, image.Pt(200, 3), image.Pt(2200, 8)),
		uniform(r, n/2, image.Pt(3, 200), image.Pt(8, 2200)))
}

func rectOf(item Item, place Place) image.Rectangle {
	if place.Rotated {
		item.Size = turned(item.Size)
	}
	return image.Rectangle{Max: item.Size}.Add(place.At)
}

// verify fails unless l is a legal layout of the items.
func verify(t testing.TB, items []Item, l Layout, o Options) {
	t.Helper()
	if len(l.Places) != len(items) {
		t.Fatalf("%d places for %d items", len(l.Places), len(items))
	}
	rects := make([][]image.Rectangle, len(l.Pages))
	for i, place := range l.Places {
		r := rectOf(items[i], place)
		if place.Page < 0 || place.Page >= len(l.Pages) || !r.In(image.Rectangle{Max: l.Pages[place.Page]}) {
			t.Fatalf("item %d at %v on page %d is outside the pages %v", i, r, place.Page, l.Pages)
		}
		if place.Rotated && (!o.Rotate || items[i].Upright) {
			t.Fatalf("item %d may not be rotated", i)
		}
		rects[place.Page] = append(rects[place.Page], r)
	}
	for i, size := range l.Pages {
		notPower := bits.OnesCount(uint(size.X)) != 1 || bits.OnesCount(uint(size.Y)) != 1
		if !fits(size, o.Max) || o.Square && size.X != size.Y || o.PowerOfTwo && notPower {
			t.Fatalf("page %d of %v breaks %+v", i, size, o)
		}
		slices.SortFunc(rects[i], readingOrder)
		for j, a := range rects[i] {
			for _, b := range rects[i][j+1:] {
				if b.Min.Y >= a.Max.Y {
					break
				}
				if a.Overlaps(b) {
					t.Fatalf("%v and %v overlap on page %d", a, b, i)
				}
			}
		}
	}
}

// mustPack packs, and verifies that the layout is legal and each page shrunk.
func mustPack(t testing.TB, items []Item, o Options) Layout {
	t.Helper()
	l, err := Pack(t.Context(), items, o)
	if err != nil {
		t.Fatal(err)
	}
	verify(t, items, l, o)
	used := make([]image.Point, len(l.Pages))
	for i, place := range l.Places {
		used[place.Page] = cover(used[place.Page], rectOf(items[i], place).Max)
	}
	for i, size := range l.Pages {
		if used[i].X == 0 || size != o.round(used[i]) {
			t.Fatalf("page %d is %v, of which %v is used", i, size, used[i])
		}
	}
	return l
}

// waste returns the uncovered area in percent of the covered.
func waste(items []Item, l Layout) float64 {
	total, covered := 0, 0
	for _, size := range l.Pages {
		total += area(size)
	}
	for _, item := range items {
		covered += area(item.Size)
	}
	return 100 * float64(total-covered) / float64(covered)
}

// splitGroups returns the groups that lie on more than one page.
func splitGroups(items []Item, l Layout) (split []int) {
	pageOf := map[int]int{}
	for i, item := range items {
		page, ok := pageOf[item.Group]
		if item.Group != 0 && ok && page != l.Places[i].Page && !slices.Contains(split, item.Group) {
			split = append(split, item.Group)
		}
		pageOf[item.Group] = l.Places[i].Page
	}
	return split
}

// randomJob returns options, and items that fit them in at least one way.
func randomJob(r *rand.Rand) ([]Item, Options) {
	o := Options{
		Max:    image.Pt(1+r.IntN(300), 1+r.IntN(300)),
		Rotate: r.IntN(2) == 0, PowerOfTwo: r.IntN(4) == 0, Square: r.IntN(4) == 0,
		Effort: Effort(r.IntN(2)),
	}
	most := cover(image.Pt(1, 1), o.Largest().Div(1+r.IntN(8)))
	sizes := uniform(r, 1+r.IntN(60), image.Pt(1, 1), most)
	items := make([]Item, r.IntN(1<<r.IntN(8)+1))
	for i := range items {
		items[i] = Item{sizes[r.IntN(len(sizes))].Size, max(0, r.IntN(12)-4), r.IntN(4) == 0}
		if o.Rotate && !items[i].Upright && r.IntN(2) == 0 {
			items[i].Size = turned(items[i].Size)
		}
	}
	if len(items) < 5 && r.IntN(4) == 0 {
		o.Effort = Best
	}
	o.Polish = len(items) < 40 && r.IntN(16) == 0
	return items, o
}
