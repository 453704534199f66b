package batch

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/image/math/fixed"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A pen lays out text, one character at a time.
type pen struct {
	x    fixed.Int26_6
	line int
	last rune // to kern against; 0 for none
}

// put moves past char. It returns the glyph's x, and whether it may have ink.
func (p *pen) put(f *Font, char rune) (x fixed.Int26_6, inked bool) {
	if char < ' ' || char == '\ufeff' {
		p.control(f, char)
		return 0, false
	}
	x = p.x
	if p.last != 0 {
		x += f.kern(p.last, char)
	}
	p.x, p.last = x+f.advance(char), char
	return x, char != ' '
}

func (p *pen) control(f *Font, char rune) {
	const tabSpaces = 4
	switch char {
	case '\n':
		*p = pen{line: p.line + 1}
	case '\t':
		stop := max(tabSpaces*f.advance(' '), 1)
		p.x, p.last = (p.x/stop+1)*stop, 0
	}
}

// Measure returns the size of the box that [Batch.DrawText] lays text out in.
func (f *Font) Measure(text string) Vec {
	if f.face == nil {
		return Vec{}
	}
	var p pen
	var width fixed.Int26_6
	for _, char := range text {
		p.put(f, char)
		width = max(width, p.x)
	}
	return Vec{float32(width.Ceil()), float32(p.line*f.lineHeight + f.height)}
}

// Wrap returns text with a line break in place of each space after which the
// next word would pass a width. A longer word has a line to itself.
func (f *Font) Wrap(text string, width float32) string {
	if f.face == nil {
		return text
	}
	wrapped := []byte(text)
	var p pen
	space := -1 // the last on this line
	for i, char := range text {
		p.put(f, char)
		switch {
		case char == '\n':
			space = -1
		case char == ' ':
			space = i
		case char > ' ' && space >= 0 && float32(p.x.Ceil()) > width:
			wrapped[space], p = '\n', pen{}
			for _, carried := range text[space+1 : i] {
				p.put(f, carried)
			}
			p.put(f, char)
			space = -1
		}
	}
	return string(wrapped)
}

// DrawText draws text in the op's tint, with kerning, line breaks and tabs.
// The origin is a share of [Font.Measure], and the top left by default.
func (b *Batch) DrawText(f *Font, text string, op Op) {
	if !b.inFrame("DrawText") {
		return
	}
	if f == nil || f.face == nil || f.set.batch != b {
		b.fail(fmt.Errorf("the font of text %q is nil, has no face, belongs to another batch or has been %w", strings.Clone(text), ErrReleased))
		return
	}
	var origin queue.Vec
	if op.pose.Origin.X != queue.NoOrigin { // on a whole pixel, to keep centred text sharp
		origin = op.originIn(f.Measure(text), Vec{})
		origin = queue.Vec(Vec{float32(math.Floor(float64(origin.X))), float32(math.Floor(float64(origin.Y)))})
	}
	var p pen
	for _, char := range text {
		x, inked := p.put(f, char)
		if !inked {
			continue
		}
		if g := f.set.glyph(glyphKey(char)); g.page != nil {
			op.pose.Origin.X = origin.X - float32(x.Round()+g.corner.X)
			op.pose.Origin.Y = origin.Y - float32(p.line*f.lineHeight+f.ascent+g.corner.Y)
			b.drawGlyph(&g.sprite, op)
		}
	}
}

// drawGlyph is Draw for an op whose origin is in the sprite's pixels.
func (b *Batch) drawGlyph(sprite *Sprite, op Op) {
	record := b.next(sprite, (*Batch).nextSlowly)
	record.Pose, record.Word = op.pose, record.Word|queue.Glyph
}
