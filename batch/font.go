package batch

import (
	"fmt"
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A Font draws simple text with a face, at the face's size. Package
// [github.com/atlaspack/atlaspack/batch/text] draws any script at any size.
type Font struct {
	set    *GlyphSet
	face   font.Face // nil if there is none, or once released
	kernOf func(left, right rune) fixed.Int26_6
	// All in whole pixels.
	ascent, height, lineHeight int

	// Faces are slow and may allocate, so their answers are kept.
	advances memo[rune]
	kerning  memo[int64] // by both characters
}

// NewFont returns a font for a face, which must stay open until the font is released.
func (b *Batch) NewFont(face font.Face) *Font {
	if face == nil || b.device == nil {
		return &Font{}
	}
	metrics := face.Metrics()
	f := &Font{face: face, kernOf: kerner(face), ascent: metrics.Ascent.Ceil(), lineHeight: metrics.Height.Ceil()}
	f.height = f.ascent + metrics.Descent.Ceil()
	f.set = b.NewGlyphSet(fmt.Sprintf("%d px", f.lineHeight), f.rasterise)
	return f
}

// LineHeight returns the distance from one line to the next.
func (f *Font) LineHeight() float32 { return float32(f.lineHeight) }

// Release frees the font's glyphs, but does not close its face. Releasing it
// again does nothing.
func (f *Font) Release() {
	if f.set != nil {
		f.set.Release()
	}
	*f = Font{}
}

func (f *Font) advance(char rune) fixed.Int26_6 {
	if recent := f.advances.recentAt(char); recent.known && recent.key == char {
		return recent.value
	}
	return f.advances.find(char, func() fixed.Int26_6 {
		advance, _ := f.face.GlyphAdvance(char) // a face without it answers for its substitute
		return advance
	})
}

func (f *Font) kern(left, right rune) fixed.Int26_6 {
	// The factor is past every character, and scatters the low bits.
	pair := int64(left)*(1<<21+97) + int64(right)
	if recent := f.kerning.recentAt(pair); recent.known && recent.key == pair {
		return recent.value
	}
	return f.kerning.find(pair, func() fixed.Int26_6 { return f.kernOf(left, right) })
}

func (f *Font) rasterise(request GlyphRequest) (image.Image, error) {
	area, mask, from, _, _ := f.face.Glyph(fixed.Point26_6{}, rune(request.ID))
	if mask == nil || area.Empty() {
		return nil, nil
	}
	coverage := image.NewAlpha(area.Inset(-1))
	draw.Draw(coverage, area, mask, from, draw.Src)
	return coverage, nil
}

// A memo keeps a face's answers. Maps are slow too, so the latest answers are
// also kept by the low bits of their keys.
type memo[K rune | int64] struct {
	all    map[K]fixed.Int26_6
	recent [1 << 12]answer[K]
}

type answer[K any] struct {
	key   K
	value fixed.Int26_6
	known bool
}

func (m *memo[K]) recentAt(key K) *answer[K] { return &m.recent[uint(key)%uint(len(m.recent))] }

// find returns the answer for key, and asks for it if it is not kept.
func (m *memo[K]) find(key K, ask func() fixed.Int26_6) fixed.Int26_6 {
	const most = 1 << 16 // or endless new text would be a leak
	value, known := m.all[key]
	if !known {
		if m.all == nil || len(m.all) == most {
			m.all = map[K]fixed.Int26_6{}
		}
		value = ask()
		m.all[key] = value
	}
	*m.recentAt(key) = answer[K]{key, value, true}
	return value
}
