package svg

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

func wrap(content string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="48" height="48">` + content + "</svg>")
}

func features(t testing.TB) map[string][]byte {
	list, err := os.ReadFile("testdata/features.txt")
	if err != nil {
		t.Fatal(err)
	}
	drawings := map[string][]byte{}
	for line := range strings.Lines(string(list)) {
		if name, content, ok := strings.Cut(line, " | "); ok {
			drawings[name] = wrap(content)
		}
	}
	return drawings
}

func draw(data []byte, zoom int) (*image.NRGBA, error) {
	d, err := Parse(data, decodeAny)
	if err != nil {
		return nil, err
	}
	return d.Draw(image.Rectangle{Max: d.Size}, d.Size.Mul(zoom))
}

func mustDraw(t testing.TB, data []byte, zoom int) *image.NRGBA {
	t.Helper()
	m, err := draw(data, zoom)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryCPUDrawsTheSamePixels(t *testing.T) {
	sum, drawings := sha256.New(), features(t)
	for _, name := range slices.Sorted(maps.Keys(drawings)) {
		sum.Write(mustDraw(t, drawings[name], 1).Pix)
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "c36bb65ae65f4570" {
		t.Errorf("the pixels' digest is %s", got)
	}
}

func TestCoverageIsExact(t *testing.T) {
	m := mustDraw(t, wrap(`<rect x="1.5" y="1" width="3" height="1.25" fill="#c84"/>`), 1)
	for at, alpha := range map[image.Point]uint8{{0, 1}: 0, {1, 1}: 128, {2, 1}: 255, {2, 2}: 64, {4, 2}: 32, {5, 1}: 0} {
		if got := m.NRGBAAt(at.X, at.Y); got.A != alpha || alpha == 255 && got != (color.NRGBA{0xcc, 0x88, 0x44, 255}) {
			t.Errorf("pixel %v is %v, want alpha %d", at, got, alpha)
		}
	}
}

func TestSize(t *testing.T) {
	for attributes, want := range map[string]image.Point{
		`width="1in" height="30pt"`:                      {96, 40},
		`width="8.4666667mm" height="31.2"`:              {32, 32},
		`viewBox="5 5 20 10"`:                            {20, 10},
		`viewBox="0,0,20,10" height="40"`:                {80, 40},
		`viewBox="0 0 20 10" width="100%" height="100%"`: {20, 10},
		`viewBox="0 0 20 10" style="width:6px"`:          {6, 3},
		``:                                               {9, 7},
	} {
		if got := mustDraw(t, []byte(`<svg `+attributes+`><rect x="2" width="7" height="7"/></svg>`), 1).Rect.Max; got != want {
			t.Errorf("%s: got %v, want %v", attributes, got, want)
		}
	}
}

// These are features that librsvg lacks, and ways in which editors save a file.
func TestOtherSpellingsOfOneSquare(t *testing.T) {
	const square = `<rect x="8" y="8" width="16" height="16" fill="red"/>`
	plain := wrap(square)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + string(plain))
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write(plain)
	_ = w.Close()
	for name, data := range map[string][]byte{
		"gzip":            zipped.Bytes(),
		"UTF-16":          []byte(wide),
		"byte order mark": append([]byte("\ufeff\r\n"), plain...),
		"Latin-1":         append([]byte(`<?xml version="1.0" encoding="iso-8859-1"?>`), wrap("<title>\xe9</title>"+square)...),
		"entities":        append([]byte(`<!DOCTYPE svg [<!ENTITY c "red">]>`), wrap(strings.Replace(square, "red", "&c;", 1))...),
		"editor's data":   wrap(`<x:y xmlns:x="urn:x"><text>a</text></x:y><text> </text><text display="none">a</text><defs><script/></defs>` + square),
		"CSS transform":   wrap(`<rect x="12" y="8" width="8" height="16" style="FILL: Red; transform: scaleX(2) rotate(.5turn); transform-origin: center; transform-box: fill-box"/>`),
		"fixed stroke":    wrap(`<path d="M2 4h4" stroke="red" stroke-width="16" transform="scale(4)" vector-effect="non-scaling-stroke"/>`),
		"path length":     wrap(`<path d="M8 16h32" stroke="red" stroke-width="16" pathLength="2" stroke-dasharray="1"/>`),
		"alpha mask":      wrap(`<mask id="m" mask-type="alpha">` + square + `</mask><rect width="48" height="48" fill="red" mask="url(#m)"/>`),
		"context paint":   wrap(`<defs><rect id="r" x="8" y="8" width="16" height="16" fill="context-stroke" stroke="none"/></defs><use href="#r" stroke="red"/>`),
		"drop shadow": wrap(`<filter id="f" width="3"><feDropShadow dx="8" dy="0" stdDeviation="0" flood-color="red"/></filter>` +
			`<rect x="8" y="8" width="8" height="16" fill="red" filter="url(#f)"/>`),
	} {
		if got, err := draw(data, 1); err != nil || !bytes.Equal(got.Pix, mustDraw(t, plain, 1).Pix) {
			t.Errorf("%s: it is not the square (%v)", name, err)
		}
	}
}

func TestAPartIsACropOfTheWhole(t *testing.T) {
	data, part := features(t)["shadow"], image.Rect(16, 24, 48, 40)
	d, _ := Parse(data, nil)
	got, err := d.Draw(part, part.Size().Mul(2))
	if err != nil {
		t.Fatal(err)
	}
	want := pixel.Sub(mustDraw(t, data, 2), image.Rect(32, 48, 96, 80))
	want.Rect = got.Rect
	if db := decibels(got, want); db < 50 {
		t.Errorf("%.1f dB", db)
	}
}

func TestWhatIsNotDrawnIsRefusedByName(t *testing.T) {
	square := func(attributes string) string { return `<rect width="9" height="9" ` + attributes + `/>` }
	var doubling strings.Builder
	for i := range 40 {
		fmt.Fprintf(&doubling, `<g id="g%d"><use href="#g%d"/><use href="#g%[2]d"/></g>`, i, i+1)
	}
	for content, words := range map[string]string{
		"\n<text><tspan>A</tspan></text>": "line 2: it uses text",
		`<foreignObject/>`:                "<foreignObject>",
		`<rect><animate/></rect>`:         "<animate>",
		`<filter id="f"><feTurbulence/></filter>` + square(`filter="url(#f)"`):                  "<feTurbulence>",
		`<filter id="f"><feBlend in2="BackgroundImage"/></filter>` + square(`filter="url(#f)"`): "BackgroundImage",
		`<meshgradient id="m"/>` + square(`fill="url(#m)"`):                                     "<meshgradient>",
		square(`style="filter: blur(2px)"`):                                                     "filter: blur(2px)",
		square(`clip-path="circle(4px)"`):                                                       "clip-path: circle(4px)",
		square(`fill="var(--ink)"`):                                                             "the colour var(--ink)",
		square(`x="calc(1px + 1%)"`):                                                            "the length calc",
		square(`style="transform: rotateY(9deg)"`):                                              "the transform rotateY",
		square(`style="animation: spin 1s"`):                                                    "the CSS property animation",
		square(`style="mix-blend-mode: plus-darker"`):                                           "plus-darker",
		`<style>@media print { rect { fill: red } }</style>`:                                    "@media print",
		`<style>rect + rect { fill: red }</style>`:                                              "rect + rect",
		`<style>@import "a.css";</style>`:                                                       "a style sheet outside the file",
		`<image href="hero.png"/>`:                                                              "hero.png outside the file",
		`<use href="parts.svg#a"/>`:                                                             "parts.svg#a outside the file",
		square(`fill="url(inks.svg#a)"`):                                                        "inks.svg#a outside the file",
		`<g id="a"><use href="#a"/></g>`:                                                        "refers to itself",
		`<g>`:                                                                                   "damaged (line 1",
		strings.Repeat("<g>", limit.Nesting):                                                    "nest deeper than the limit",
		doubling.String():                                                                       "with their repeats",
		`<path d="M0 9H40" stroke="red" stroke-dasharray="1e-9"/>`:                              "over the limit",
	} {
		if _, err := draw(wrap(content), 1); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.60s: got %v, want an error that says %q", content, err, words)
		}
	}
	if _, err := draw(append([]byte(`<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]>`), wrap("")...), 1); err == nil {
		t.Error("an entity from another file was passed over")
	}
}

func FuzzDraw(f *testing.F) {
	for _, data := range features(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Parse(data, decodeAny)
		if err != nil {
			return
		}
		if m, err := d.Draw(image.Rectangle{Max: d.Size}, image.Pt(24, 16)); err == nil && len(m.Pix) != 4*24*16 {
			t.Fatalf("the picture has %d bytes", len(m.Pix))
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	drawings := features(b)
	for _, name := range []string{"shapes", "joins and caps", "radial gradients", "shadow"} {
		for _, zoom := range []int{1, 21} {
			b.Run(fmt.Sprint(name, "/", 48*zoom), func(b *testing.B) {
				for b.Loop() {
					mustDraw(b, drawings[name], zoom)
				}
			})
		}
	}
}
