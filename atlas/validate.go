package atlas

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

var errTooManyParts = fmt.Errorf("it is over the limit of %d parts; split the atlas", limit.Parts)

// Validate returns the first way in which a breaks the rules of the model or
// a stated limit. Whatever is loaded or packed has passed it. Overlapping
// sprites are legal.
func (a *Atlas) Validate() error {
	if err := a.validatePages(); err != nil {
		return err
	}
	if err := a.Grid.validate(); err != nil {
		return err
	}
	if len(a.Sprites) > limit.Sprites {
		return fmt.Errorf("%d sprites are over the limit of %d; split the atlas", len(a.Sprites), limit.Sprites)
	}
	names, ids := make(map[string]bool, len(a.Sprites)), map[string]string{}
	parts := 0
	for i := range a.Sprites {
		s := &a.Sprites[i]
		parts += len(s.Parts)
		if parts > limit.Parts {
			return errTooManyParts
		}
		if err := a.validateSprite(s); err != nil {
			return fmt.Errorf("sprite %q: %w", s.Name, err)
		}
		if names[s.Name] {
			return fmt.Errorf("two sprites are named %q", s.Name)
		}
		names[s.Name] = true
		if other, taken := ids[s.ID]; taken {
			return fmt.Errorf("sprites %q and %q have the same ID %q", other, s.Name, s.ID)
		}
		if s.ID != "" {
			ids[s.ID] = s.Name
		}
	}
	animations := make(map[string]bool, len(a.Animations))
	for i := range a.Animations {
		animation := &a.Animations[i]
		if err := animation.validate(names); err != nil {
			return fmt.Errorf("animation %q: %w", animation.Name, err)
		}
		if animations[animation.Name] {
			return fmt.Errorf("two animations are named %q", animation.Name)
		}
		animations[animation.Name] = true
	}
	return nil
}

func (a *Atlas) validatePages() error {
	switch {
	case !(a.Scale > 0) || math.IsInf(a.Scale, 0):
		return fmt.Errorf("the scale is %v; it must be above 0", a.Scale)
	case a.MipLevels < 0 || a.MipLevels > limit.MipLevels:
		return fmt.Errorf("%d mip levels are outside 0 to %d", a.MipLevels, limit.MipLevels)
	case a.Gutter < 0 || a.Gutter > limit.PageSide:
		return fmt.Errorf("a gutter of %d is outside 0 to %d", a.Gutter, limit.PageSide)
	case len(a.Pages) == 0 || len(a.Pages) > limit.Pages:
		return fmt.Errorf("%d pages are outside 1 to %d", len(a.Pages), limit.Pages)
	}
	for i, page := range a.Pages {
		if min(page.Size.X, page.Size.Y) < 1 || max(page.Size.X, page.Size.Y) > limit.PageSide {
			return fmt.Errorf("page %d is %d×%d; each side must be 1 to %d", i, page.Size.X, page.Size.Y, limit.PageSide)
		}
		if len(page.Companions) != len(a.Companions) {
			return fmt.Errorf("page %d has %d companion maps, and the atlas names %d", i, len(page.Companions), len(a.Companions))
		}
	}
	return a.validateTextures()
}

func (a *Atlas) validateSprite(s *Sprite) error {
	switch {
	case s.Name == "" || !utf8.ValidString(s.Name):
		return errors.New("the name is empty or not UTF-8")
	case s.Page < 0 || s.Page >= len(a.Pages):
		return fmt.Errorf("there is no page %d", s.Page)
	case s.Rotation > CounterClockwise:
		return fmt.Errorf("unknown rotation %d", s.Rotation)
	case len(s.Parts) == 0 && (s.Rect.Empty() || !s.Rect.In(image.Rectangle{Max: a.Pages[s.Page].Size})):
		return fmt.Errorf("its rectangle %v is empty or outside its page", s.Rect)
	case s.Kept().Empty() || !s.Kept().In(image.Rectangle{Max: s.Size}):
		return fmt.Errorf("its trimmed part %v is outside its %d×%d canvas", s.Kept(), s.Size.X, s.Size.Y)
	case s.Unscaled != image.Point{} && min(s.Unscaled.X, s.Unscaled.Y) < 1:
		return fmt.Errorf("its unscaled size %v is empty", s.Unscaled)
	case s.Pivot != nil && math.IsNaN(s.Pivot.X*0+s.Pivot.Y*0):
		return errors.New("its pivot is not a finite number")
	case s.ContentPadding != nil && s.Borders == nil:
		return errors.New("it has content padding but no borders")
	case s.ContentPadding != nil && slices.Min(s.ContentPadding.Sides()[:]) < 0:
		return fmt.Errorf("its content padding %v is negative", *s.ContentPadding.Sides())
	}
	if len(s.Parts) > 0 {
		if err := a.validateParts(s); err != nil {
			return err
		}
	}
	if s.Borders != nil {
		if err := s.Borders.Check(s.Size); err != nil {
			return err
		}
	}
	return limit.CheckImage(s.Size.X, s.Size.Y)
}

// Check reports borders that are negative or cross on a canvas of the given size.
func (b Borders) Check(size image.Point) error {
	if min(b.Left, b.Top, b.Right, b.Bottom) < 0 || b.Left > size.X-b.Right || b.Top > size.Y-b.Bottom {
		return fmt.Errorf("borders [%d, %d, %d, %d] (left, top, right, bottom) do not fit in %d×%d",
			b.Left, b.Top, b.Right, b.Bottom, size.X, size.Y)
	}
	return nil
}

func (a *Animation) validate(sprites map[string]bool) error {
	switch {
	case a.Name == "" || len(a.Frames) == 0:
		return errors.New("it needs a name and at least one frame")
	case a.Direction > PingPongReverse:
		return fmt.Errorf("unknown direction %d", a.Direction)
	case a.Repeat < 0 || a.Repeat > limit.Repeat:
		return fmt.Errorf("a repeat of %d is outside 0 to %d", a.Repeat, limit.Repeat)
	}
	for _, frame := range a.Frames {
		if !sprites[frame.Sprite] {
			return fmt.Errorf("there is no sprite %q", frame.Sprite)
		}
		if frame.Duration <= 0 || frame.Duration > limit.FrameDuration {
			return fmt.Errorf("frame %q lasts %v; it must be above 0 and at most %v", frame.Sprite, frame.Duration, limit.FrameDuration)
		}
	}
	return nil
}
