package batch_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
)

func TestFontsKernInProportionToTheirSize(t *testing.T) {
	parsed := must(opentype.Parse(testfonts.Read(t, testfonts.DejaVu)))
	b := newBatch(t, nil)
	for _, hinting := range []font.Hinting{font.HintingNone, font.HintingFull} {
		for _, size := range []float64{10, 32, 200} {
			face := must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: size / 2, DPI: 144, Hinting: hinting}))
			const to = (1251 + 1253 - 348) / 2048.0 // in ems: two advances and their kerning
			if got := b.NewFont(face).Measure("To").X; math.Abs(float64(got)-to*size) > 1.5 {
				t.Errorf("To at %v px is %v wide, want %.1f", size, got, to*size)
			}
		}
	}
}

// A squares has glyphs that are squares, of an opacity that gives their ID away.
type squares struct {
	*batch.GlyphSet
	batch *batch.Batch
	made  int
}

func newSquares(b *batch.Batch, side int) *squares {
	s, mask := &squares{batch: b}, image.NewAlpha(image.Rect(0, 0, side, side))
	s.GlyphSet = b.NewGlyphSet("squares", func(r batch.GlyphRequest) (image.Image, error) {
		s.made++
		for y := range 4 {
			copy(mask.Pix[y*side:], []byte{uint8(r.ID), uint8(r.ID), uint8(r.ID), uint8(r.ID)})
		}
		return mask, nil
	})
	return s
}

func (s *squares) draw(id, column int) {
	run := batch.GlyphRun{Glyphs: []batch.Glyph{{ID: uint32(id), Color: batch.White}}, Size: 1, Reach: 1}
	s.batch.DrawGlyphs(s.GlyphSet, &run, batch.At(float32(4*column), 0))
}

func wantSquares(t *testing.T, m *image.RGBA, ids ...int) {
	t.Helper()
	for i, id := range ids {
		wantPixel(t, m, 4*i+1, 1, color.Alpha{A: uint8(id)})
	}
}

func TestTheGlyphAtlasEvictsOnlyWhatIsUnused(t *testing.T) {
	b := newBatch(t, nil)
	s := newSquares(b, 250)
	layer := must(b.Retain("sign", func() { s.draw(1, 0) }))
	const frames = 400 // whose glyphs would overflow a page
	for frame := range frames {
		m := render(t, b, func() {
			b.DrawRetained(layer)
			s.draw(10+frame, 1)
			s.draw(2, 2)
		})
		wantSquares(t, m, 1, 10+frame, 2)
	}
	if live := b.Live(); s.made != 2+frames || live.Textures != 1 || live.TextureBytes > 16<<20 {
		t.Errorf("%d glyphs were made, and take %+v", s.made, live)
	}
	wantSquares(t, render(t, b, func() { s.draw(10, 0) }), 10)
}

func TestGlyphsInUseOverflowToAnotherPage(t *testing.T) {
	b := newBatch(t, nil)
	s := newSquares(b, 1500) // four to a page
	m := render(t, b, func() {
		for i := range 5 {
			s.draw(50+i, i)
		}
	})
	wantSquares(t, m, 50, 51, 52, 53, 54)
	wantCalls(t, b)
	if s.Release(); b.Live() != (batch.Live{}) {
		t.Errorf("%+v is left", b.Live())
	}
}

func TestAFontDrawsMoreGlyphsThanAPageHolds(t *testing.T) {
	parsed := must(opentype.Parse(testfonts.Read(t, testfonts.Japanese)))
	b := newBatch(t, nil)
	f := b.NewFont(must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: 300, DPI: 72})))
	draw := func(char rune) *image.RGBA {
		return render(t, b, func() { b.DrawText(f, string(char), batch.At(0, 0).Scale(0.2, 0.2)) })
	}
	want := draw('猫')
	for char := range rune(300) {
		draw('一' + char)
	}
	wantImage(t, draw('猫'), want, 2, nil)
}
