package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// shapingEm is the size that all text is shaped at: large, so that rounding
// does not show at any size that it is drawn at.
const shapingEm fixed.Int26_6 = 256 << 6

const softHyphen = '\u00ad'

// A shaped is a glyph that is not yet on a line.
type shaped struct {
	face            int
	id              font.GID
	cluster         int // the first of its characters in the paragraph
	level           bidi.Level
	advance, dx, dy float32
	reach           float32 // of its ink from the pen; 0 if it has none
}

type shaper struct {
	fallback  fallback
	leveller  leveller
	segmenter shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
	glyphs    []shaped
}

// shape returns a paragraph's glyphs in the order of their characters, valid
// until the next call.
func (s *shaper) shape(text []rune, lang string) (glyphs []shaped, rightToLeft bool) {
	if len(text) == 0 {
		return nil, false
	}
	levels := s.leveller.find(text)
	input := shaping.Input{Text: text, RunEnd: len(text), Size: shapingEm, Language: language.NewLanguage(lang)}
	if slices.Min(levels)%2 == 1 {
		input.Direction = di.DirectionRTL
	}
	s.glyphs = s.glyphs[:0]
	faceOf := s.fallback.choose(text)
	for _, run := range s.segmenter.Split(input, oneFace{s.fallback.faces[0]}) {
		// That split by direction and script; this splits by face.
		for end := run.RunEnd; run.RunStart < end; run.RunStart = run.RunEnd {
			face := faceOf[run.RunStart]
			run.RunEnd = run.RunStart + 1
			for run.RunEnd < end && faceOf[run.RunEnd] == face {
				run.RunEnd++
			}
			s.shapeRun(run, face, levels)
		}
	}
	return s.glyphs, input.Direction == di.DirectionRTL
}

type oneFace struct{ face *font.Face }

func (f oneFace) ResolveFace(rune) *font.Face { return f.face }

func (s *shaper) shapeRun(run shaping.Input, face int, levels []bidi.Level) {
	start := len(s.glyphs)
	run.Face = s.fallback.faces[face]
	for _, g := range s.harfbuzz.Shape(run).Glyphs {
		glyph := newShaped(&g, face, levels[g.TextIndex()])
		switch char := run.Text[glyph.cluster]; {
		case char == softHyphen:
			glyph = s.hyphen(glyph)
		case char == '\t':
			glyph.advance, glyph.reach = s.tabWidth(), 0
		case unicode.IsControl(char):
			glyph.advance, glyph.reach = 0, 0
		}
		s.glyphs = append(s.glyphs, glyph)
	}
	if run.Direction == di.DirectionRTL {
		slices.Reverse(s.glyphs[start:])
	}
}

func newShaped(g *shaping.Glyph, face int, level bidi.Level) shaped {
	ems := func(length fixed.Int26_6) float32 { return float32(length) / float32(shapingEm) }
	glyph := shaped{face: face, id: g.GlyphID, cluster: g.TextIndex(), level: level}
	glyph.advance, glyph.dx, glyph.dy = ems(g.Advance), ems(g.XOffset), -ems(g.YOffset)
	if g.Width != 0 && g.Height != 0 {
		glyph.reach = ems(max(-g.XBearing, g.XBearing+g.Width, g.YBearing, -g.YBearing-g.Height))
	}
	return glyph
}

// hyphen makes a soft hyphen's glyph look as it does at the end of a line.
func (s *shaper) hyphen(glyph shaped) shaped {
	face := s.fallback.faces[glyph.face]
	if id, has := face.NominalGlyph('-'); has {
		glyph.id, glyph.advance, glyph.reach = id, face.HorizontalAdvance(id)/float32(face.Upem()), 1
	}
	return glyph
}

// tabWidth returns the distance between tab stops: four spaces.
func (s *shaper) tabWidth() float32 {
	face := s.fallback.faces[0]
	space, _ := face.NominalGlyph(' ')
	return max(4*face.HorizontalAdvance(space)/float32(face.Upem()), 0.25)
}
