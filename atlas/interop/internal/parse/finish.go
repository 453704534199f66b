package parse

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// BlankPage is added for the sprites that have no pixels on any other.
var BlankPage = image.Rect(0, 0, 1, 1)

// Finish completes the atlas once all of its files are read.
func (r *Reader) Finish() error {
	if err := r.checkNotEmpty(); err != nil {
		return err
	}
	for i := range r.Sprites {
		if s := &r.Sprites[i]; s.Parts == nil && s.Rect.Empty() {
			r.blank(s)
		}
	}
	for _, h := range r.holders {
		if r.LastNameWins && h.count > 1 {
			r.Sprites[h.first].Name, r.Sprites[h.last].Name = r.Sprites[h.last].Name, r.Sprites[h.first].Name
		}
	}
	if len(r.Animations) == 0 {
		r.addSymbols()
	}
	// An animation may be listed twice, as our own files do for two engines.
	seen := map[string]bool{}
	r.Animations = slices.DeleteFunc(r.Animations, func(a atlas.Animation) bool {
		if seen[a.Name] || a.Name == "" || len(a.Frames) == 0 {
			return true
		}
		if i := slices.IndexFunc(a.Frames, func(f atlas.Frame) bool { return r.holders[f.Sprite].count == 0 }); i >= 0 {
			r.Notef("animation %s is left out, since the atlas has no sprite %s", Excerpt(a.Name), Excerpt(a.Frames[i].Sprite))
			return true
		}
		seen[a.Name] = true
		return false
	})
	for i := range r.Animations {
		r.Animations[i].Repeat = min(max(r.Animations[i].Repeat, 0), limit.Repeat)
	}
	return nil
}

// blank makes a sprite a clear one.
func (r *Reader) blank(s *atlas.Sprite) {
	if r.Pages[len(r.Pages)-1].File != "" {
		r.Pages = append(r.Pages, atlas.Page{Size: BlankPage.Max, Companions: make([]atlas.Picture, len(r.Companions))})
	}
	s.Page, s.Rect, s.Rotation, s.Offset, s.Parts = len(r.Pages)-1, BlankPage, atlas.Upright, image.Point{}, nil
}

// Clip takes from each sprite what lies past the edge of its page, which leaves that strip clear.
func (r *Reader) Clip() {
	for i := range r.Sprites {
		s := &r.Sprites[i]
		part, page := s.Quads()[0], &r.Pages[s.Page]
		on := part.Rect.Intersect(image.Rectangle{Max: page.Size})
		switch {
		case on == part.Rect || len(s.Parts) > 1:
			continue
		case on.Empty():
			r.Notef("sprite %s lies outside %s, so it is clear", Excerpt(s.Name), page.File)
			r.blank(s)
			continue
		}
		r.Notef("sprite %s reaches past the edge of %s, so that part of it is clear", Excerpt(s.Name), page.File)
		before, after := on.Min.Sub(part.Rect.Min), part.Rect.Max.Sub(on.Max)
		if part.Orientation&atlas.Transpose != 0 {
			before.X, before.Y, after.X, after.Y = before.Y, before.X, after.Y, after.X
		}
		if part.Orientation&atlas.FlipX != 0 {
			before.X, after.X = after.X, before.X
		}
		if part.Orientation&atlas.FlipY != 0 {
			before.Y, after.Y = after.Y, before.Y
		}
		s.Offset = s.Offset.Add(before)
		if s.Parts == nil {
			s.Rect = on
		} else {
			s.Parts[0].Rect, s.Parts[0].Area = on, image.Rectangle{s.Offset, part.Area.Max.Sub(after)}
		}
	}
}
