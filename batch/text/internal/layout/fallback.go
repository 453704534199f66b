package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/segmenter"
)

const (
	asText, asEmoji = '\ufe0e', '\ufe0f' // after a character that can be either
	firstEmoji      = 0x1f000            // of those that are pictures unless told otherwise
)

// A fallback picks faces. It keeps a letter and its marks, or the characters
// of one emoji, in one face, since only that can put them together.
type fallback struct {
	faces   []*font.Face
	isEmoji []bool // for each face
	letters segmenter.Segmenter
	chosen  []int
}

func newFallback(faces []*font.Face) fallback {
	f := fallback{faces: faces}
	for _, face := range faces {
		f.isEmoji = append(f.isEmoji, len(face.BitmapSizes()) > 0 && has(face, '😀'))
	}
	return f
}

// choose returns an index of faces for each character, valid until the next call.
func (f *fallback) choose(text []rune) []int {
	f.chosen = slices.Grow(f.chosen[:0], len(text))[:len(text)]
	clear(f.chosen)
	if len(f.faces) == 1 {
		return f.chosen
	}
	f.letters.Init(text)
	face := 0
	for letters := f.letters.GraphemeIterator(); letters.Next(); {
		letter := letters.Grapheme()
		// What does not show stays in the face of its words, but an emoji face's space is too wide.
		first := letter.Text[0]
		blank := len(letter.Text) == 1 && (first == ' ' || harfbuzz.IsDefaultIgnorable(first))
		if !blank || f.isEmoji[face] || !has(f.faces[face], first) {
			face = f.best(letter.Text)
		}
		for i := range letter.Text {
			f.chosen[letter.Offset+i] = face
		}
	}
	return f.chosen
}

// best returns the first face that has all of a letter, or else its first
// character. Among those it prefers an emoji face for emoji, and only for them.
func (f *fallback) best(letter []rune) int {
	wantsEmoji := slices.Contains(letter, asEmoji) || letter[0] >= firstEmoji && !slices.Contains(letter, asText)
	best, bestScore := 0, 0
	for i, face := range f.faces {
		if !has(face, letter[0]) {
			continue
		}
		score := 1
		if f.isEmoji[i] == wantsEmoji {
			score++
		}
		if !slices.ContainsFunc(letter[1:], func(char rune) bool { return !has(face, char) }) {
			score += 2
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// has reports whether a face has a glyph for char, or needs none.
func has(face *font.Face, char rune) bool {
	_, found := face.NominalGlyph(char)
	return found || unicode.IsControl(char) || harfbuzz.IsDefaultIgnorable(char)
}
