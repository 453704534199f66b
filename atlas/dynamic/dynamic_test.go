package dynamic

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// noise has bounds that do not start at 0,0, and a stride wider than its rows.
func noise(random *rand.Rand, width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(-3, 5, width, 5+height))
	for i := range m.Pix {
		m.Pix[i] = byte(random.Uint32())
	}
	return pixel.Sub(m, image.Rect(-2, 5, width-2, 5+height))
}

func blank(width, height int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// A mirror follows an atlas as a texture would.
type mirror struct {
	seen Version
	page *image.NRGBA
}

func (m *mirror) sync(t *testing.T, a *Atlas) {
	if m.page == nil || m.page.Rect != a.Page().Rect {
		m.page = image.NewNRGBA(a.Page().Rect)
	}
	for _, area := range a.AppendChanges(nil, m.seen) {
		pixel.Blit(m.page, area.Min, pixel.Sub(a.Page(), area), pixel.NoTurn)
	}
	m.seen = a.Version()
	if !bytes.Equal(m.page.Pix, a.Page().Pix) {
		t.Fatal("the mirror differs from the page")
	}
}

// checkCovers wants the gaps, none touching, and the used stretches to tile 0 to end.
func checkCovers(t *testing.T, free gaps, used []gap, end int) {
	for i := 1; i < len(free); i++ {
		if free[i-1].to >= free[i].from {
			t.Fatalf("gaps %v touch or are out of order", free)
		}
	}
	all := slices.SortedFunc(slices.Values(append(used, free...)), func(a, b gap) int { return a.from - b.from })
	at := 0
	for _, g := range append(all, gap{end, end + 1}) {
		if g.from != at || g.to <= g.from {
			t.Fatalf("used %v and free %v do not tile %d", used, free, end)
		}
		at = g.to
	}
}

func checkInvariants(t *testing.T, a *Atlas) {
	cells := map[int][]gap{}
	for i, s := range a.slots {
		if slices.Contains(a.vacant, i) {
			continue
		}
		if row := a.space.rows[a.space.rowAt(s.cell.Min.Y)]; row.y != s.cell.Min.Y || row.height < s.cell.Dy() {
			t.Fatalf("%v does not sit in %+v", s.cell, row)
		}
		cells[s.cell.Min.Y] = append(cells[s.cell.Min.Y], gap{s.cell.Min.X, s.cell.Max.X})
	}
	var rows []gap
	for _, row := range a.space.rows {
		if len(cells[row.y]) == 0 || row.widest != row.gaps.widest() {
			t.Fatalf("%+v is empty or wrong about its widest gap", row)
		}
		checkCovers(t, row.gaps, cells[row.y], a.Page().Rect.Dx())
		rows = append(rows, gap{row.y, row.y + row.height})
	}
	checkCovers(t, a.space.spare, rows, a.Page().Rect.Dy())
}

func checkPixels(t *testing.T, a *Atlas, rect image.Rectangle, m *image.NRGBA) {
	for y := -Gutter; y < rect.Dy()+Gutter; y++ {
		for x := -Gutter; x < rect.Dx()+Gutter; x++ {
			want := m.NRGBAAt(m.Rect.Min.X+min(max(x, 0), m.Rect.Dx()-1), m.Rect.Min.Y+min(max(y, 0), m.Rect.Dy()-1))
			if got := a.Page().NRGBAAt(rect.Min.X+x, rect.Min.Y+y); got != want {
				t.Fatalf("pixel %d,%d of %v is %v, want %v", x, y, rect, got, want)
			}
		}
	}
}

func TestRandomOperationsKeepInvariants(t *testing.T) {
	type entry struct {
		handle Handle
		rect   image.Rectangle
		image  *image.NRGBA
	}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		a := must(New(&Options{Size: 1 + random.IntN(40), MaxSize: 60 + random.IntN(100)}))
		var live, dead []entry
		var eager, lazy mirror
		for step := range 3000 {
			side := func() int { return 1 + random.IntN(1+random.IntN(45)) }
			switch roll := random.IntN(100); {
			case roll < 60-step/500%2*35:
				m, version, page := noise(random, side(), side()), a.Version(), a.Page()
				if h, err := a.Add(m); err == nil {
					live = append(live, entry{h, must(a.Rect(h)), m})
				} else if !errors.Is(err, ErrFull) || a.Version() != version || a.Page() != page {
					t.Fatalf("a failed Add changed the atlas: %v", err)
				}
			case roll < 92 && len(live) > 0:
				i := random.IntN(len(live))
				checkPixels(t, a, live[i].rect, live[i].image)
				if rect := must(a.Rect(live[i].handle)); rect != live[i].rect || a.Remove(live[i].handle) != nil {
					t.Fatalf("the image at %v moved to %v or cannot be removed", live[i].rect, rect)
				}
				dead = append(dead, live[i])
				live = slices.Delete(live, i, i+1)
			case roll == 92:
				a.Hold()
			default:
				a.Release()
				eager.sync(t, a)
			}
			checkInvariants(t, a)
		}
		lazy.sync(t, a)
		for _, e := range dead {
			if err := a.Remove(e.handle); !errors.Is(err, ErrBadHandle) {
				t.Fatalf("a stale handle gave %v", err)
			}
		}
		if a.Len() != len(live) {
			t.Fatalf("Len is %d, want %d", a.Len(), len(live))
		}
	}
}

func TestBadHandlesAreErrors(t *testing.T) {
	a, other := must(New(nil)), must(New(nil))
	stale, foreign := must(a.Add(blank(4, 4))), must(other.Add(blank(4, 4)))
	if err := a.Remove(stale); err != nil {
		t.Fatal(err)
	}
	if heir := must(a.Add(blank(4, 4))); heir.Index() != stale.Index() {
		t.Fatal("the index was not reused")
	}
	for h, want := range map[Handle]error{{}: errZero, stale: errStale, foreign: errForeign} {
		if _, err := a.Rect(h); !errors.Is(err, want) || !errors.Is(a.Remove(h), want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestHoldDelaysReuse(t *testing.T) {
	a := must(New(&Options{MaxSize: 16}))
	h := must(a.Add(blank(14, 14)))
	a.Hold()
	if err := a.Remove(h); err != nil {
		t.Fatal(err)
	}
	if _, err := a.Add(blank(1, 1)); !errors.Is(err, ErrFull) {
		t.Fatalf("under a hold, Add gave %v", err)
	}
	a.Release()
	must(a.Add(blank(14, 14)))
}

func TestFreedSpaceChangesShape(t *testing.T) {
	a := must(New(&Options{Size: 16, MaxSize: 128}))
	var small []Handle
	for h, err := a.Add(blank(6, 6)); err == nil; h, err = a.Add(blank(6, 6)) {
		small = append(small, h)
	}
	if len(small) != 16*16 {
		t.Fatalf("%d cells of 8×8 fitted in 128×128", len(small))
	}
	for _, h := range small {
		if err := a.Remove(h); err != nil {
			t.Fatal(err)
		}
	}
	must(a.Add(blank(126, 126)))
}

func TestMixedSizesFillMostOfThePage(t *testing.T) {
	random, a, covered := rand.New(rand.NewPCG(1, 2)), must(New(&Options{MaxSize: 1024})), 0
	for {
		width, height := 4+random.IntN(40), 4+random.IntN(40)
		if _, err := a.Add(blank(width, height)); err != nil {
			break
		}
		covered += (width + 2*Gutter) * (height + 2*Gutter)
	}
	if share := float64(covered) / (1024 * 1024); share < 0.8 {
		t.Errorf("full at %.0f%%", 100*share)
	}
}

func TestChangesAreOnlyWhatWasAdded(t *testing.T) {
	a := must(New(nil))
	for _, behind := range []int{0, 1, journalLength, journalLength + 1} {
		since := a.Version()
		var want []image.Rectangle
		for range behind {
			want = append(want, must(a.Rect(must(a.Add(blank(2, 2))))).Inset(-Gutter))
		}
		if behind > journalLength {
			want = []image.Rectangle{a.Page().Rect}
		}
		if got := a.AppendChanges(nil, since); !slices.Equal(got, want) {
			t.Errorf("%d additions behind: got %d areas, want %d", behind, len(got), len(want))
		}
	}
}

func TestMaskBecomesWhite(t *testing.T) {
	mask := image.NewAlpha(image.Rect(-1, -1, 3, 2))
	mask.SetAlpha(1, 0, color.Alpha{77})
	want := blank(2, 1)
	draw.Draw(want, want.Rect, image.White, image.Point{}, draw.Src)
	want.Pix[3], want.Pix[7] = 0, 77
	a := must(New(nil))
	checkPixels(t, a, must(a.Rect(must(a.Add(mask.SubImage(want.Rect))))), want)
}

func TestRefusals(t *testing.T) {
	for _, o := range []Options{{Size: -1}, {MaxSize: -1}, {Size: 64, MaxSize: 32}, {MaxSize: 1 << 20}} {
		if _, err := New(&o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	a := must(New(&Options{MaxSize: 32}))
	for _, m := range []image.Image{nil, blank(0, 4), blank(31, 1), image.White} {
		if _, err := a.Add(m); err == nil || errors.Is(err, ErrFull) {
			t.Errorf("%T gave %v", m, err)
		}
	}
}

// churn returns a step that replaces the oldest of so many glyph-sized images.
func churn(images int) func() {
	random, a := rand.New(rand.NewPCG(3, 4)), must(New(&Options{MaxSize: 16384}))
	var masks []image.Image
	for range 61 {
		masks = append(masks, image.NewAlpha(image.Rect(0, 0, 4+random.IntN(16), 4+random.IntN(16))))
	}
	handles, next := make([]Handle, images), 0
	var areas []image.Rectangle
	step := func() {
		seen := a.Version()
		_ = a.Remove(handles[next%images]) // zero in the first round
		handles[next%images] = must(a.Add(masks[next%len(masks)]))
		areas = a.AppendChanges(areas[:0], seen)
		next++
	}
	for range 2*images + 5000 {
		step()
	}
	return step
}

func TestSteadyChurnDoesNotAllocate(t *testing.T) {
	step := churn(100)
	if allocs := testing.AllocsPerRun(5, func() {
		for range 100 {
			step()
		}
	}); allocs != 0 {
		t.Errorf("%v allocations in 100 replacements", allocs)
	}
}

func BenchmarkReplace(b *testing.B) {
	for _, images := range []int{100, 10_000, 100_000} {
		b.Run(fmt.Sprint(images), func(b *testing.B) {
			step := churn(images)
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
}
