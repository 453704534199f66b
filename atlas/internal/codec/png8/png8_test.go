package png8

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	rgba "image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

func draw(width, height int, at func(x, y int) color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := at(x, y)
			m.SetNRGBA(x, y, rgba.NRGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(c >> 24)})
		}
	}
	return m
}

// painting has a gradient of many colours, cut into soft-edged islands, with their colour bled.
func painting(width, height int) *image.NRGBA {
	m := draw(width, height, func(x, y int) color {
		dx, dy := x%32-16, y%32-16
		a := min(max(8*(150-dx*dx-dy*dy), 0), 255)
		return color(x*255/width | y*255/height<<8 | (x+y)/2%256<<16 | a<<24)
	})
	new(pixel.Bleeder).Bleed(m, 1)
	return m
}

// roundTrip decodes with the standard library.
func roundTrip(t *testing.T, page *codec.Page, o codec.Options) (*image.NRGBA, codec.Encoded) {
	t.Helper()
	encoded, err := Encode(t.Context(), page, &o)
	if err != nil {
		t.Fatal(err)
	}
	m, err := png.Decode(bytes.NewReader(bytes.Join(encoded.Parts, nil)))
	if err != nil {
		t.Fatal(err)
	}
	return pixel.Straight(m.(*image.Paletted)), encoded
}

func TestArtOf256ColoursIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, colors := range []int{1, 2, 3, 5, 16, 17, 200, 255, 256} {
		for _, withClear := range []bool{false, true} {
			palette := make([]color, colors)
			for i := range palette {
				palette[i] = r.Uint32() | 1<<24
			}
			if withClear {
				palette[0] = 0
			}
			art := draw(61, 40, func(x, y int) color { return palette[(y*61+x)%colors] })
			new(pixel.Bleeder).Bleed(art, 1)
			got, encoded := roundTrip(t, codec.PageOf(art), codec.Options{Dither: true})
			if err := testart.SameVisible(got, art); err != nil || encoded.Losses[0].Squares != 0 {
				t.Errorf("%d colours, clear %v: %v, with a loss of %v", colors, withClear, err, encoded.Losses)
			}
		}
	}
}

func TestOpaqueAndClearPixelsStaySoAndTheLossIsTrue(t *testing.T) {
	for _, premultiplied := range []bool{false, true} {
		for _, dither := range []bool{false, true} {
			art := painting(192, 128)
			if premultiplied {
				pixel.Premultiply(art)
			}
			page := codec.PageOf(art, image.Rect(0, 0, 64, 128), image.Rect(64, 0, 192, 128))
			page.Premultiplied, page.Cells[1].Sprite = premultiplied, page.Cells[1].Bounds.Inset(9)
			got, encoded := roundTrip(t, page, codec.Options{Effort: codec.Good, Dither: dither})
			for i := 3; i < len(art.Pix); i += 4 {
				if a := art.Pix[i]; (a == 0 || a == 255) && got.Pix[i] != a {
					t.Fatalf("alpha %d became %d", a, got.Pix[i])
				}
			}
			for cell, loss := range encoded.Losses {
				if want := page.Measure(cell, art, got); loss != want || loss.Decibels() < 27 {
					t.Errorf("premultiplied %v, dither %v: the loss is %v (%.1f dB), and measures %v", premultiplied, dither, loss, loss.Decibels(), want)
				}
			}
		}
	}
}

func TestBledColourSurvives(t *testing.T) {
	art := painting(256, 256)
	got, _ := roundTrip(t, codec.PageOf(art), codec.Options{Effort: codec.Good})
	var sum, rim int
	for i := 0; i < len(art.Pix); i += 4 {
		if want := art.Pix[i : i+4]; want[3] == 0 && !bytes.Equal(want, make([]byte, 4)) {
			worst := 0
			for c := range 3 {
				worst = max(worst, int(want[c])-int(got.Pix[i+c]), int(got.Pix[i+c])-int(want[c]))
			}
			sum, rim = sum+worst, rim+1
		}
	}
	if mean := sum / rim; mean > tolerableFringe {
		t.Errorf("bled colour is off by %d on average", mean)
	}
}

func TestAFullPaletteKeepsBledColour(t *testing.T) {
	glyphs := draw(300, 4, func(x, _ int) color { return color(0xffffff | min(x, 255)<<24) })
	got, _ := roundTrip(t, codec.PageOf(glyphs), codec.Options{})
	if !bytes.Equal(got.Pix, glyphs.Pix) {
		t.Errorf("white at every level of alpha changed; where it is clear, to %v", got.At(0, 0))
	}
}

func TestDataIsNotWeightedByAlpha(t *testing.T) {
	art := draw(128, 128, func(x, y int) color { return color(2*x | 2*y<<8 | x/64<<24) })
	page := codec.PageOf(art)
	page.Cells[0].Data = true
	got, encoded := roundTrip(t, page, codec.Options{Dither: true})
	if loss := page.Measure(0, art, got); loss.Decibels() < 36 || loss != encoded.Losses[0] {
		t.Errorf("nearly clear data came back at %.1f dB; the loss is %v, and measures %v", loss.Decibels(), encoded.Losses[0], loss)
	}
}

func TestASmallSpriteKeepsItsOwnColour(t *testing.T) {
	const magenta = 0xffff00ff
	icon := image.Rect(1021, 509, 1024, 512)
	art := draw(1024, 512, func(x, y int) color {
		if image.Pt(x, y).In(icon) {
			return magenta
		}
		return color(x/8 | (128+y/4)<<8 | 255<<24)
	})
	_, encoded := roundTrip(t, codec.PageOf(art, image.Rect(0, 0, 1020, 512), icon), codec.Options{})
	if loss := encoded.Losses[1]; loss.Squares != 0 {
		t.Errorf("the icon lost %v", loss)
	}
}

// The second frame is the first, trimmed further, and turned on the page.
func TestDitherHidesBandsAndStaysStill(t *testing.T) {
	canvas := func(x, y int) color { return color(x | y<<8 | (x+y)/2<<16 | 255<<24) }
	art := draw(512, 256, func(x, y int) color {
		if x < 256 {
			return canvas(x, y)
		}
		return canvas(y+3, 255-(x-256))
	})
	page := codec.PageOf(art, image.Rect(0, 0, 256, 256), image.Rect(256, 0, 512, 253))
	page.Cells[1].Origin, page.Cells[1].Right, page.Cells[1].Down = image.Pt(3, 255), image.Pt(0, -1), image.Pt(1, 0)
	plain, _ := roundTrip(t, page, codec.Options{})
	dithered, _ := roundTrip(t, page, codec.Options{Dither: true})
	for y := range 253 {
		for x := 256; x < 512; x++ {
			at := page.Cells[1].OnCanvas(image.Pt(x, y))
			if first, second := dithered.NRGBAAt(at.X, at.Y), dithered.NRGBAAt(x, y); first != second {
				t.Fatalf("the canvas at %v is %v in one frame and %v in the other", at, first, second)
			}
		}
	}
	blurredError := func(m *image.NRGBA) int64 {
		blur := func(m *image.NRGBA) *image.NRGBA {
			return pixel.Sparse{Part: pixel.Sub(m, image.Rect(0, 0, 256, 256)), Size: image.Pt(256, 256)}.Resize(image.Pt(64, 64), true).Part
		}
		want := blur(art)
		return codec.PageOf(want).Measure(0, want, blur(m)).Squares
	}
	if with, without := blurredError(dithered), blurredError(plain); with >= without {
		t.Errorf("from afar, the error is %d with dither and %d without", with, without)
	}
}

func TestEverySearchFindsTheNearestEntry(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{1, 15, 16, 17, 256} {
		for _, mask := range []color{0xffffffff, 0x03030303, 0x80808080} {
			points := make([]color, n)
			for i := range points {
				points[i] = ^(r.Uint32() & mask)
			}
			f := newFinder(n, func(i int) (color, bool) { return points[i], true })
			for range 500 {
				c, want := r.Uint32()&mask^-(r.Uint32()&1), int32(1<<30)
				for i, p := range points {
					want = min(want, codec.SquaredError(c, p)<<8|int32(i))
				}
				if fast, portable := f.score(c), f.scorePortable(c); fast != want || portable != want {
					t.Fatalf("%08x among %d: got %x and %x, want %x", c, n, fast, portable, want)
				}
			}
		}
	}
}

func TestSamePaletteOnEveryMachine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	page := codec.PageOf(painting(1100, 500))
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		_, encoded := roundTrip(t, page, codec.Options{Effort: codec.Good})
		if got, want := fmt.Sprintf("%.8x", sha256.Sum256(encoded.Parts[0])), "e135fac4b769ebf0"; got != want {
			t.Errorf("on %d cores: got %s, want %s", cores, got, want)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	page := codec.PageOf(painting(2048, 1024))
	for b.Loop() {
		if _, err := Encode(b.Context(), page, &codec.Options{Effort: codec.Good}); err != nil {
			b.Fatal(err)
		}
	}
}
