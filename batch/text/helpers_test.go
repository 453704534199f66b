package text_test

import (
	"image"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
	"github.com/atlaspack/atlaspack/batch/text"
)

const width, height = 256, 128 // of the tests' framebuffer

var (
	screen     = batch.Screen(width, height)
	red, green = batch.RGB(255, 0, 0), batch.RGB(0, 255, 0)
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

// newFont returns a font of the named test fonts, or of Go's own if there are none.
func newFont(t testing.TB, names ...string) (*batch.Batch, *text.Font) {
	var faces []*text.Face
	for _, name := range names {
		faces = append(faces, must(text.Parse(testfonts.Read(t, name))))
	}
	if faces == nil {
		faces = append(faces, must(text.Parse(goregular.TTF)))
	}
	gltest.Context(t, width, height)
	b := must(batch.New(nil))
	t.Cleanup(func() { _ = b.Close() }) // most tests leave the releasing to it
	return b, must(text.NewFont(b, faces...))
}

func render(b *batch.Batch, camera batch.Camera, draw func()) *image.RGBA {
	b.Begin(camera)
	b.Clear(batch.Color{})
	draw()
	check(b.End())
	return gltest.Pixels()
}

// ink returns the bounds of the pixels that have some of a channel, and its sum in whole pixels.
func ink(m *image.RGBA, channel int) (bounds image.Rectangle, area float64) {
	for i := channel; i < len(m.Pix); i += 4 {
		if x, y := i%m.Stride/4, i/m.Stride; m.Pix[i] > 0 {
			bounds, area = bounds.Union(image.Rect(x, y, x+1, y+1)), area+float64(m.Pix[i])/255
		}
	}
	return bounds, area
}

const redChannel, greenChannel, blueChannel, alphaChannel = 0, 1, 2, 3

// wantSame lets each channel be off by tolerance. An empty picture fails.
func wantSame(t testing.TB, got, want *image.RGBA, tolerance int) {
	t.Helper()
	if _, area := ink(want, alphaChannel); area == 0 {
		t.Fatal("nothing was drawn")
	}
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
			x, y := i%got.Stride/4, i/got.Stride
			t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
		}
	}
}
