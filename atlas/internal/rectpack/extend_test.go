package rectpack

import (
	"image"
	"reflect"
	"slices"
	"testing"
)

// forget returns l for n items, of which those beyond l or chosen have no place.
func forget(l Layout, n int, chosen func(i int) bool) Layout {
	places := slices.Repeat([]Place{{Page: -1}}, n)
	for i, place := range l.Places {
		if !chosen(i) {
			places[i] = place
		}
	}
	return Layout{l.Pages, places}
}

// mustExtend extends, and verifies that the layout is legal and keeps old.
func mustExtend(t testing.TB, items []Item, old Layout, o Options) Layout {
	t.Helper()
	before := Layout{slices.Clone(old.Pages), slices.Clone(old.Places)}
	l, err := Extend(t.Context(), items, old, o)
	if err != nil {
		t.Fatal(err)
	}
	verify(t, items, l, o)
	if !reflect.DeepEqual(old, before) {
		t.Fatal("Extend changed its argument")
	}
	touched := make([]bool, len(l.Pages))
	for i, place := range old.Places {
		if place.Page < 0 {
			touched[l.Places[i].Page] = true
		} else if l.Places[i] != place {
			t.Fatalf("item %d moved from %+v to %+v", i, place, l.Places[i])
		}
	}
	for i, size := range old.Pages {
		if !fits(size, l.Pages[i]) || !touched[i] && size != l.Pages[i] {
			t.Fatalf("page %d went from %v to %v", i, size, l.Pages[i])
		}
	}
	return l
}

func TestRandomEditsGiveLegalLayouts(t *testing.T) {
	for seed := range 1000 {
		r := seeded(seed)
		items, o := randomJob(r)
		o.Effort = Fast
		l := mustPack(t, items[:r.IntN(len(items)+1)], o)
		for range 3 {
			l = mustExtend(t, items, forget(l, len(items), func(int) bool { return r.IntN(4) == 0 }), o)
		}
	}
}

func TestExtendFindsAnyHole(t *testing.T) {
	items, o := mixed(seeded(1), 1500), upTo(2048, Fast)
	l := mustPack(t, items, o)
	for gone := 0; gone < len(items); gone += 23 {
		got := mustExtend(t, items, forget(l, len(items), func(i int) bool { return i == gone }), o)
		if !slices.Equal(got.Pages, l.Pages) {
			t.Fatalf("putting item %d back changed the pages from %v to %v", gone, l.Pages, got.Pages)
		}
	}
}

func TestExtendChoosesThePage(t *testing.T) {
	item := func(w, h, group int) Item { return Item{Size: image.Pt(w, h), Group: group} }
	// Page 0 has a hole of 20×40 and page 1 one of 30×40. Each may grow by 60 rows.
	kept := []Item{item(80, 40, 1), item(70, 40, 0)}
	old := Layout{[]image.Point{{100, 40}, {100, 40}}, []Place{{Page: 0}, {Page: 1}}}
	for _, c := range []struct {
		name  string
		added []Item
		pages []int
		sizes []image.Point
	}{
		{"nothing new", nil, nil, old.Pages},
		{"free space before growth", []Item{item(30, 40, 0), item(20, 40, 0)}, []int{1, 0}, old.Pages},
		{"one page before two", repeat(3, 10, 40), []int{1, 1, 1}, old.Pages},
		{"growth before a new page", repeat(1, 50, 50), []int{1}, []image.Point{{100, 40}, {100, 90}}},
		{"a new page at last", repeat(1, 50, 70), []int{2}, []image.Point{{100, 40}, {100, 40}, {50, 70}}},
		{"the group's page first", []Item{item(30, 40, 1)}, []int{0}, []image.Point{{100, 80}, {100, 40}}},
		{"a changed page next", []Item{item(5, 5, 1), item(5, 5, 0)}, []int{0, 0}, old.Pages},
		{"a new group together", []Item{item(30, 40, 2), item(20, 40, 2)}, []int{1, 1}, []image.Point{{100, 40}, {100, 80}}},
	} {
		items := slices.Concat(kept, c.added)
		l := mustExtend(t, items, forget(old, len(items), func(int) bool { return false }), upTo(100, Good))
		var pages []int
		for _, place := range l.Places[len(kept):] {
			pages = append(pages, place.Page)
		}
		if !slices.Equal(pages, c.pages) || !slices.Equal(l.Pages, c.sizes) {
			t.Errorf("%s: items went to pages %v of %v, want %v of %v", c.name, pages, l.Pages, c.pages, c.sizes)
		}
	}
}

func TestAnAtlasGrownStepByStepStaysCompact(t *testing.T) {
	items, o := squarish(seeded(1), 600, 16, 80), upTo(4096, Good)
	l := mustPack(t, items[:20], o)
	for n := 25; n <= len(items); n += 5 {
		l = mustExtend(t, items[:n], forget(l, n, func(int) bool { return false }), o)
	}
	size := l.Pages[0]
	if w := waste(items, l); len(l.Pages) > 1 || w > 20 || max(size.X, size.Y) > 4*min(size.X, size.Y) {
		t.Errorf("pages %v waste %.1f%%", l.Pages, w)
	}
}
