package layout

import (
	"iter"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// A chance says how good a place to break a line lies before a character.
type chance uint8

const (
	never          chance = iota
	betweenLetters        // only for a word that is wider than a line
	betweenWords          // by Unicode's rules for lines
)

// A breaker cuts a paragraph's glyphs into lines.
type breaker struct {
	segmenter segmenter.Segmenter
	chances   []chance // for each character

	text   []rune
	glyphs []shaped
	line   []shaped
}

// lines yields at least one line, each valid until the next. A width of 0 is no limit.
func (b *breaker) lines(text []rune, glyphs []shaped, width float32) iter.Seq[[]shaped] {
	return func(yield func([]shaped) bool) {
		b.text, b.glyphs = text, glyphs
		if width == 0 {
			yield(b.finish(0, len(glyphs), false))
			return
		}
		b.findChances()
		// Text that is wrapped to its own measured width must still fit.
		width *= 1 + 1e-5
		for start := 0; ; {
			end := b.lineEnd(start, width)
			if !yield(b.finish(start, end, true)) || end == len(glyphs) {
				return
			}
			start = end
		}
	}
}

func (b *breaker) findChances() {
	b.chances = slices.Grow(b.chances[:0], len(b.text))[:len(b.text)]
	clear(b.chances)
	b.segmenter.Init(b.text)
	for letters := b.segmenter.GraphemeIterator(); letters.Next(); {
		b.chances[letters.Grapheme().Offset] = betweenLetters
	}
	for words := b.segmenter.LineIterator(); words.Next(); {
		b.chances[words.Line().Offset] = betweenWords
	}
}

// lineEnd returns the glyph that starts the next line. Spaces may overhang,
// and so may a first letter that is wider than the line.
func (b *breaker) lineEnd(start int, width float32) int {
	var latest [betweenWords + 1]int // break of each kind; 0 for none
	var x float32
	full := false
	for i := start; i < len(b.glyphs); i++ {
		if g := &b.glyphs[i]; i > start && g.cluster != b.glyphs[i-1].cluster {
			kind := b.chances[g.cluster]
			if b.char(i-1) == softHyphen && x+b.glyphs[i-1].advance > width {
				kind = never // the hyphen would not fit
			}
			if !b.isSpace(i) {
				latest[kind] = i
			}
		}
		x += b.advance(i, x)
		full = full || x > width && !b.isSpace(i)
		if full && latest[betweenWords] > 0 {
			return latest[betweenWords]
		}
		if full && latest[betweenLetters] > 0 {
			return latest[betweenLetters]
		}
	}
	return len(b.glyphs)
}

// finish returns a line with its tabs and soft hyphens settled. Wrapped text
// loses the spaces at the ends of its lines, which would upset alignment.
func (b *breaker) finish(start, end int, wrapped bool) []shaped {
	broken := end < len(b.glyphs)
	for wrapped && end > start && b.isSpace(end-1) {
		end, broken = end-1, false
	}
	b.line = b.line[:0]
	var x float32
	for i := start; i < end; i++ {
		g := b.glyphs[i]
		if b.char(i) != softHyphen {
			g.advance = b.advance(i, x)
		} else if !broken || i < end-1 {
			continue
		}
		b.line = append(b.line, g)
		x += g.advance
	}
	return b.line
}

// advance returns how far a glyph within a line moves the pen from x.
func (b *breaker) advance(glyph int, x float32) float32 {
	advance := b.glyphs[glyph].advance
	switch b.char(glyph) {
	case softHyphen:
		return 0
	case '\t':
		return float32(math.Floor(float64(x/advance)+1e-3)+1)*advance - x
	}
	return advance
}

func (b *breaker) char(glyph int) rune { return b.text[b.glyphs[glyph].cluster] }

func (b *breaker) isSpace(glyph int) bool {
	return b.glyphs[glyph].reach == 0 && unicode.IsSpace(b.char(glyph))
}
