package rectpack

import (
	"image"
	"slices"
	"testing"
)

func TestMoreEffortNeverTakesMoreAreaOrPages(t *testing.T) {
	for seed := range 40 {
		r := seeded(seed)
		items, o := smallSet(r), upTo(256<<r.IntN(3), Fast)
		o.Rotate, o.PowerOfTwo, o.Square = r.IntN(3) == 0, r.IntN(5) == 0, r.IntN(5) == 0
		lower := mustPack(t, items, o)
		for o.Effort = Good; o.Effort <= Best; o.Effort++ {
			higher := mustPack(t, items, o)
			if len(higher.Pages) > len(lower.Pages) || waste(items, higher) > waste(items, lower) {
				t.Errorf("seed %d: effort %d gives pages %v, and the one below %v", seed, o.Effort, higher.Pages, lower.Pages)
			}
			lower = higher
		}
	}
}

func TestPolishingSavesAreaAndMovesLittle(t *testing.T) {
	items, o := mixed(seeded(1), 150), upTo(4096, Good)
	plain := mustPack(t, items, o)
	o.Polish = true
	polished := mustPack(t, items, o)
	stayed, total := 0, 0
	for i, item := range items {
		total += area(item.Size)
		if polished.Places[i] == plain.Places[i] {
			stayed += area(item.Size)
		}
	}
	if before, after := waste(items, plain), waste(items, polished); after >= before || stayed < total/2 {
		t.Errorf("the waste went from %.2f%% to %.2f%%, and %d of %d pixels stayed", before, after, stayed, total)
	}
}

func TestFramesStayInTheSameRows(t *testing.T) {
	// Trimming leaves frames one height, and widths that differ a little.
	var items []Item
	for r := seeded(1); len(items) < 2000; {
		size := image.Pt(20+r.IntN(50), 20+r.IntN(50))
		items = append(items, uniform(r, 100, size, size.Add(image.Pt(6, 0)))...)
	}
	l := mustPack(t, items, upTo(4096, Good))
	level := 0
	for i, place := range l.Places[1:] {
		if place.At.Y == l.Places[i].At.Y {
			level++
		}
	}
	if w := waste(items, l); level < len(items)*2/3 || w > 0.6 {
		t.Errorf("%d of %d frames are level with the one before, at %.2f%% waste", level, len(items), w)
	}
}

func TestShelvesGiveLegalLayouts(t *testing.T) {
	for seed := range 40 {
		r := seeded(seed)
		low := 1 + r.IntN(30)
		items := uniform(r, 200+r.IntN(600), image.Pt(1+r.IntN(10), low), image.Pt(10+r.IntN(20), low+r.IntN(4)))
		o := upTo(sqrt((&packer{items: items}).areaOf(allOf(items)))+r.IntN(1<<r.IntN(10)), Effort(seed%2))
		o.Rotate = r.IntN(4) == 0
		mustPack(t, items, o)
	}
}

func TestShelvingLosesNoItem(t *testing.T) {
	for seed := range 200 {
		r := seeded(seed)
		p := packer{ctx: t.Context(), items: uniform(r, 300, image.Pt(2, 4), image.Pt(7, 5))}
		shelves, ids := p.shelve(allOf(p.items), 25+r.IntN(30))
		for _, s := range shelves {
			ids = append(ids, s.ids...)
		}
		slices.Sort(ids)
		if !slices.Equal(ids, allOf(p.items)) {
			t.Fatalf("seed %d: the shelves and the rest hold %v", seed, ids)
		}
	}
}

func TestAFewLargeItemsShareOutWell(t *testing.T) {
	const sets = 20
	mean := 0.0
	for seed := range sets {
		items := squarish(seeded(seed), 25, 400, 1600)
		mean += waste(items, mustPack(t, items, upTo(4096, Good))) / sets
	}
	if mean > 7 {
		t.Errorf("%.2f%% waste", mean)
	}
}
