package parse

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

var errNoSprites = errors.New("it holds no sprites; export it again")

// ErrNoPlace is the flaw of a sprite whose rectangle is missing or incomplete.
var ErrNoPlace = errors.New("it does not say where it lies on the page")

// Place sets where a sprite lies from its corner and its upright size.
func Place(s *atlas.Sprite, corner, size image.Point) {
	if s.Rotation != atlas.Upright {
		size.X, size.Y = size.Y, size.X
	}
	s.Rect = image.Rectangle{corner, corner.Add(size)}
}

// OnPage returns a sprite of the newest page from its corner and its size as it
// lies there. A canvas with no area is taken to be what the page holds.
func (r *Reader) OnPage(name string, corner, size image.Point, clockwise bool, offset, canvas image.Point) atlas.Sprite {
	s := atlas.Sprite{Name: name, Page: len(r.Pages) - 1, Rect: image.Rectangle{corner, corner.Add(size)}}
	if clockwise {
		s.Rotation = atlas.Clockwise
	}
	if canvas.X > 0 && canvas.Y > 0 {
		s.Offset, s.Size = offset, canvas
	} else {
		s.Size = s.Kept().Size()
	}
	return s
}

// AddSprite adds a sprite, and turns what engines accept but the model does not
// into what it does. It returns the sprite's index, or false if it is left out,
// as it is if flaw is set.
func (r *Reader) AddSprite(s atlas.Sprite, flaw error) (index int, ok bool) {
	if size := s.Rect.Size(); min(size.X, size.Y) < 0 {
		flaw = cmp.Or(flaw, fmt.Errorf("its size of %d×%d is negative", size.X, size.Y))
	}
	growCanvas(&s)
	s.Size = image.Pt(max(s.Size.X, 1), max(s.Size.Y, 1))
	if flaw = cmp.Or(flaw, limit.CheckImage(s.Size.X, s.Size.Y)); flaw != nil {
		r.LeaveOut(s.Name, flaw)
		return 0, false
	}
	if !r.CheckCount(len(r.Sprites)) {
		return 0, false
	}
	r.fitBorders(&s)
	s.Name = r.claim(s.Name)
	r.Sprites = append(Grow(r.Sprites), s)
	return len(r.Sprites) - 1, true
}

// Mirror says that a sprite's pixels were mirrored before they were turned.
func (r *Reader) Mirror(index int, flips atlas.Orientation) {
	if s := &r.Sprites[index]; flips != 0 && !s.Rect.Empty() {
		s.Parts = s.Quads()
		s.Parts[0].Orientation ^= flips
		s.Rect, s.Rotation = image.Rectangle{}, atlas.Upright
	}
}

// A holder is who has a name: the first and the last sprite to ask for it, and how many have.
type holder struct{ first, last, count int }

// claim returns a name that no sprite has yet, for the next one.
func (r *Reader) claim(wanted string) string {
	if wanted == "" {
		wanted = cmp.Or(Stem(r.File), "sprite")
		r.Notef("a sprite has no name, so it is called %q", wanted)
	}
	name, index := wanted, len(r.Sprites)
	for r.holders[name].count > 0 {
		h := r.holders[wanted]
		r.holders[wanted] = holder{h.first, index, h.count + 1}
		stem := WithoutExtension(wanted)
		name = fmt.Sprintf("%s~%d%s", stem, h.count+1, wanted[len(stem):])
	}
	r.holders[name] = holder{index, index, 1}
	if name != wanted {
		r.Notef("the name %s is used more than once, so one of its sprites is called %s", Excerpt(wanted), Excerpt(name))
	}
	return name
}

// WithoutExtension returns a sprite's name without the extension of its source image.
func WithoutExtension(name string) string {
	if source.KindOf(name) == source.Other {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// growCanvas makes room for pixels that overhang the canvas, which engines draw.
func growCanvas(s *atlas.Sprite) {
	old := image.Rectangle{Max: s.Size}
	canvas := old.Union(s.Kept())
	if canvas == old || s.Kept().Empty() {
		return
	}
	shift, size := canvas.Min, canvas.Size()
	if p := s.Pivot; p != nil {
		s.Pivot = &atlas.Pivot{ // the outer conversions forbid a fused multiply-add
			X: (float64(p.X*float64(old.Dx())) - float64(shift.X)) / float64(size.X),
			Y: (float64(p.Y*float64(old.Dy())) - float64(shift.Y)) / float64(size.Y),
		}
	}
	s.Offset, s.Size = s.Offset.Sub(shift), size
}

// fitBorders pulls in a nine-slice's borders where they are negative or cross.
func (r *Reader) fitBorders(s *atlas.Sprite) {
	if s.Borders == nil || s.Borders.Check(s.Size) == nil {
		return
	}
	b := *s.Borders
	b.Left, b.Top = min(max(b.Left, 0), s.Size.X), min(max(b.Top, 0), s.Size.Y)
	b.Right, b.Bottom = min(max(b.Right, 0), s.Size.X-b.Left), min(max(b.Bottom, 0), s.Size.Y-b.Top)
	r.Notef("the borders of %s do not fit it, so they are %v, not %v", Excerpt(s.Name), *b.Sides(), *s.Borders.Sides())
	s.Borders = &b
}
