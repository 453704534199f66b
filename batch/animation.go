package batch

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// An Animation gives the sprite to draw at any time since it started. It holds
// no clock, so any number of characters can share it.
type Animation struct {
	// frames is one cycle, and ends has the time at which each gives way.
	frames []*Sprite
	ends   []time.Duration
	each   time.Duration // of every frame, or 0 if they differ
	steps  int64         // how many frames are shown in all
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

func (s *Sheet) play(animation *Animation, source *atlas.Animation) error {
	fresh := Animation{each: source.Frames[0].Duration, steps: cmp.Or(int64(source.Steps()), math.MaxInt64)}
	var end time.Duration
	for _, i := range source.Cycle() {
		frame := source.Frames[i]
		sprite, err := s.Sprite(frame.Sprite)
		if err != nil {
			return err
		}
		if end += frame.Duration; frame.Duration != fresh.each {
			fresh.each = 0
		}
		fresh.frames, fresh.ends = append(fresh.frames, sprite), append(fresh.ends, end)
	}
	*animation = fresh
	return nil
}

// At returns the sprite shown at time t. An animation that has ended holds its
// last frame.
func (a *Animation) At(t time.Duration) *Sprite {
	if a == nil || a.frames == nil {
		return nil
	}
	return a.frames[min(a.step(t), a.steps-1)%int64(len(a.frames))]
}

// Ended reports whether the animation has played all its repeats by time t.
func (a *Animation) Ended(t time.Duration) bool {
	return a == nil || a.frames == nil || a.step(t) >= a.steps
}

// step counts the frames that are over by time t. Unlike
// [atlas.Animation.FrameAt], it does not walk through them.
func (a *Animation) step(t time.Duration) int64 {
	if t = max(t, 0); a.each != 0 {
		return int64(t / a.each)
	}
	period := a.ends[len(a.ends)-1]
	over, _ := slices.BinarySearch(a.ends, t%period+1)
	return int64(t/period)*int64(len(a.ends)) + int64(over)
}
