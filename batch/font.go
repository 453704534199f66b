package batch

import (
	"fmt"
	"image"
	"image/draw"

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
	glyphs  map[rune]*glyph
	kerning map[pair]fixed.Int26_6
	// Maps are slow too, so the latest answers are also kept by a plain hash.
	recentGlyphs [1 << 10]*glyph
	recentKerns  [1 << 12]struct {
		pair
		kern fixed.Int26_6
	}
}

type pair struct{ left, right rune }

type glyph struct {
	char    rune
	advance fixed.Int26_6
	drawn   bool
	sprite  *Sprite     // nil for a blank
	corner  image.Point // from the pen
}

// NewFont returns a font for a face, which must stay open until the font is released.
func (b *Batch) NewFont(face font.Face) *Font {
	f := &Font{batch: b}
	if face == nil || b.device == nil {
		return f
	}
	metrics := face.Metrics()
	f.face, f.glyphs, f.kerning = face, map[rune]*glyph{}, map[pair]fixed.Int26_6{}
	f.ascent, f.lineHeight = metrics.Ascent.Ceil(), metrics.Height.Ceil()
	f.height = f.ascent + metrics.Descent.Ceil()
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
		if g.sprite != nil && g.sprite.texture != nil { // Close may have come first
			b.fail(b.glyphs.Remove(g.sprite))
		}
	}
	if b.glyphs != nil && len(b.glyphs.handles) == 0 {
		b.glyphs.Release()
		b.glyphs = nil
	}
	*f = Font{batch: b}
}

func (f *Font) glyph(char rune) *glyph {
	recent := &f.recentGlyphs[uint(char)%uint(len(f.recentGlyphs))]
	if *recent == nil || (*recent).char != char {
		*recent = f.findGlyph(char)
	}
	return *recent
}

func (f *Font) findGlyph(char rune) *glyph {
	g := f.glyphs[char]
	if g == nil {
		g = &glyph{char: char}
		g.advance, _ = f.face.GlyphAdvance(char) // a face without it answers for its substitute
		f.glyphs[char] = g
	}
	return g
}

func (f *Font) kern(p pair) fixed.Int26_6 {
	recent := &f.recentKerns[uint(p.left*97+p.right)%uint(len(f.recentKerns))]
	if recent.pair != p {
		recent.pair, recent.kern = p, f.findKern(p)
	}
	return recent.kern
}

func (f *Font) findKern(p pair) fixed.Int26_6 {
	const mostPairs = 1 << 16 // or endless new text would be a leak
	kern, known := f.kerning[p]
	if !known {
		if len(f.kerning) == mostPairs {
			clear(f.kerning)
		}
		kern = f.face.Kern(p.left, p.right)
		f.kerning[p] = kern
	}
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
	// A clear margin lets the edges fade when the glyph is off the pixel grid.
	coverage := image.NewAlpha(area.Inset(-1))
	draw.Draw(coverage, area, mask, from, draw.Src)
	if g.sprite, err = b.glyphs.Add(fmt.Sprintf("glyph %q", g.char), coverage); err != nil {
		return fmt.Errorf("%w; release the fonts that are no longer needed", err)
	}
	g.drawn, g.corner = true, coverage.Rect.Min
	return nil
}
