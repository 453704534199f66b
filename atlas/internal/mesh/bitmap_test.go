package mesh

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// These tests hold the code that works a word at a time against plain loops.
// Whole plans are tested where they become atlases, in package pack.

func (b *bitmap) at(x, y int) bool {
	if !image.Pt(x, y).In(b.bounds) {
		return false
	}
	x -= b.bounds.Min.X
	return b.row(y)[x/64]>>(x%64)&1 != 0
}

func randomRect(r *rand.Rand, in image.Rectangle) image.Rectangle {
	corner := in.Min.Add(image.Pt(r.IntN(in.Dx()), r.IntN(in.Dy())))
	return image.Rectangle{corner, corner.Add(image.Pt(1+r.IntN(in.Max.X-corner.X), 1+r.IntN(in.Max.Y-corner.Y)))}
}

func eachPoint(r image.Rectangle, visit func(x, y int)) {
	for i := range area(r) {
		visit(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())
	}
}

func TestBitmapsAgreeWithPlainLoops(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var b, turned, spread bitmap
		b.reset(randomRect(r, image.Rect(-20, -20, 200, 80)))
		for range r.IntN(6) {
			some := randomRect(r, b.bounds)
			b.fill(some.Intersect(image.Rect(0, 0, 70, 3).Add(some.Min)))
		}
		window, count, row := randomRect(r, b.bounds), 0, image.Rectangle{}
		eachPoint(window, func(x, y int) {
			if b.at(x, y) {
				count++
			}
			if b.at(x, y) && y == window.Min.Y {
				row = row.Union(image.Rect(x, y, x+1, y+1))
			}
		})
		if b.count(window) != count || b.span(window.Min.Y, window.Min.X, window.Max.X) != (span{row.Min.X, row.Max.X}) {
			t.Fatalf("the count or the span of %v in %v is wrong", window, b.bounds)
		}
		reach := image.Pt(r.IntN(70), r.IntN(5))
		turned.transpose(&b)
		spread.sample(b.bounds, &b, image.Point{}, 1)
		spread.spread(reach.X, reach.Y)
		eachPoint(window, func(x, y int) {
			if turned.at(y, x) != b.at(x, y) || spread.at(x, y) != b.any(image.Rect(x, y, x+reach.X+1, y+reach.Y+1)) {
				t.Fatalf("%d,%d of %v is wrong once transposed, or spread by %v", x, y, b.bounds, reach)
			}
		})
	}
}

func TestComparisonsAgreeWithPlainLoops(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	random := func() *Sprite {
		m := image.NewNRGBA(randomRect(r, image.Rect(-60, -60, 100, 100)).Union(image.Rect(-9, -9, 9, 9)))
		for i := range m.Pix {
			m.Pix[i] = [...]uint8{0, 0, 0, 0, 0, 1, 128, 255}[r.IntN(8)]
		}
		return &Sprite{Layers: []*image.NRGBA{m}}
	}
	for turn := range pixel.Turn(64) {
		ours, theirs, m := random(), random(), motion{turn % 8, image.Pt(r.IntN(9), r.IntN(9))}
		var visible, different bitmap
		visible.reset(ours.Layers[0].Rect)
		visible.markVisible(ours.Layers[0])
		different.reset(ours.Layers[0].Rect)
		different.markDifferent(ours, theirs, m)
		eachPoint(visible.bounds, func(x, y int) {
			there := m.apply(image.Rect(x, y, x+1, y+1)).Min
			p, q := ours.Layers[0].NRGBAAt(x, y), theirs.Layers[0].NRGBAAt(there.X, there.Y)
			if visible.at(x, y) != (p.A > 0) || different.at(x, y) != (!there.In(theirs.Layers[0].Rect) || p != q && p.A|q.A != 0) {
				t.Fatalf("%v at %d,%d against %v under %v is wrong", p, x, y, q, m)
			}
		})
	}
}
