package rectpack

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// A workload is a seeded set of items, with the most waste in percent and the
// most pages that Good may give it.
type workload struct {
	name  string
	items []Item
	o     Options
	waste float64
	pages int
}

func workloads() []workload {
	large, small := upTo(4096, Good), upTo(256, Good)
	with := func(o Options, set func(*Options)) Options {
		set(&o)
		return o
	}
	rotate := func(o *Options) { o.Rotate = true }
	square := func(o *Options) { o.Square = true }
	return []workload{
		{"ten", squarish(seeded(1), 10, 20, 200), large, 10, 1},
		{"hundreds", squarish(seeded(2), 400, 10, 250), large, 1.4, 1},
		{"thousands", animations(seeded(3), 5000), large, 0.7, 1},
		{"mixed", mixed(seeded(4), 1000), large, 0.6, 1},
		{"rotated", mixed(seeded(4), 1000), with(large, rotate), 0.4, 1},
		{"square", mixed(seeded(4), 1000), with(large, square), 1, 1},
		{"power of two", squarish(seeded(5), 960, 4, 60), with(large, func(o *Options) { o.PowerOfTwo = true }), 3, 1},
		{"strips", strips(seeded(6), 600), large, 3.5, 1},
		{"rotated strips", strips(seeded(6), 600), with(large, rotate), 2.6, 1},
		{"thin strips", thinStrips(seeded(6), 1500), large, 1.8, 1},
		{"thin strips on a square", thinStrips(seeded(6), 1500), with(large, square), 3, 1},
		{"standing strips", uniform(seeded(6), 600, image.Pt(3, 200), image.Pt(12, 1500)), large, 2.5, 1},
		{"tiles that fill pages", repeat(3*64, 32, 32), small, 0, 3},
		{"a prime number of tiles", repeat(1009, 34, 34), large, 0.3, 1},
		{"tens of thousands", squarish(seeded(14), 20_000, 6, 40), upTo(1024, Good), 0.2, 11},
		{"tiles and a few others", append(repeat(3000, 34, 34), squarish(seeded(7), 5, 20, 200)...), large, 1, 1},
		{"portraits", squarish(seeded(8), 250, 250, 500), large, 1.5, 3},
		{"small pages", squarish(seeded(9), 5000, 10, 100), small, 1.1, 235},
		{"small pages of groups", slices.Concat(animations(seeded(10), 4000), squarish(seeded(11), 1000, 10, 100)), small, 5.9, 195},
		{"pages of groups", slices.Concat(animations(seeded(10), 4000), squarish(seeded(11), 1000, 10, 100)), upTo(1024, Good), 1.4, 12},
	}
}

func TestDensity(t *testing.T) {
	for _, w := range workloads() {
		l := mustPack(t, w.items, w.o)
		if got := waste(w.items, l); got > w.waste || len(l.Pages) > w.pages {
			t.Errorf("%s: %.2f%% waste on %d pages, want at most %.2f%% on %d", w.name, got, len(l.Pages), w.waste, w.pages)
		}
	}
}

// smallSet returns 2 to 13 items of very different sizes, as real art has.
func smallSet(r *rand.Rand) (items []Item) {
	for range 2 + r.IntN(12) {
		side := 16 << r.IntN(5)
		items = append(items, squarish(r, 1, side/4, side)...)
	}
	return items
}

func TestDensityOfSmallSets(t *testing.T) {
	const sets = 100
	for _, c := range []struct {
		o     Options
		waste float64 // the mean
	}{
		{Options{}, 8.5},
		{Options{Rotate: true}, 5.7},
		{Options{Square: true}, 38.2},
	} {
		c.o.Max, c.o.Effort = image.Pt(4096, 4096), Good
		mean := 0.0
		for seed := range sets {
			items := smallSet(seeded(seed))
			mean += waste(items, mustPack(t, items, c.o)) / sets
		}
		if mean > c.waste {
			t.Errorf("%+v: %.2f%% waste, want at most %.2f%%", c.o, mean, c.waste)
		}
	}
}

func TestDensityAroundHugeItems(t *testing.T) {
	var wastes []float64
	for seed := range 15 {
		items := append(squarish(seeded(seed), 2+seed%5, 200, 900), squarish(seeded(13+seed), 200, 6, 60)...)
		wastes = append(wastes, waste(items, mustPack(t, items, upTo(4096, Good))))
	}
	slices.Sort(wastes)
	if wastes[len(wastes)/2] > 1 {
		t.Errorf("the median of %.2f is over 1%%", wastes)
	}
}

func TestSmallSetsAreAsDenseAsMaxRectsAtAnyWidth(t *testing.T) {
	for seed := range 20 {
		items := squarish(seeded(seed), 20+seed, 10, 60)
		p := packer{t.Context(), items, upTo(4096, Good)}
		c := p.catalogue(allOf(items), nil)
		got := area(mustPack(t, items, p.Options).Pages[0])
		for width := sqrt(c.area) * 2 / 3; width < sqrt(c.area)*3/2; width++ {
			for _, plain := range plainRects {
				pg, _ := plain.within(plain.rule.orient(image.Pt(width, 4096)), 1<<30).run(&p, c)
				if area(pg.size) < got {
					t.Errorf("seed %d: a page of %v is smaller than the %d pixels of ours", seed, pg.size, got)
				}
			}
		}
	}
}

func TestReworkLowersAPage(t *testing.T) {
	items := squarish(seeded(1), 400, 10, 120)
	p := packer{t.Context(), items, upTo(4096, Good)}
	first, _ := p.anyFit(p.catalogue(allOf(items), nil), p.Max, 0)
	lower := p.rework(first, 20_000)
	l := Layout{Places: make([]Place, len(items))}
	l.add([]page{lower})
	verify(t, items, l, p.Options)
	if before, after := area(first.size)-first.area, area(lower.size)-lower.area; after > before*3/4 {
		t.Errorf("the waste went from %d to %d", before, after)
	}
}

func TestAllowingRotationIsNeverWorse(t *testing.T) {
	for seed := range 60 {
		items, o := smallSet(seeded(seed)), upTo(256<<(seed%3), Effort(seed%2))
		plain := mustPack(t, items, o)
		o.Rotate = true
		turning := mustPack(t, items, o)
		if cmp.Or(cmp.Compare(len(turning.Pages), len(plain.Pages)), cmp.Compare(waste(items, turning), waste(items, plain))) > 0 {
			t.Errorf("seed %d: pages %v with rotation, and %v without", seed, turning.Pages, plain.Pages)
		}
	}
}

func TestGroupsThatOnlyJustFitAreRarelySplit(t *testing.T) {
	split := 0
	for seed := range 300 {
		group := smallSet(seeded(seed))
		for i := range group {
			group[i].Group = 1
		}
		o := Options{Max: mustPack(t, group, upTo(4096, Good)).Pages[0], Effort: Good}
		if splitGroups(group, mustPack(t, append(group, Item{Size: o.Max}), o)) != nil {
			split++
		}
	}
	if split > 2 {
		t.Errorf("%d of 300 groups are split on the smallest page that is known to hold them", split)
	}
}

func TestMoreEffortWastesLess(t *testing.T) {
	items := squarish(seeded(1), 50, 10, 250)
	var got []float64
	for effort := Fast; effort <= Best; effort++ {
		got = append(got, waste(items, mustPack(t, items, upTo(4096, effort))))
	}
	if got[Good] >= got[Fast] || got[Best] >= got[Good] || got[Best] > 3.5 {
		t.Errorf("waste by effort: %.2f%%", got)
	}
}

func BenchmarkPack(b *testing.B) {
	large := upTo(4096, Good)
	for _, w := range append(workloads(),
		workload{name: "fifty thousand", items: animations(seeded(1), 50_000), o: large},
		workload{name: "a million", items: squarish(seeded(1), 1_000_000, 4, 40), o: large},
		workload{name: "a million tiles", items: repeat(1_000_000, 10, 10), o: large},
	) {
		b.Run(w.name, func(b *testing.B) {
			var l Layout
			for b.Loop() {
				l, _ = Pack(b.Context(), w.items, w.o)
			}
			b.ReportMetric(waste(w.items, l), "%waste")
			b.ReportMetric(float64(len(l.Pages)), "pages")
		})
	}
}

func BenchmarkExtend(b *testing.B) {
	for _, c := range []struct {
		name  string
		items []Item
		side  int
		every int // one item in so many is new
	}{
		{"one of thousands", animations(seeded(1), 5000), 4096, 5000},
		{"a third of thousands", animations(seeded(1), 5000), 4096, 3},
		{"a third of fifty thousand", animations(seeded(1), 50_000), 4096, 3},
		{"a third on small pages", squarish(seeded(1), 50_000, 10, 60), 256, 3},
		{"a third of many tiles", repeat(150_000, 10, 10), 4096, 3},
	} {
		b.Run(c.name, func(b *testing.B) {
			o := Options{Max: image.Pt(c.side, c.side), Effort: Good}
			old := forget(mustPack(b, c.items, o), len(c.items), func(i int) bool { return i%c.every == 0 })
			var l Layout
			for b.Loop() {
				l, _ = Extend(b.Context(), c.items, old, o)
			}
			b.ReportMetric(waste(c.items, l), "%waste")
		})
	}
}
