package batch

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A Font draws text with a face. Glyphs are drawn into one dynamic atlas that
// all of a batch's fonts share, each when it is first needed.
type Font struct {
	batch *Batch
	face  font.Face // nil once released
	// All in whole pixels.
	ascent, height, lineHeight int

	// Faces are slow and may allocate, so their answers are kept.
	ascii     [utf8.RuneSelf]*glyph
	glyphs    map[rune]*glyph
	asciiKern *[utf8.RuneSelf][utf8.RuneSelf]int16
	kerning   map[[2]rune]fixed.Int26_6
}

type glyph struct {
	char    rune
	advance fixed.Int26_6
	drawn   bool
	sprite  *Sprite     // nil for a blank
	corner  image.Point // from the pen
}

// unknownKern marks a pair that the face has not been asked about.
const unknownKern = math.MinInt16

// NewFont returns a font for a face, which must stay open until the font is released.
func (b *Batch) NewFont(face font.Face) *Font {
	f := &Font{batch: b}
	if face == nil || b.device == nil {
		return f
	}
	metrics := face.Metrics()
	f.face, f.glyphs, f.kerning = face, map[rune]*glyph{}, map[[2]rune]fixed.Int26_6{}
	f.ascent, f.lineHeight = metrics.Ascent.Ceil(), metrics.Height.Ceil()
	f.height = f.ascent + metrics.Descent.Ceil()
	f.asciiKern = new([utf8.RuneSelf][utf8.RuneSelf]int16)
	for i := range f.asciiKern {
		for j := range f.asciiKern[i] {
			f.asciiKern[i][j] = unknownKern
		}
	}
	b.resources.add(f, "font", fmt.Sprintf("%d px", f.lineHeight))
	return f
}

// LineHeight returns the distance from one line to the next.
func (f *Font) LineHeight() float32 { return float32(f.lineHeight) }

// Release frees the font's glyphs, but does not close its face. Releasing it
// again does nothing.
func (f *Font) Release() {
	b := f.batch
	if !b.resources.remove(f) {
		return
	}
	for _, g := range f.glyphs {
		if g.sprite != nil {
			_ = b.glyphs.Remove(g.sprite) // fails only if Close has freed them all
		}
	}
	*f = Font{batch: b}
}

func (f *Font) glyph(char rune) *glyph {
	if char < utf8.RuneSelf && f.ascii[char] != nil {
		return f.ascii[char]
	}
	return f.findGlyph(char)
}

func (f *Font) findGlyph(char rune) *glyph {
	g := f.glyphs[char]
	if g == nil {
		g = &glyph{char: char}
		g.advance, _ = f.face.GlyphAdvance(char) // a face without it answers for its substitute
		f.glyphs[char] = g
		if char < utf8.RuneSelf {
			f.ascii[char] = g
		}
	}
	return g
}

func (f *Font) kern(left, right rune) fixed.Int26_6 {
	if uint32(left|right) < utf8.RuneSelf && f.asciiKern[left][right] != unknownKern {
		return fixed.Int26_6(f.asciiKern[left][right])
	}
	return f.findKern(left, right)
}

func (f *Font) findKern(left, right rune) fixed.Int26_6 {
	const mostPairs = 1 << 16 // or endless new text would be a leak
	pair := [2]rune{left, right}
	kern, known := f.kerning[pair]
	if known {
		return kern
	}
	kern = f.face.Kern(left, right)
	if left|right < utf8.RuneSelf && kern > unknownKern && kern <= math.MaxInt16 {
		f.asciiKern[left][right] = int16(kern)
		return kern
	}
	if len(f.kerning) == mostPairs {
		clear(f.kerning)
	}
	f.kerning[pair] = kern
	return kern
}

// rasterise gives g its sprite.
func (f *Font) rasterise(g *glyph) (err error) {
	b := f.batch
	defer b.sample("batch.glyph").end()
	area, mask, from, _, _ := f.face.Glyph(fixed.Point26_6{}, g.char)
	if mask == nil || area.Empty() || g.char == ' ' {
		g.drawn = true
		return nil
	}
	if b.glyphs == nil {
		if b.glyphs, err = b.NewDynamic("glyphs", nil); err != nil {
			return err
		}
		b.resources.labels[b.glyphs] = ""
	}
	coverage := image.NewAlpha(area)
	draw.Draw(coverage, area, mask, from, draw.Src)
	if g.sprite, err = b.glyphs.Add(fmt.Sprintf("glyph %q", g.char), coverage); err != nil {
		return fmt.Errorf("%w; release the fonts that are no longer needed", err)
	}
	g.drawn, g.corner = true, area.Min
	return nil
}
