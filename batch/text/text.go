// Package text draws text in any script with a [batch.Batch]: shaped, wrapped,
// in both directions and with fallback faces. It is sharp at every zoom, and
// shares the draw call of the sprites around it. docs/text.md is the guide.
package text

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/text/internal/layout"
)

// A Font draws text at any size with a list of faces. Like its batch, it
// belongs to one thread.
type Font struct {
	batch   *batch.Batch
	set     *batch.GlyphSet
	layouts layoutCache

	// These are kept for their memory.
	joined []byte // the spans' text
	ends   []int  // of each span in joined
	run    batch.GlyphRun
}

// NewFont returns a font that takes each character from the first face that
// has it. The first face sets the height of lines.
func NewFont(b *batch.Batch, faces ...*Face) (*Font, error) {
	if b == nil || len(faces) == 0 {
		return nil, errors.New("a font needs a batch and at least one face")
	}
	own := make([]*font.Face, len(faces))
	for i, face := range faces {
		if face == nil || face.font == nil {
			return nil, fmt.Errorf("face %d of the font is nil or zero; check the error of its Parse", i+1)
		}
		own[i] = face.open()
	}
	p := &painter{faces: own, curves: map[uint32][]font.Segment{}}
	return &Font{
		batch:   b,
		set:     b.NewGlyphSet(faces[0].Name(), p.answer),
		layouts: layoutCache{engine: layout.New(own), byKey: map[cacheKey]*cacheEntry{}},
	}, nil
}

// Release frees the font's glyphs, and makes it an error to draw with.
// Releasing it again does nothing.
func (f *Font) Release() { f.set.Release() }

// Draw draws text in the op's tint. The op's origin, the top left by default,
// is a share of the style's Width if it has one, and else of [Font.Measure].
func (f *Font) Draw(text string, style Style, op batch.Op) {
	f.DrawSpans([]Span{{text, batch.White}}, style, op)
}

// DrawSpans is [Font.Draw] for text of several colours, which the op's tint
// multiplies. The spans are laid out as one text, so letters join and kern
// across them.
func (f *Font) DrawSpans(spans []Span, style Style, op batch.Op) {
	text := f.lay(spans, &style)
	f.run = batch.GlyphRun{
		Glyphs: slices.Grow(f.run.Glyphs[:0], len(text.Glyphs))[:len(text.Glyphs)],
		Box:    batch.V(text.Width*style.Size, text.Height*style.Size),
		Size:   style.Size, Reach: text.Reach * style.Size,
		Outline: style.Outline, OutlineColor: style.OutlineColor, Err: text.err,
	}
	if style.Width > 0 {
		f.run.Box.X = style.Width
	}
	span := 0
	for i := range text.Glyphs {
		g := &text.Glyphs[i]
		if g.Offset >= f.ends[span] || span > 0 && g.Offset < f.ends[span-1] {
			span, _ = slices.BinarySearch(f.ends, g.Offset+1)
		}
		f.run.Glyphs[i] = batch.Glyph{ID: glyphID(g.Face, g.ID), Pen: batch.V(g.X*style.Size, g.Y*style.Size), Color: spans[span].Color}
	}
	f.batch.DrawGlyphs(f.set, &f.run, op)
}

// Measure returns the width of a text's widest line, and the height of all its
// lines. An outline lies outside that.
func (f *Font) Measure(text string, style Style) batch.Vec {
	return f.MeasureSpans([]Span{{Text: text}}, style)
}

// MeasureSpans is [Font.Measure] for spans.
func (f *Font) MeasureSpans(spans []Span, style Style) batch.Vec {
	text := f.lay(spans, &style)
	return batch.V(text.Width*style.Size, text.Height*style.Size)
}

// LineHeight returns the distance from one line to the next.
func (f *Font) LineHeight(style Style) float32 {
	return style.options(f.layouts.engine.Pitch()).Pitch * style.Size
}

func (f *Font) lay(spans []Span, style *Style) *cacheEntry {
	f.joined, f.ends = f.joined[:0], f.ends[:0]
	for i := range spans {
		f.joined = append(f.joined, spans[i].Text...)
		f.ends = append(f.ends, len(f.joined))
	}
	return f.layouts.get(f.joined, style.options(f.layouts.engine.Pitch()))
}
