package pixel

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

func clone(m *image.NRGBA) *image.NRGBA {
	return &image.NRGBA{Pix: bytes.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
}

func eachPoint(r image.Rectangle, visit func(p image.Point)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

func TestVisibleMatchesAPlainScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		m, threshold := testart.Random(r, 40), uint8(r.IntN(2)*100)
		var want image.Rectangle
		eachPoint(m.Rect, func(p image.Point) {
			if m.NRGBAAt(p.X, p.Y).A > threshold {
				want = want.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			}
		})
		if got := Visible(m, threshold); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func slowBleed(m *image.NRGBA, depth int) {
	known := map[image.Point]bool{}
	eachPoint(m.Rect, func(p image.Point) {
		if known[p] = m.NRGBAAt(p.X, p.Y).A > 0; !known[p] {
			m.SetNRGBA(p.X, p.Y, color.NRGBA{})
		}
	})
	for range depth {
		fresh := map[image.Point]color.NRGBA{}
		eachPoint(m.Rect, func(p image.Point) {
			for _, step := range []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				n := p.Add(step)
				if best, found := fresh[p]; !known[p] && known[n] && (!found || m.NRGBAAt(n.X, n.Y).A > best.A) {
					fresh[p] = m.NRGBAAt(n.X, n.Y)
				}
			}
		})
		for p, c := range fresh {
			m.SetNRGBA(p.X, p.Y, color.NRGBA{c.R, c.G, c.B, 0})
			known[p] = true
		}
	}
}

func TestBleedMatchesAPlainLoop(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var bleeder Bleeder
	for i := range 40 {
		got := testart.Random(r, 140)
		want, part := clone(got), got.Rect.Inset(i%2)
		bleeder.Bleed(Sub(got, part), i%4)
		slowBleed(Sub(want, part), i%4)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("case %d (%v) differs", i, part)
		}
	}
}

func TestMaskMatchesThePortableVersion(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		fast := Row(testart.Random(r, 200), 0)
		slow := bytes.Clone(fast)
		fastMask, slowMask := make([]uint64, 4), make([]uint64, 4)
		maskVisible(fast, fastMask)
		maskVisiblePortable(slow, slowMask, 0)
		if !bytes.Equal(fast, slow) || !slices.Equal(fastMask, slowMask) {
			t.Fatalf("a row of %d differs", len(fast)/4)
		}
	}
}

func TestBlitTurns(t *testing.T) {
	src := Sub(testart.Block(1, 1), image.Rect(1, 1, 3, 4))
	for turn, place := range map[Turn]func(i, j int) (int, int){
		NoTurn:           func(i, j int) (int, int) { return i, j },
		Clockwise:        func(i, j int) (int, int) { return 2 - j, i },
		CounterClockwise: func(i, j int) (int, int) { return j, 1 - i },
	} {
		dst := image.NewNRGBA(image.Rect(0, 0, 9, 9))
		Blit(dst, image.Pt(4, 5), src, turn)
		eachPoint(image.Rect(0, 0, 2, 3), func(p image.Point) {
			x, y := place(p.X, p.Y)
			if got, want := dst.NRGBAAt(4+x, 5+y), src.NRGBAAt(1+p.X, 1+p.Y); got != want {
				t.Errorf("turn %d, pixel %v: got %v, want %v", turn, p, got, want)
			}
		})
	}
}

func TestStraightKeepsFaintAndHiddenColour(t *testing.T) {
	for _, want := range []color.NRGBA{{200, 100, 50, 3}, {1, 1, 1, 127}, {9, 8, 7, 0}} {
		deep := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
		deep.SetNRGBA64(0, 0, color.NRGBA64{uint16(want.R) * 257, uint16(want.G) * 257, uint16(want.B) * 257, uint16(want.A) * 257})
		for _, m := range []image.Image{deep, image.NewPaletted(deep.Rect, color.Palette{want})} {
			if got := Straight(m).NRGBAAt(0, 0); got != want {
				t.Errorf("%T: got %v, want %v", m, got, want)
			}
		}
	}
}

func TestStraightUnpremultipliesAsTheStandardLibraryDoes(t *testing.T) {
	m := image.NewRGBA(image.Rect(-1, -1, 256, 256))
	eachPoint(m.Rect, func(p image.Point) { m.SetRGBA(p.X, p.Y, color.RGBA{R: uint8(min(p.X, p.Y)), A: uint8(p.Y)}) })
	part := m.SubImage(image.Rect(0, 0, 256, 256))
	got := Straight(part)
	eachPoint(part.Bounds(), func(p image.Point) {
		if want := color.NRGBAModel.Convert(m.At(p.X, p.Y)); got.At(p.X, p.Y) != want {
			t.Fatalf("%v: got %v, want %v", m.At(p.X, p.Y), got.At(p.X, p.Y), want)
		}
	})
}

func TestResizeAgreesWithImaging(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		m, size := testart.Random(r, 60), image.Pt(1+r.IntN(90), 1+r.IntN(90))
		got, want := Sparse{m, m.Rect.Max}.Resize(size, false).Part, imaging.Resize(m, size.X, size.Y, imaging.Hermite)
		// Imaging rounds between its passes, which a faint pixel's colour magnifies.
		Premultiply(got)
		Premultiply(want)
		for i := range want.Pix {
			if max(got.Pix[i], want.Pix[i])-min(got.Pix[i], want.Pix[i]) > 2 {
				t.Fatalf("%v to %v: byte %d is %d, want %d", m.Rect, size, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestResizeKeepsAFlatColourExact(t *testing.T) {
	faint := color.NRGBA{200, 100, 255, 3}
	for _, widths := range [][2]int{{65535, 1}, {1, 65535}, {65535, 65534}, {7, 3}} {
		for _, data := range []bool{false, true} {
			got := Sparse{testart.Solid(widths[0], 3, faint), image.Pt(widths[0], 3)}.Resize(image.Pt(widths[1], 2), data).Part
			if err := testart.SameVisible(got, testart.Solid(widths[1], 2, faint)); err != nil {
				t.Errorf("%v, data %v: %v", widths, data, err)
			}
		}
	}
}
