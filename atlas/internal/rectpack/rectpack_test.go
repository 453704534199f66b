package rectpack

import (
	"context"
	"errors"
	"image"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

func TestRandomJobsGiveLegalLayouts(t *testing.T) {
	for seed := range 1500 {
		items, o := randomJob(seeded(seed))
		mustPack(t, items, o)
	}
}

func TestLargest(t *testing.T) {
	limit := image.Pt(1000, 512)
	for o, want := range map[Options]image.Point{
		{Max: limit}:                                        {1000, 512},
		{Max: limit, PowerOfTwo: true}:                      {512, 512},
		{Max: image.Pt(300, 700), Square: true}:             {300, 300},
		{Max: limit.Div(3), PowerOfTwo: true, Square: true}: {128, 128},
		{PowerOfTwo: true}:                                  {},
	} {
		if got := o.Largest(); got != want {
			t.Errorf("%+v: got %v, want %v", o, got, want)
		}
	}
}

func TestPageSizes(t *testing.T) {
	square := func(side int) Options { return upTo(side, Fast) }
	for _, c := range []struct {
		name  string
		items []Item
		o     Options
		want  []image.Point
	}{
		{"nothing", nil, square(64), nil},
		{"one item", repeat(1, 7, 9), square(64), []image.Point{{7, 9}}},
		{"three large items", repeat(3, 500, 500), Options{Max: image.Pt(1024, 512)}, []image.Point{{1000, 500}, {500, 500}}},
		{"a full page and a dot", append(repeat(1, 256, 256), repeat(1, 8, 8)...), square(256), []image.Point{{256, 256}, {8, 8}}},
		{"a page of tiles and a dot", append(repeat(1, 8, 8), repeat(16, 64, 64)...), square(256), []image.Point{{256, 256}, {8, 8}}},
		{"an exact fit", repeat(2, 34, 34), Options{Max: image.Pt(68, 60)}, []image.Point{{68, 34}}},
		{"fits only when turned", repeat(1, 10, 90), Options{Max: image.Pt(100, 20), Rotate: true}, []image.Point{{90, 10}}},
		{"power of two", repeat(1, 33, 100), Options{Max: image.Pt(200, 200), PowerOfTwo: true}, []image.Point{{64, 128}}},
		{"square", repeat(9, 10, 10), Options{Max: image.Pt(200, 100), Square: true}, []image.Point{{30, 30}}},
		{"square power of two", repeat(16, 16, 16), Options{Max: image.Pt(999, 999), Square: true, PowerOfTwo: true}, []image.Point{{64, 64}}},
	} {
		for name, effort := range efforts {
			c.o.Effort = effort
			if got := mustPack(t, c.items, c.o).Pages; !slices.Equal(got, c.want) {
				t.Errorf("%s, %s: got pages %v, want %v", c.name, name, got, c.want)
			}
		}
	}
}

func TestEqualTilesMakeAGridInReadingOrder(t *testing.T) {
	for _, n := range []int{6, 100, 1000, 5000} {
		for name, effort := range efforts {
			items := repeat(n, 34, 18)
			l := mustPack(t, items, upTo(4096, effort))
			if w := waste(items, l); w != 0 {
				t.Fatalf("%d tiles, %s: %v wastes %.2f%%", n, name, l.Pages, w)
			}
			columns := l.Pages[0].X / 34
			for i, place := range l.Places {
				if want := image.Pt(i%columns*34, i/columns*18); place.At != want {
					t.Fatalf("%d tiles, %s: tile %d is at %v, want %v", n, name, i, place.At, want)
				}
			}
		}
	}
}

func TestPagesAreNotLongAndThin(t *testing.T) {
	for _, n := range []int{7, 13, 101} { // one row would waste nothing
		size := mustPack(t, repeat(n, 32, 32), upTo(4096, Good)).Pages[0]
		if max(size.X, size.Y) > 4*min(size.X, size.Y) {
			t.Errorf("%d tiles went on a page of %v", n, size)
		}
	}
}

func TestPagesComeOutAlike(t *testing.T) {
	l := mustPack(t, squarish(seeded(1), 700, 30, 90), upTo(1024, Good))
	var layer image.Point
	total := 0
	for _, size := range l.Pages {
		layer, total = cover(layer, size), total+area(size)
	}
	if len(l.Pages) != 3 || 3*area(layer) > total*105/100 {
		t.Errorf("pages %v make a wasteful texture array", l.Pages)
	}
}

func TestGroupsStayOnOnePage(t *testing.T) {
	items := append(animations(seeded(1), 900), squarish(seeded(2), 100, 10, 80)...)
	for _, side := range []int{320, 512, 1024} {
		for _, effort := range []Effort{Fast, Good} {
			if split := splitGroups(items, mustPack(t, items, upTo(side, effort))); split != nil {
				t.Errorf("pages of %d, effort %d: groups %v are split", side, effort, split)
			}
		}
	}
}

func TestOnlyGroupsThatNoPageHoldsAreSplit(t *testing.T) {
	items := repeat(16+40+3+10, 32, 32)
	for i := range items {
		switch {
		case i < 16: // exactly a page
			items[i].Group = 1
		case i < 56: // over two pages
			items[i].Group = 2
		case i < 59: // small enough in area, but no two fit together
			items[i] = Item{Size: image.Pt(65, 65), Group: 3}
		}
	}
	for name, effort := range efforts {
		l := mustPack(t, items, upTo(128, effort))
		if split := splitGroups(items, l); !slices.Equal(split, []int{2, 3}) {
			t.Errorf("%s: groups %v are split", name, split)
		}
	}
}

func TestItemsThatCannotBePlacedAreErrors(t *testing.T) {
	o := Options{Max: image.Pt(100, 20), Rotate: true}
	for _, bad := range []Item{{Size: image.Pt(101, 1)}, {Size: image.Pt(10, 90), Upright: true}, {Size: image.Pt(0, 5)}} {
		items := append(repeat(1, 5, 5), bad)
		_, packErr := Pack(t.Context(), items, o)
		_, extendErr := Extend(t.Context(), items, Layout{Places: []Place{{Page: -1}, {Page: -1}}}, o)
		for _, err := range []error{packErr, extendErr} {
			if err == nil || !strings.Contains(err.Error(), "item 1 ") {
				t.Errorf("%+v: got error %v", bad, err)
			}
		}
	}
}

func TestTooManyPagesIsAnError(t *testing.T) {
	for _, side := range []int{5, 8} { // over the limit by shape, and by area alone
		if _, err := Pack(t.Context(), repeat(limit.Pages+1, side, side), upTo(8, Fast)); !errors.Is(err, errTooManyPages) {
			t.Errorf("items of %d: got error %v", side, err)
		}
	}
	mustPack(t, repeat(limit.Pages, 8, 8), upTo(8, Fast))
}

func TestSameLayoutOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	many, turning := append(animations(seeded(1), 300), mixed(seeded(2), 200)...), upTo(4096, Good)
	turning.Rotate = true
	for o, items := range map[Options][]Item{upTo(4096, Good): many, upTo(700, Good): many, turning: smallSet(seeded(1))} {
		runtime.GOMAXPROCS(1)
		want := mustPack(t, items, o)
		for _, cores := range []int{2, 7} {
			runtime.GOMAXPROCS(cores)
			if !reflect.DeepEqual(mustPack(t, items, o), want) {
				t.Errorf("%+v: the layout on %d cores differs from that on one", o, cores)
			}
		}
	}
}

// A fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsTheWorkAtAnyPoint(t *testing.T) {
	items := append(animations(seeded(1), 200), squarish(seeded(2), 200, 10, 80)...)
	old := forget(mustPack(t, items[:100], upTo(512, Fast)), len(items), func(int) bool { return false })
	for after := int64(0); after < 1000; after += 1 + after/4 {
		for name, job := range map[string]func(context.Context) (Layout, error){
			"one page": func(ctx context.Context) (Layout, error) { return Pack(ctx, items, upTo(4096, Good)) },
			"pages":    func(ctx context.Context) (Layout, error) { return Pack(ctx, items, upTo(512, Good)) },
			"extend":   func(ctx context.Context) (Layout, error) { return Extend(ctx, items, old, upTo(512, Good)) },
		} {
			ctx := &fuse{Context: t.Context()}
			ctx.left.Store(after)
			if _, err := job(ctx); !errors.Is(err, context.Canceled) || ctx.left.Load() < -200 {
				t.Fatalf("%s, cancelled at check %d: error %v, %d checks later", name, after, err, -ctx.left.Load())
			}
		}
	}
}
