// Package layout turns a string into placed glyphs: it picks a face for each
// character, shapes, breaks lines and puts mixed directions in order. It makes
// no GL call. Lengths are in ems, with y down.
package layout

import (
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
)

// Align says where a line lies between the sides of its text.
type Align uint8

// The alignments; package text describes them.
const (
	Start Align = iota
	Left
	Center
	Right
)

// Options say how to lay text out.
type Options struct {
	// Width is what lines are wrapped to and aligned in; 0 for no limit.
	Width float32
	// Pitch is the distance from one baseline to the next.
	Pitch    float32
	Align    Align
	Language string
}

// A Glyph is a placed glyph that has ink.
type Glyph struct {
	Face int // an index of the engine's faces
	ID   font.GID
	X, Y float32 // of the pen, from the text's top left
	// Offset is the byte of the string where the glyph's characters start.
	Offset int
}

// A Text is a string that has been laid out.
type Text struct {
	// Glyphs are line by line, from left to right.
	Glyphs []Glyph
	// Width is that of the widest line.
	Width, Height float32
	// Reach is the farthest that any glyph's ink lies from its pen.
	Reach float32
}

// An Engine lays text out with a list of faces. The first sets the height of
// lines. It is not safe for concurrent use.
type Engine struct {
	ascent, descent, gap float32
	shaper               shaper
	breaker              breaker

	// These are kept for their memory.
	paragraph []rune
	offsets   []int // of the paragraph's characters in the string
	lines     []line
	text      Text
}

// A line is what aligning needs to know of one.
type line struct {
	end         int // in Text.Glyphs
	width       float32
	rightToLeft bool
}

// New returns an engine for one or more faces.
func New(faces []*font.Face) *Engine {
	e := &Engine{ascent: 0.8, descent: 0.2}
	e.shaper.fallback = newFallback(faces)
	if extents, ok := faces[0].FontHExtents(); ok && extents.Ascender > extents.Descender {
		em := float32(faces[0].Upem())
		e.ascent, e.descent, e.gap = extents.Ascender/em, -extents.Descender/em, extents.LineGap/em
	}
	return e
}

// Pitch returns the distance between baselines that the first face asks for.
func (e *Engine) Pitch() float32 { return e.ascent + e.descent + e.gap }

// Lay lays a string out. The result is valid until the next call.
func (e *Engine) Lay(s string, o Options) *Text {
	e.text, e.lines = Text{Glyphs: e.text.Glyphs[:0]}, e.lines[:0]
	for at, more := 0, true; more; {
		at, more = e.readParagraph(s, at)
		glyphs, rightToLeft := e.shaper.shape(e.paragraph, o.Language)
		for glyphs := range e.breaker.lines(e.paragraph, glyphs, o.Width) {
			e.addLine(glyphs, rightToLeft, o.Pitch)
		}
	}
	e.text.Height = float32(len(e.lines)-1)*o.Pitch + e.ascent + e.descent
	e.align(o)
	return &e.text
}

// readParagraph reads from an offset up to a line break, and returns the offset after it.
func (e *Engine) readParagraph(s string, at int) (next int, more bool) {
	e.paragraph, e.offsets = e.paragraph[:0], e.offsets[:0]
	for at < len(s) {
		char, size := utf8.DecodeRuneInString(s[at:])
		switch char {
		case '\r', '\n', '\v', '\f', '\x1c', '\x1d', '\x1e', '\u0085', '\u2028', '\u2029':
			if char == '\r' && at+1 < len(s) && s[at+1] == '\n' {
				size++
			}
			return at + size, true
		}
		e.paragraph, e.offsets = append(e.paragraph, char), append(e.offsets, at)
		at += size
	}
	return at, false
}

// addLine places a line's glyphs, which come in the order of their characters.
func (e *Engine) addLine(glyphs []shaped, rightToLeft bool, pitch float32) {
	reorder(glyphs)
	x, baseline := float32(0), e.ascent+float32(len(e.lines))*pitch
	for i := range glyphs {
		g := &glyphs[i]
		if g.reach > 0 {
			e.text.Glyphs = append(e.text.Glyphs, Glyph{g.face, g.id, x + g.dx, baseline + g.dy, e.offsets[g.cluster]})
			e.text.Reach = max(e.text.Reach, g.reach)
		}
		x += g.advance
	}
	e.lines = append(e.lines, line{len(e.text.Glyphs), x, rightToLeft})
	e.text.Width = max(e.text.Width, x)
}

func (e *Engine) align(o Options) {
	width := o.Width
	if width == 0 {
		width = e.text.Width
	}
	start := 0
	for _, line := range e.lines {
		var indent float32
		switch {
		case o.Align == Center:
			indent = (width - line.width) / 2
		case o.Align == Right, o.Align == Start && line.rightToLeft:
			indent = width - line.width
		}
		for ; start < line.end; start++ {
			e.text.Glyphs[start].X += indent
		}
	}
}
