package batch_test

import (
	"image"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/atlaspack/atlaspack/batch"
)

// A kernedFace pulls a V towards an A.
type kernedFace struct{ font.Face }

func (kernedFace) Kern(left, right rune) fixed.Int26_6 {
	if left == 'A' && right == 'V' {
		return -fixed.I(3)
	}
	return 0
}

func TestTextLooksAsFontDrawerDrawsIt(t *testing.T) {
	b := newBatch(t, nil)
	hinted := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 13, DPI: 72, Hinting: font.HintingFull}))
	for _, face := range []font.Face{basicfont.Face7x13, hinted, kernedFace{hinted}} {
		const text = "AVA jog\r\n\nЖé 漢\xff"
		want, metrics := image.NewRGBA(image.Rect(0, 0, side, side)), face.Metrics()
		var width fixed.Int26_6
		for i, line := range strings.Split(strings.ReplaceAll(text, "\r", ""), "\n") {
			drawer := font.Drawer{Dst: want, Src: image.White, Face: face, Dot: fixed.P(3, 2+metrics.Ascent.Ceil()+i*metrics.Height.Ceil())}
			drawer.DrawString(line)
			width = max(width, font.MeasureString(face, line))
		}
		f := b.NewFont(face)
		wantImage(t, render(t, b, func() { b.DrawText(f, text, batch.At(3, 2)) }), want, 1, nil)
		wantCalls(t, b)

		size := f.Measure(text)
		if int(size.X) != width.Ceil() || size.Y != 2*f.LineHeight()+f.Measure("").Y {
			t.Errorf("measured %v, want a width of %v", size, width)
		}
		wantImage(t, render(t, b, func() { b.DrawText(f, text, batch.At(3+size.X, 2+size.Y).Origin(1, 1)) }), want, 1, nil)
	}
	if live := b.Live(); live.Textures != 1 || live.Fonts != 3 {
		t.Errorf("%+v", live)
	}
}

// A glyph's mask ends at its ink, where a filter would find nothing to fade to.
func TestTextKeepsItsInkBetweenPixels(t *testing.T) {
	b := newBatch(t, nil)
	f := b.NewFont(goFace(14))
	ink := func(op batch.Op) (sum float64) {
		m := render(t, b, func() { b.DrawText(f, "lil-", op) })
		for i := 3; i < len(m.Pix); i += 4 {
			sum += float64(m.Pix[i])
		}
		return sum
	}
	want := ink(batch.At(9, 9))
	for _, op := range []batch.Op{batch.At(9.5, 9), batch.At(9.25, 9.5), batch.At(9, 9.75), batch.At(20, 9).Rotate(0.5)} {
		if share := ink(op) / want; !(share > 0.98 && share < 1.02) {
			t.Errorf("%v has %.2f of the ink", op, share)
		}
	}
}

func TestWrapAndTabs(t *testing.T) {
	f := newBatch(t, nil).NewFont(basicfont.Face7x13)
	for text, want := range map[string]string{
		"":                       "",
		"one two three four":     "one two\nthree\nfour",
		"a unbreakable b":        "a\nunbreakable\nb",
		"one\ntwo six ten":       "one\ntwo six\nten",
		"seven77 \r\nseven77 é ": "seven77 \r\nseven77\né ",
	} {
		if got := f.Wrap(text, 7*7); got != want {
			t.Errorf("wrapped %q as %q, want %q", text, got, want)
		}
	}
	if width := f.Measure("ab\tc").X; width != 5*7 {
		t.Errorf("a tab led to a width of %v", width)
	}
}
