package batch

import (
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// An Animation gives the sprite to draw at any time since it started. It holds
// no clock, so any number of characters can share it.
type Animation struct {
	source *atlas.Animation
	frames []*Sprite
}

// Animation returns the animation with the given name. A miss suggests near names.
func (s *Sheet) Animation(name string) (*Animation, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	source, err := s.atlas.Animation(name)
	if err != nil {
		return nil, err
	}
	animation := s.animations[name]
	if animation == nil {
		animation = new(Animation)
		if err := s.play(animation, source); err != nil {
			return nil, err
		}
		s.animations[name] = animation
	}
	return animation, nil
}

func (s *Sheet) play(animation *Animation, source *atlas.Animation) (err error) {
	frames := make([]*Sprite, len(source.Frames))
	for i, frame := range source.Frames {
		if frames[i], err = s.Sprite(frame.Sprite); err != nil {
			return err
		}
	}
	*animation = Animation{source, frames}
	return nil
}

// At returns the sprite shown at time t. An animation that has ended holds its
// last frame.
func (a *Animation) At(t time.Duration) *Sprite {
	if a == nil || a.source == nil {
		return nil
	}
	frame, _ := a.source.FrameAt(t)
	return a.frames[frame]
}

// Ended reports whether the animation has played all its repeats by time t.
func (a *Animation) Ended(t time.Duration) bool {
	if a == nil || a.source == nil {
		return true
	}
	_, ended := a.source.FrameAt(t)
	return ended
}
