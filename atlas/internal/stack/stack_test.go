package stack

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// plan is Plan, and checks that each page has a place of its own.
func plan(t *testing.T, sizes []image.Point, o Options) []Array {
	t.Helper()
	arrays, placed := Plan(sizes, o), map[int]bool{}
	for _, a := range arrays {
		for i, p := range a.Pages {
			r := image.Rectangle{p.Origin, p.Origin.Add(sizes[p.Index])}
			if placed[p.Index] || p.Layer >= a.Layers || !r.In(image.Rectangle{Max: a.Size}) || max(a.Size.X, a.Size.Y) > o.MaxSide {
				t.Fatalf("%v: %+v does not fit %+v", sizes, p, a)
			}
			placed[p.Index] = true
			for _, q := range a.Pages[:i] {
				if q.Layer == p.Layer && r.Inset(-o.Gap).Overlaps(image.Rectangle{q.Origin, q.Origin.Add(q.Size)}) {
					t.Fatalf("%v: %+v is too near %+v", sizes, p, q)
				}
			}
		}
	}
	if len(placed) != len(sizes) || len(arrays) > MaxArrays {
		t.Fatalf("%v: %d pages are in %d arrays", sizes, len(placed), len(arrays))
	}
	return arrays
}

func TestAnArrayIsAddedOnlyToSaveMemory(t *testing.T) {
	full := []image.Point{{1024, 1024}}
	for _, c := range []struct {
		sizes  []image.Point
		arrays int
	}{
		{slices.Repeat(full, 3), 1},
		{append(full, image.Pt(1000, 300)), 1},
		{append(full, image.Pt(300, 1000)), 1},
		{append(full, image.Pt(500, 400), image.Pt(500, 390)), 1},
		{append(slices.Repeat(full, 13), image.Pt(1000, 100)), 2},
		{append(full, image.Pt(700, 600)), 2},
		{[]image.Point{{8192, 8192}, {8192, 100}}, 2},
		{[]image.Point{{2000, 30}, {30, 2000}, {300, 300}}, 3},
	} {
		if arrays := plan(t, c.sizes, Options{Gap: 2, MaxSide: 8192}); len(arrays) != c.arrays || wasteful(arrays...) {
			t.Errorf("%v went into %+v, want %d arrays", c.sizes, arrays, c.arrays)
		}
	}
}

func TestRandomPagesWasteLittle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 500 {
		// A few pages of any shape, or many that are nearly full and a last one.
		count, least := 1+r.IntN(MaxArrays), 1
		if r.IntN(2) == 0 {
			count, least = 1+r.IntN(40), 850
		}
		sizes := []image.Point{{1 + r.IntN(1024), 1 + r.IntN(1024)}}
		for range count - 1 {
			sizes = append(sizes, image.Pt(1024-r.IntN(1025-least), 1024-r.IntN(1025-least)))
		}
		if arrays := plan(t, sizes, Options{Gap: 2, MaxSide: 8192}); wasteful(arrays...) {
			t.Fatalf("%v went into %+v", sizes, arrays)
		}
	}
}
