package atlas

import (
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

var errNoPixels = errors.New("its page has no pixels; load the atlas, not just its metadata")

// Extract returns s upright on its full canvas, with straight alpha.
func (a *Atlas) Extract(s *Sprite) (*image.NRGBA, error) {
	canvas, err := s.extract(func(page int) *Picture { return &a.Pages[page].Picture })
	if err == nil && a.Premultiplied {
		pixel.Unpremultiply(canvas)
	}
	return canvas, err
}

// ExtractCompanion is like [Atlas.Extract] for the map a.Companions[companion].
func (a *Atlas) ExtractCompanion(s *Sprite, companion int) (*image.NRGBA, error) {
	return s.extract(func(page int) *Picture { return &a.Pages[page].Companions[companion] })
}

func (s *Sprite) extract(picture func(page int) *Picture) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: s.Size})
	for _, part := range s.Quads() {
		stored, err := picture(part.Page).pixels(part.Rect)
		if err != nil {
			return nil, fmt.Errorf("sprite %q: %w", s.Name, err)
		}
		pixel.Blit(canvas, part.Area.Min, stored, pixel.Turn(part.Orientation).Inverse())
		filled := image.Rectangle{part.Area.Min, part.Area.Min.Add(part.stored())}
		if filled != part.Area {
			pixel.Extend(pixel.Sub(canvas, part.Area), filled)
		}
	}
	return canvas, nil
}
