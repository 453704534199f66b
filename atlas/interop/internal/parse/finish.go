package parse

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
)

// BlankPage is added for the sprites that have no pixels on any other.
var BlankPage = image.Rect(0, 0, 1, 1)

// Finish turns what engines accept but the model does not into what it does.
func (r *Reader) Finish() {
	blank := len(r.Pages)
	for i := range r.Sprites {
		s := &r.Sprites[i]
		if size := s.Rect.Size(); min(size.X, size.Y) == 0 {
			s.Page, s.Rect, s.Rotation, s.Offset = blank, BlankPage, atlas.Upright, image.Point{}
			if len(r.Pages) == blank {
				r.Pages = append(r.Pages, atlas.Page{Size: BlankPage.Max, Companions: make([]atlas.Picture, len(r.Companions))})
			}
		}
		growCanvas(s)
	}
	if len(r.Animations) == 0 {
		return
	}
	// An animation may be listed twice, or show another atlas's sprites.
	sprites, seen := make(map[string]bool, len(r.Sprites)), map[string]bool{}
	for i := range r.Sprites {
		sprites[r.Sprites[i].Name] = true
	}
	r.Animations = slices.DeleteFunc(r.Animations, func(a atlas.Animation) bool {
		drop := seen[a.Name] || a.Name == "" || len(a.Frames) == 0 ||
			slices.ContainsFunc(a.Frames, func(f atlas.Frame) bool { return !sprites[f.Sprite] })
		seen[a.Name] = seen[a.Name] || !drop
		return drop
	})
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
	for i := range s.Boxes {
		s.Boxes[i].Rect = s.Boxes[i].Rect.Sub(shift)
	}
	s.Offset, s.Size = s.Offset.Sub(shift), size
}
