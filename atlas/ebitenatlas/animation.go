package ebitenatlas

import (
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// An Animation gives the sprite to draw at any time since it started. It holds
// no clock, so any number of characters can share it.
type Animation struct {
	*timeline
	once bool
}

// A timeline is what a reload replaces of an animation.
type timeline struct {
	source  atlas.Animation
	sprites []*Sprite // one for each frame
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
	if s.animations[name] == nil {
		s.keepAnimation(name, &Animation{timeline: new(timeline)}, source)
	}
	return s.animations[name][0], nil
}

// keepAnimation makes a handle s's own. If source is nil, it goes on with the
// frames that it had.
func (s *Sheet) keepAnimation(name string, animation *Animation, source *atlas.Animation) {
	s.animations[name] = append(s.animations[name], animation)
	if source == nil {
		return
	}
	*animation.timeline = timeline{*source, make([]*Sprite, len(source.Frames))}
	for i, frame := range source.Frames {
		animation.sprites[i], _ = s.Sprite(frame.Sprite) // Stage has checked that it exists
	}
}

// Once returns the animation played a single time, whatever its atlas says.
func (a *Animation) Once() *Animation { return &Animation{a.timeline, true} }

// At returns the sprite shown at time t. An animation that has ended holds its last frame.
func (a *Animation) At(t time.Duration) *Sprite { return a.sprites[a.Frame(t)] }

// Frame returns which of the animation's frames is shown at time t, counted
// from 0 in the order that the atlas lists them.
func (a *Animation) Frame(t time.Duration) int {
	frame, _ := a.frameAt(t)
	return frame
}

// Ended reports whether the animation has played all its repeats by time t.
func (a *Animation) Ended(t time.Duration) bool {
	_, ended := a.frameAt(t)
	return ended
}

func (a *Animation) frameAt(t time.Duration) (frame int, ended bool) {
	played := a.source
	if a.once {
		played.Repeat = 1
	}
	return played.FrameAt(t)
}
