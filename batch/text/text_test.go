package text_test

import (
	"bytes"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
	"github.com/atlaspack/atlaspack/batch/text"
)

// x/image reads and scales the font by itself. It cuts curves into fewer
// pieces than we do, so the letters here are straight.
func TestGlyphsAreThoseOfTheirSizeOnScreen(t *testing.T) {
	b, f := newFont(t)
	parsed := must(opentype.Parse(goregular.TTF))
	ascent := float64(must(parsed.Metrics(nil, fixed.I(2048), font.HintingNone)).Ascent) / 64 / 2048
	for _, zoom := range []float32{0.75, 1, 1.25, 2, 3.5, 9} {
		for _, letter := range []string{"A", "W", "k"} {
			size := 12 * float64(zoom)
			want := image.NewRGBA(image.Rect(0, 0, width, height))
			face := must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72}))
			drawer := font.Drawer{Dst: want, Src: image.White, Face: face, Dot: fixed.P(10, int(3+ascent*size+0.5))}
			if size <= 32 {
				drawer.Dot.X += 16
			}
			drawer.DrawString(letter)

			const tolerance = 24 // x/image rounds points to 1/64 of a pixel
			camera := screen.LookAt(300, -70).Zoom(zoom)
			at := camera.ToWorld(batch.V(10.25, 3))
			wantSame(t, render(b, camera, func() { f.Draw(letter, text.Style{Size: 12}, batch.At(at.X, at.Y)) }), want, tolerance)
			wantSame(t, render(b, screen, func() { f.Draw(letter, text.Style{Size: 12}, batch.At(10.25, 3).Scale(zoom, zoom)) }), want, tolerance)
		}
	}
}

func TestTextIsSharpAtAnyZoomAndAngle(t *testing.T) {
	b, f := newFont(t)
	draw := func() { f.Draw("H", text.Style{Size: 10}, batch.At(0, 0).Origin(0.5, 0.5)) }
	_, full := ink(render(b, screen.LookAt(0, 0).Zoom(10), draw), alphaChannel)
	for zoom := 2.03; zoom < 11; zoom *= 1.17 {
		for _, angle := range []float32{0, 0.6} {
			m := render(b, screen.LookAt(0, 0).Zoom(float32(zoom)).Rotate(angle), draw)
			var blurred float64
			for i := alphaChannel; i < len(m.Pix); i += 4 {
				if m.Pix[i] > 16 && m.Pix[i] < 240 {
					blurred++
				}
			}
			// An H has about four ems of edge.
			if soft := blurred / (4 * 10 * zoom); soft > 1.4 {
				t.Errorf("at zoom %.2f and angle %v, edges are %.1f pixels wide", zoom, angle, soft)
			}
			if _, area := ink(m, alphaChannel); math.Abs(area/(full*zoom*zoom/100)-1) > 0.04 {
				t.Errorf("at zoom %.2f and angle %v, the ink is %v", zoom, angle, area)
			}
		}
	}
}

func TestSpansColourTheirLettersAndChangeNoShape(t *testing.T) {
	b, f := newFont(t, testfonts.DejaVu)
	style := text.Style{Size: 30}
	for _, c := range []struct {
		first, second string
		redIsLeft     bool
	}{{"AV", "AV", true}, {"السل", "ام", false}} {
		spans := []text.Span{{c.first, red}, {"", batch.White}, {c.second, green}}
		m := render(b, screen, func() { f.DrawSpans(spans, style, batch.At(8, 8)) })
		reds, _ := ink(m, redChannel)
		greens, _ := ink(m, greenChannel)
		if _, blues := ink(m, blueChannel); reds.Empty() || greens.Empty() || blues > 0 || reds.Min.X < greens.Min.X != c.redIsLeft {
			t.Errorf("%v: red at %v, green at %v", spans, reds, greens)
		}
		black := batch.At(8, 8).Tint(batch.RGBA(0, 0, 0, 200))
		wantSame(t, render(b, screen, func() { f.DrawSpans(spans, style, black) }),
			render(b, screen, func() { f.Draw(c.first+c.second, style, black) }), 0)
	}
}

func TestAnOutlineSurroundsAndNeverCoversLetters(t *testing.T) {
	b, f := newFont(t)
	draw := func(style text.Style) *image.RGBA {
		return render(b, screen.Zoom(2), func() { f.Draw("HIH", style, batch.At(100, 50).Tint(red)) })
	}
	letters, area := ink(draw(text.Style{Size: 15}), redChannel)
	m := draw(text.Style{Size: 15, Outline: 3, OutlineColor: green})
	outline, _ := ink(m, greenChannel)
	if _, shown := ink(m, redChannel); outline != letters.Inset(-6) || shown != area {
		t.Errorf("letters at %v have an outline at %v, and %v of their %v pixels show", letters, outline, shown, area)
	}
}

func TestEmojiKeepTheirColours(t *testing.T) {
	b, f := newFont(t, testfonts.DejaVu, testfonts.Emoji)
	m := render(b, screen, func() { f.Draw("🟩", text.Style{Size: 40}, batch.At(8, 8).Tint(red)) })
	bounds, _ := ink(m, alphaChannel)
	if c := m.RGBAAt(32, 32); c.A != 255 || c.G <= c.R || bounds.Dx() < 40 || bounds.Dx() > 52 {
		t.Errorf("a green square is %v, at %v", c, bounds)
	}
}

func TestAVariableFaceTakesAWeight(t *testing.T) {
	face := must(text.Parse(testfonts.Read(t, testfonts.Variable)))
	b, _ := newFont(t)
	var lastInk, lastWidth float64
	for _, face := range []*text.Face{face.Weight(100), face, face.Weight(700)} {
		f, style := must(text.NewFont(b, face)), text.Style{Size: 30}
		_, area := ink(render(b, screen, func() { f.Draw("light", style, batch.At(8, 8)) }), alphaChannel)
		width := float64(f.Measure("light", style).X)
		if area < 1.3*lastInk || width <= lastWidth {
			t.Errorf("ink went from %v to %v, and width from %v to %v", lastInk, area, lastWidth, width)
		}
		lastInk, lastWidth = area, width
	}
}

func TestADamagedFontIsAnErrorOrDraws(t *testing.T) {
	whole := testfonts.Read(t, testfonts.Devanagari)
	b, _ := newFont(t)
	const directory = 400 // bytes, which claim huge tables if they are damaged
	r, reported := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		data := bytes.Clone(whole)
		for range 40 {
			data[directory+r.IntN(len(data)-directory)] = byte(r.Uint32())
		}
		if face, err := text.Parse(data); err == nil {
			f := must(text.NewFont(b, face))
			b.Begin(screen)
			f.Draw("किताब क्षत्रिय हिन्दी 12", text.Style{Size: 14, Outline: 1, Width: 50}, batch.At(3, 3))
			if err := b.End(); err != nil && strings.Contains(err.Error(), "damaged") {
				reported++
			}
			f.Release()
		}
	}
	if reported == 0 {
		t.Error("no damage was reported")
	}
}

func TestTheOriginIsAShareOfTheBox(t *testing.T) {
	b, f := newFont(t)
	const s = "one two three four"
	style := text.Style{Size: 16, Width: 80, Align: text.Right, LineSpacing: 1.5}
	size := f.Measure(s, style)
	if want := f.Measure("", style).Y + f.LineHeight(style); math.Abs(float64(size.Y-want)) > 0.01 || size.X > 80 {
		t.Errorf("two lines measure %v", size)
	}
	want := render(b, screen, func() { f.Draw(s, style, batch.At(20, 8)) })
	wantSame(t, render(b, screen, func() { f.Draw(s, style, batch.At(100, 8+size.Y).Origin(1, 1)) }), want, 0)
	if bounds, _ := ink(want, alphaChannel); bounds.Max.X < 99 || bounds.Max.X > 101 {
		t.Errorf("text that ends at 100 is at %v", bounds)
	}
}

func TestTextSharesTheCallAndSortsAsAWhole(t *testing.T) {
	b, f := newFont(t, testfonts.DejaVu, testfonts.Japanese)
	b.SortByY(0, true)
	style := text.Style{Size: 20, Outline: 1, OutlineColor: red}
	m := render(b, screen, func() {
		f.Draw("a猫\nشمس", style, batch.At(8, 8).Tint(red))
		b.DrawRect(batch.R(0, 0, width, 9), green)
		f.Draw("out of sight", style, batch.At(8, 900))
	})
	if stats := b.Stats(); stats.DrawCalls != 1 || stats.Sprites != 1+2*5 {
		t.Errorf("%+v", stats)
	}
	if bounds, _ := ink(m, redChannel); bounds.Dy() < 30 {
		t.Errorf("two lines are at %v", bounds)
	}
}

func TestOddNumbersDrawNothingAndBreakNothing(t *testing.T) {
	b, f := newFont(t)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, odd := range []float32{0, -1, 1e-9, 1e9, nan, inf} {
		m := render(b, screen, func() { f.Draw("a", text.Style{Size: odd}, batch.At(8, 8)) })
		if _, area := ink(m, alphaChannel); area > 0 {
			t.Errorf("a size of %v drew something", odd)
		}
		render(b, screen, func() {
			f.Draw("a b", text.Style{Size: 9, Width: odd, Outline: odd, LineSpacing: odd}, batch.At(8, 8))
			f.Draw("a b", text.Style{Size: 9, Outline: odd}, batch.At(8, 8))
			f.Draw("a b", text.Style{Size: 9}, batch.At(odd, 8).Scale(odd, odd).Rotate(odd))
			f.Draw("a b", text.Style{Size: 9}, batch.At(8, 8).Scale(odd, odd))
		})
	}
}

func TestMisuse(t *testing.T) {
	b, f := newFont(t)
	for _, data := range [][]byte{nil, []byte("<html>"), goregular.TTF[:200]} {
		if _, err := text.Parse(data); err == nil || !strings.Contains(err.Error(), ".ttf") {
			t.Errorf("%d bytes gave %v", len(data), err)
		}
	}
	for _, faces := range [][]*text.Face{nil, {nil}} {
		if _, err := text.NewFont(b, faces...); err == nil {
			t.Errorf("faces %v made a font", faces)
		}
	}
	draw := func() { f.Draw("a", text.Style{Size: 9}, batch.At(0, 0)) }
	render(b, screen, draw)
	f.Release()
	b.Begin(screen)
	draw()
	if err := b.End(); !errors.Is(err, batch.ErrReleased) || b.Live() != (batch.Live{}) {
		t.Errorf("a released font gave %v, and left %+v", err, b.Live())
	}
	must(text.NewFont(b, must(text.Parse(goregular.TTF))))
	if err := b.Close(); err == nil || !strings.Contains(err.Error(), `font "Go"`) {
		t.Errorf("a leaked font gave %v", err)
	}
}
