package rectpack

import (
	"image"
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
	return []workload{
		{"ten", squarish(seeded(1), 10, 20, 200), large, 10, 1},
		{"hundreds", squarish(seeded(2), 400, 10, 250), large, 1.7, 1},
		{"thousands", animations(seeded(3), 5000), large, 0.7, 1},
		{"mixed", mixed(seeded(4), 1000), large, 0.8, 1},
		{"rotated", mixed(seeded(4), 1000), with(large, rotate), 0.6, 1},
		{"square", mixed(seeded(4), 1000), with(large, func(o *Options) { o.Square = true }), 1.8, 1},
		{"power of two", squarish(seeded(5), 960, 4, 60), with(large, func(o *Options) { o.PowerOfTwo = true }), 3, 1},
		{"strips", strips(seeded(6), 600), large, 5.5, 1},
		{"rotated strips", strips(seeded(6), 600), with(large, rotate), 2.6, 1},
		{"tiles and a few others", append(repeat(3000, 34, 34), squarish(seeded(7), 5, 20, 200)...), large, 1, 1},
		{"portraits", squarish(seeded(8), 250, 250, 500), large, 2.6, 3},
		{"small pages", squarish(seeded(9), 5000, 10, 100), small, 1.5, 236},
		{"small pages of groups", slices.Concat(animations(seeded(10), 4000), squarish(seeded(11), 1000, 10, 100)), small, 6.5, 198},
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
