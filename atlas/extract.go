package atlas

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Extract returns s upright on its full canvas, with straight alpha.
func (a *Atlas) Extract(s *Sprite) (*image.NRGBA, error) {
	canvas, err := s.extract(a.Pages[s.Page].Image)
	if err == nil && a.Premultiplied {
		pixel.Unpremultiply(canvas)
	}
	return canvas, err
}

// ExtractCompanion is like [Atlas.Extract] for the map a.Companions[companion].
func (a *Atlas) ExtractCompanion(s *Sprite, companion int) (*image.NRGBA, error) {
	return s.extract(a.Pages[s.Page].Companions[companion].Image)
}

func (s *Sprite) extract(page *image.NRGBA) (*image.NRGBA, error) {
	if page == nil {
		return nil, fmt.Errorf("sprite %q: its page has no pixels; load the atlas, not just its metadata", s.Name)
	}
	if !s.Rect.In(page.Rect) {
		return nil, fmt.Errorf("sprite %q: %v lies outside its page %v", s.Name, s.Rect, page.Rect)
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: s.Size})
	back := [...]pixel.Turn{Upright: pixel.NoTurn, Clockwise: pixel.CounterClockwise, CounterClockwise: pixel.Clockwise}
	pixel.Blit(canvas, s.Offset, pixel.Sub(page, s.Rect), back[s.Rotation])
	return canvas, nil
}
