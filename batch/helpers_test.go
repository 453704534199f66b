package batch_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

const side = 64 // of the tests' framebuffer

var (
	red    = color.NRGBA{255, 0, 0, 255}
	green  = color.NRGBA{0, 255, 0, 255}
	blue   = color.NRGBA{0, 0, 255, 255}
	white  = color.NRGBA{255, 255, 255, 255}
	blank  = color.NRGBA{}
	screen = batch.Screen(side, side)
	crisp  = &batch.Options{Filter: batch.Nearest}
)

// must is for calls that no test expects to fail.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newBatch(t testing.TB, options *batch.Options) *batch.Batch {
	t.Helper()
	gltest.Context(t, side, side)
	return anotherBatch(t, options)
}

func anotherBatch(t testing.TB, options *batch.Options) *batch.Batch {
	b := must(batch.New(options))
	t.Cleanup(func() { _ = b.Close() }) // most tests leave the releasing to it
	return b
}

// render draws a frame on a clear framebuffer.
func render(t testing.TB, b *batch.Batch, draw func()) *image.RGBA {
	t.Helper()
	if err := tryFrame(b, draw); err != nil {
		t.Fatal(err)
	}
	return gltest.Pixels()
}

func tryFrame(b *batch.Batch, draw func()) error {
	b.Begin(screen)
	b.Clear(batch.Color{})
	draw()
	return b.End()
}

func solid(width, height int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	fill(m, m.Rect, c)
	return m
}

func fill(m *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m.SetNRGBA(x, y, c)
		}
	}
}

// noise returns an image whose random art may leave a clear margin on any side.
func noise(r *rand.Rand, longest int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 1+r.IntN(longest), 1+r.IntN(longest)))
	margin := func(of int) int { return r.IntN(2) * r.IntN(of/2+1) }
	w, h := m.Rect.Dx(), m.Rect.Dy()
	art := image.Rect(margin(w), margin(h), w-margin(w), h-margin(h))
	for y := art.Min.Y; y < art.Max.Y; y++ {
		for x := art.Min.X; x < art.Max.X; x++ {
			m.SetNRGBA(x, y, color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), uint8(min(r.IntN(500), 255))})
		}
	}
	return m
}

// letterF is a clear 8×8 canvas with a 2×3 block of six colours at 1, 1.
func letterF() *image.NRGBA {
	m := solid(8, 8, blank)
	for i := range 6 {
		m.SetNRGBA(1+i%2, 1+i/2, color.NRGBA{uint8(40 * (i + 1)), uint8(250 - 40*i), uint8(100 * (i % 3)), 255})
	}
	return m
}

// packed packs images under the names "0", "1" and so on.
func packed(options pack.Options, images ...*image.NRGBA) *atlas.Atlas {
	var named []pack.Image
	for i, m := range images {
		named = append(named, pack.Image{Name: fmt.Sprint(i), Image: m})
	}
	return must(pack.Pack(context.Background(), named, nil, options))
}

// swatches returns an atlas with a 4×4 square, on a page of its own, for each name and colour.
func swatches(namesAndColors ...any) *atlas.Atlas {
	a := &atlas.Atlas{Scale: 1}
	for i := 0; i < len(namesAndColors); i += 2 {
		m := solid(4, 4, namesAndColors[i+1].(color.NRGBA))
		a.Sprites = append(a.Sprites, atlas.Sprite{Name: namesAndColors[i].(string), Page: len(a.Pages), Rect: m.Rect, Size: m.Rect.Max})
		a.Pages = append(a.Pages, atlas.Page{Size: m.Rect.Max, Picture: atlas.Picture{Image: m}})
	}
	return a
}

// swatch returns a 4×4 sprite with a texture of its own.
func swatch(b *batch.Batch, name string, c color.NRGBA) *batch.Sprite {
	return must(b.NewTexture(name, solid(4, 4, c))).Sprite()
}

func wantPixel(t testing.TB, m *image.RGBA, x, y int, want color.Color) {
	t.Helper()
	if got := m.RGBAAt(x, y); got != color.RGBAModel.Convert(want) {
		t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
	}
}

// wantRow checks the pixels at 0,0, at 4,0 and so on.
func wantRow(t testing.TB, m *image.RGBA, want ...color.NRGBA) {
	t.Helper()
	for i, c := range want {
		wantPixel(t, m, 4*i, 0, c)
	}
}

// coarse reports a driver that rounds corners as roughly as GL allows, to
// sixteenths of a pixel. Chromium's own does; Mesa's are 16 times as fine.
func coarse() bool { return integers(gl.SUBPIXEL_BITS)[0] < 8 }

// offGrid widens a tolerance for sprites that lie anywhere. On a coarse driver
// they move by up to 1/32 of a pixel each way, and a filtered texel with them.
func offGrid(tolerance int) int {
	if coarse() {
		return tolerance + 16
	}
	return tolerance
}

// wantImage lets each channel be off by tolerance, and skips the pixels in unsure.
func wantImage(t testing.TB, got, want *image.RGBA, tolerance int, unsure map[image.Point]bool) {
	t.Helper()
	for i := range got.Pix {
		at := image.Pt(i/4%got.Rect.Dx(), i/4/got.Rect.Dx())
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance && !unsure[at] {
			t.Fatalf("pixel %v is %v, want %v", at, got.RGBAAt(at.X, at.Y), want.RGBAAt(at.X, at.Y))
		}
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// wantCalls checks that the last frame had one draw call, and one more for each cause.
func wantCalls(t testing.TB, b *batch.Batch, causes ...batch.Cause) {
	t.Helper()
	var counts [batch.NumCauses]int
	for _, cause := range causes {
		counts[cause]++
	}
	if stats := b.Stats(); stats.DrawCalls != 1+len(causes) || stats.Breaks != counts {
		t.Errorf("want 1 call and then %v, got %s", causes, b.Report())
	}
}
