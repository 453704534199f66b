package layout

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"

	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
)

const dejaVu, japanese, devanagari, emoji = 0, 1, 2, 3

func newEngine(t testing.TB) *Engine {
	var faces []*font.Face
	for _, name := range []string{testfonts.DejaVu, testfonts.Japanese, testfonts.Devanagari, testfonts.Emoji} {
		face, err := font.ParseTTF(bytes.NewReader(testfonts.Read(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		faces = append(faces, face)
	}
	return New(faces)
}

// seen returns each glyph's first character, from left to right, with | between lines.
func seen(e *Engine, s string, width float32) string {
	text, start := e.Lay(s, Options{Width: width, Pitch: 1}), 0
	var lines []string
	for _, line := range e.lines {
		var chars []rune
		for _, g := range text.Glyphs[start:line.end] {
			char, _ := utf8.DecodeRuneInString(s[g.Offset:])
			chars = append(chars, char)
		}
		lines, start = append(lines, string(chars)), line.end
	}
	return strings.Join(lines, "|")
}

// hebrew turns capitals into Hebrew letters, so that cases read the same in every editor.
func hebrew(s string) string {
	return strings.Map(func(char rune) rune {
		if char >= 'A' && char <= 'Z' {
			return 'א' + char - 'A'
		}
		return char
	}, s)
}

func TestMixedDirectionsAreInUnicodesOrder(t *testing.T) {
	e := newEngine(t)
	for _, c := range []struct {
		text  string
		width float32
		want  string
	}{
		{"ABC DE.", 0, ".EDCBA"},
		{"ab ABC cd", 0, "abCBAcd"},
		{"ABC ab cd DE", 0, "EDabcdCBA"},
		{"ab ABC 12 DE cd", 0, "abED12CBAcd"},
		{"ab ABC 12 cd", 0, "ab12CBAcd"},
		{"12 ABC", 0, "CBA12"},
		{"\u200fab ABC", 0, "CBAab"},
		{"ABC!\nab!", 0, "!CBA|ab!"},
		{"ab ABC DEG HIL", 4, "abCBA|LIHGED"},
	} {
		if got := seen(e, hebrew(c.text), c.width); got != hebrew(c.want) {
			t.Errorf("%q is seen as %q, want %q", c.text, got, hebrew(c.want))
		}
	}
}

func TestLinesBreakByUnicodesRules(t *testing.T) {
	e := newEngine(t)
	for _, c := range []struct{ text, fits, want string }{
		{"one two   three", "one two", "onetwo|three"},
		{"well-known", "well-kno", "well-|known"},
		{"a 10\u00a0kg", "a 10 k", "a|10kg"},
		{"00000000", "000", "000|000|00"},
		{"ab", ".", "a|b"},
		{"hand\u00adbook", "handbook", "handbook"},
		{"hand\u00adbook", "handbo", "hand\u00ad|book"},
		{"日本語文章", "日本語", "日本語|文章"},
		{"日本語。文章", "日本語", "日本|語。文|章"},
		{"日本「語」", "日本語", "日本|「語」"},
		{"\ufeffa\r\n\rb\u2028c\x00\n", "wide", "a||b|c|"},
	} {
		if got := seen(e, c.text, e.Lay(c.fits, Options{}).Width); got != c.want {
			t.Errorf("%q broke as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestEachLetterComesFromOneFace(t *testing.T) {
	e := newEngine(t)
	for s, want := range map[string][]int{
		"a猫b":                    {dejaVu, japanese, dejaVu},
		"क्ष":                    {devanagari},
		"❤ ❤\ufe0f 😀 😀\ufe0e":    {dejaVu, emoji, emoji, dejaVu},
		"1\ufe0f\u20e3 👩\u200d🚀": {emoji, emoji},
		"\U0010fffd":             {dejaVu}, // its box for a missing character
	} {
		var got []int
		for _, g := range e.Lay(s, Options{}).Glyphs {
			got = append(got, g.Face)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q came from faces %v, want %v", s, got, want)
		}
	}
}

func TestShapingKernsJoinsAndMirrors(t *testing.T) {
	e := newEngine(t)
	width := func(s string) float32 { return e.Lay(s, Options{}).Width }
	if kern := width("To") - width("T") - width("o"); kern > -0.16 || kern < -0.18 { // -348 of 2048 units
		t.Errorf("To is kerned by %v em", kern)
	}
	if width("a\tb") != width("\tb") || width("\t") < 3.99*width(" ") {
		t.Error("a tab does not reach its stop")
	}
	// Unicode has a character for each of an Arabic letter's joined forms.
	for s, forms := range map[string]string{"\u0628\u0628\u0628": "\ufe90\ufe92\ufe91", "\u0644\u0627": "\ufefb", "\u05d0(": ")\u05d0"} {
		var got, want []font.GID
		for _, g := range e.Lay(s, Options{}).Glyphs {
			got = append(got, g.ID)
		}
		for _, form := range forms {
			id, _ := e.shaper.fallback.faces[dejaVu].NominalGlyph(form)
			want = append(want, id)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has glyphs %v, want %v", s, got, want)
		}
	}
}

func TestAlignment(t *testing.T) {
	e := newEngine(t)
	for s, shares := range map[string][4]float32{"a": {Center: 0.5, Right: 1}, "א": {Start: 1, Center: 0.5, Right: 1}} {
		for align, share := range shares {
			text := e.Lay(s+"  ", Options{Width: 10, Align: Align(align)})
			if got, want := text.Glyphs[0].X, share*(10-text.Width); got != want || text.Width > 0.7 {
				t.Errorf("%q with alignment %d is at %v, want %v", s, align, got, want)
			}
		}
	}
}

// checkWrapping holds that wrapping loses no glyph.
func checkWrapping(t *testing.T, e *Engine, s string, width float32) {
	offsets := func(width float32) (all []int) {
		for _, g := range e.Lay(s, Options{Width: width}).Glyphs {
			if !strings.HasPrefix(s[g.Offset:], "\u00ad") {
				all = append(all, g.Offset)
			}
		}
		slices.Sort(all)
		return all
	}
	if want, got := offsets(0), offsets(width); !slices.Equal(got, want) {
		t.Fatalf("%q at %v has glyphs from %v, want %v", s, width, got, want)
	}
}

func TestWrappingKeepsEveryGlyphWithinTheWidth(t *testing.T) {
	e, r := newEngine(t), rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("a|office| |  |\t|\n|-|12|(|)|猫|。|שלום|سلام|क्षि|e\u0301|🐉|\u00ad|\u202b|\u2069|\xff", "|")
	for range 1000 {
		var s strings.Builder
		for range r.IntN(30) {
			s.WriteString(pieces[r.IntN(len(pieces))])
		}
		width := 3 + 6*r.Float32()
		checkWrapping(t, e, s.String(), width)
		if e.text.Width > width*1.001 {
			t.Fatalf("%q at %v is %v wide", s.String(), width, e.text.Width)
		}
	}
}

func FuzzLay(f *testing.F) {
	e := newEngine(f)
	f.Add("ab שלום 12\u00adسلام\t猫。\u2067क्षि\u2069👩\u200d🚀\r\n", uint8(20))
	f.Fuzz(func(t *testing.T, s string, width uint8) { checkWrapping(t, e, s, float32(width)/8) })
}
