package atlas

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Extract returns s upright on its full canvas, with straight alpha.
func (a *Atlas) Extract(s *Sprite) (*image.NRGBA, error) {
	canvas, err := s.extract(func(page int) *image.NRGBA { return a.Pages[page].Image })
	if err == nil && a.Premultiplied {
		pixel.Unpremultiply(canvas)
	}
	return canvas, err
}

// ExtractCompanion is like [Atlas.Extract] for the map a.Companions[companion].
func (a *Atlas) ExtractCompanion(s *Sprite, companion int) (*image.NRGBA, error) {
	return s.extract(func(page int) *image.NRGBA { return a.Pages[page].Companions[companion].Image })
}

func (s *Sprite) extract(picture func(page int) *image.NRGBA) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: s.Size})
	for _, part := range s.Quads() {
		page := picture(part.Page)
		if page == nil {
			return nil, fmt.Errorf("sprite %q: its page has no pixels; load the atlas, not just its metadata", s.Name)
		}
		if !part.Rect.In(page.Rect) {
			return nil, fmt.Errorf("sprite %q: %v lies outside its page %v", s.Name, part.Rect, page.Rect)
		}
		pixel.Blit(canvas, part.Area.Min, pixel.Sub(page, part.Rect), pixel.Turn(part.Orientation).Inverse())
		filled := image.Rectangle{part.Area.Min, part.Area.Min.Add(part.stored())}
		if filled != part.Area {
			pixel.Extend(pixel.Sub(canvas, part.Area), filled)
		}
	}
	return canvas, nil
}
