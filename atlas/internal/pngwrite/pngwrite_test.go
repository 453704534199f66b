package pngwrite

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// A painter gives the colour of each pixel of one kind of art.
type painter func(random *rand.Rand, x, y int) color.NRGBA

func pixelArt(random *rand.Rand, _, _ int) color.NRGBA {
	n := byte(random.IntN(12))
	return color.NRGBA{n * 37, n * n * 11, 200 - n*91, 255}
}

func painting(random *rand.Rand, x, y int) color.NRGBA {
	grain := func() int { return random.IntN(4) }
	return color.NRGBA{byte(x + y + grain()), byte(x*y/90 + grain()), byte(2*x - y + grain()), byte(255 - y/3)}
}

func noise(random *rand.Rand, _, _ int) color.NRGBA {
	n := random.Uint32()
	return color.NRGBA{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)}
}

func blank(*rand.Rand, int, int) color.NRGBA { return color.NRGBA{} }

// mixed has bands of each kind of art.
func mixed(random *rand.Rand, x, y int) color.NRGBA {
	return [...]painter{pixelArt, painting, blank, noise}[y/70%4](random, x, y)
}

func paint(r image.Rectangle, p painter) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	m := image.NewNRGBA(r)
	for y := range r.Dy() {
		for x := range r.Dx() {
			m.SetNRGBA(r.Min.X+x, r.Min.Y+y, p(random, x, y))
		}
	}
	return m
}

func checkRoundTrip(t *testing.T, m *image.NRGBA, e Effort) {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(Encode(m, e)))
	if err != nil {
		t.Fatalf("%v at effort %d: %v", m.Rect, e, err)
	}
	want := image.NewNRGBA(image.Rectangle{Max: m.Rect.Size()})
	pixel.Blit(want, image.Point{}, m, pixel.NoTurn)
	if !reflect.DeepEqual(decoded, want) {
		t.Fatalf("%v at effort %d: the pixels changed", m.Rect, e)
	}
}

func TestImagePNGReadsBackEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for e := range Best + 1 {
		for _, p := range []painter{pixelArt, painting, noise, blank} {
			m := paint(image.Rect(-5, 7, 195, 107), p)
			for range 30 {
				corner := m.Rect.Min.Add(image.Pt(random.IntN(50), random.IntN(50)))
				size := image.Pt(1+random.IntN(1<<random.IntN(8)), 1+random.IntN(1<<random.IntN(7)))
				checkRoundTrip(t, pixel.Sub(m, image.Rectangle{corner, corner.Add(size)}), e)
			}
		}
		for _, size := range []image.Point{{1, 65535}, {65535, 1}, {1100, 2*StripRows(1100) + 1}} {
			checkRoundTrip(t, paint(image.Rectangle{Max: size}, mixed), e)
		}
	}
}

func TestAStripDependsOnItsPixelsAlone(t *testing.T) {
	page := paint(image.Rect(0, 0, 700, 400), mixed)
	random := rand.New(rand.NewPCG(5, 6))
	var used Encoder
	for range 60 {
		e, corner := Effort(random.IntN(3)), image.Pt(random.IntN(300), random.IntN(300))
		rows := pixel.Sub(page, image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(400), 1+random.IntN(100)))})
		alone := image.NewNRGBA(image.Rectangle{Max: rows.Rect.Size()})
		pixel.Blit(alone, image.Point{}, rows, pixel.NoTurn)
		if !reflect.DeepEqual(used.Strip(rows, e), new(Encoder).Strip(alone, e)) {
			t.Fatalf("%v at effort %d depends on its place or on earlier strips", rows.Rect, e)
		}
	}
}

// These sums change with the plans or the compressors, and must not change
// with the CPU or the purego tag.
func TestSameBytesOnEveryMachine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	m := paint(image.Rect(0, 0, 2050, 280), mixed)
	for e, want := range []string{"36a4bcd9b5d30efa", "a8e24147fa5008df", "1da701a13f4e70f3"} {
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			if got := fmt.Sprintf("%.8x", sha256.Sum256(Encode(m, Effort(e)))); got != want {
				t.Errorf("effort %d on %d cores: got %s, want %s", e, cores, got, want)
			}
		}
	}
}

func TestTheFilterSuitsTheArt(t *testing.T) {
	var enc Encoder
	for _, r := range []image.Rectangle{image.Rect(0, 0, 2048, 64), image.Rect(0, 0, 48, 48)} {
		for e := range plans {
			if f := enc.chooseFilter(paint(r, pixelArt), &plans[e]); f != pngfilter.None {
				t.Errorf("%v at effort %d: pixel art got filter %d", r, e, f)
			}
			if f := enc.chooseFilter(paint(r, painting), &plans[e]); f == pngfilter.None {
				t.Errorf("%v at effort %d: painting got no filter", r, e)
			}
		}
	}
}

func TestMoreEffortGivesNoLargerFile(t *testing.T) {
	for i, p := range []painter{pixelArt, painting} {
		m := paint(image.Rect(0, 0, 512, 128), p)
		if fast, good, best := len(Encode(m, Fast)), len(Encode(m, Good)), len(Encode(m, Best)); good > fast || best > good {
			t.Errorf("art %d: %d, %d and %d bytes", i, fast, good, best)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	for name, m := range map[string]*image.NRGBA{
		"sprite":    paint(image.Rect(0, 0, 48, 48), pixelArt),
		"pixel art": paint(image.Rect(0, 0, 2048, 512), pixelArt),
		"painting":  paint(image.Rect(0, 0, 2048, 512), painting),
	} {
		for e := range Best + 1 {
			b.Run(fmt.Sprint(name, "/", e), func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(len(m.Pix)))
				size := 0
				for b.Loop() {
					size = len(Encode(m, e))
				}
				b.ReportMetric(float64(size), "bytes/file")
			})
		}
	}
}
