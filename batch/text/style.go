package text

import (
	"cmp"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/text/internal/layout"
)

// A Style says how text is set. Its lengths are in the units of the camera's world.
type Style struct {
	// Size is the side of the em, as CSS's font-size is. Zero draws nothing.
	Size float32
	// Width is what lines are wrapped to and aligned in. Zero wraps nothing,
	// and aligns lines with the widest.
	Width float32
	Align Align
	// LineSpacing multiplies the distance between lines. Zero means 1.
	LineSpacing float32
	// Outline is the width of a line around the letters, outside them.
	Outline      float32
	OutlineColor batch.Color
	// Language is a tag such as "ja" or "sr". Some faces draw a character
	// differently for each language. It may be empty.
	Language string
}

// Align says where a line lies between the sides of its text.
type Align uint8

// The alignments.
const (
	// Start is left for a paragraph that starts with a left-to-right letter,
	// and right for one that starts with Arabic or Hebrew.
	Start  = Align(layout.Start)
	Left   = Align(layout.Left)
	Center = Align(layout.Center)
	Right  = Align(layout.Right)
)

// A Span is a stretch of text in one colour.
type Span struct {
	Text  string
	Color batch.Color
}

// options returns the style as the engine takes it, in ems. No field is NaN,
// so the result can be a map's key.
func (s *Style) options(pitch float32) layout.Options {
	o := layout.Options{Align: layout.Align(s.Align), Language: s.Language}
	if width := s.Width / s.Size; width > 0 && width < 1e9 {
		o.Width = width
	}
	if spaced := pitch * cmp.Or(s.LineSpacing, 1); spaced > 0 {
		o.Pitch = spaced
	}
	return o
}
