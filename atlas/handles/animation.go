package handles

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// An Animation gives the sprite to draw at any time since it started. It holds
// no clock, so any number of characters can share it.
type Animation[S any] struct {
	*timeline[S]
	// once is the same timeline played once. It is itself if this is that.
	once *Animation[S]
}

// A timeline is what a reload replaces of an animation.
type timeline[S any] struct {
	frames []playedFrame[S] // one cycle
	ends   []time.Duration  // when each gives way
	each   time.Duration    // of every frame, or 0 if they differ
	// steps and stepsOnce are how many frames are shown in all, and in one play.
	steps, stepsOnce int64
}

type playedFrame[S any] struct {
	sprite *S
	index  int // among the atlas's frames
}

func newAnimation[S any]() *Animation[S] {
	shared := new(timeline[S])
	once := &Animation[S]{timeline: shared}
	once.once = once
	return &Animation[S]{shared, once}
}

// follow gives the animation the timing of source, and the sprites of a set.
func (a *Animation[S]) follow(source *atlas.Animation, set *Set[S]) error {
	once := *source
	once.Repeat = 1
	fresh := timeline[S]{each: source.Frames[0].Duration, steps: cmp.Or(int64(source.Steps()), math.MaxInt64), stepsOnce: int64(once.Steps())}
	var end time.Duration
	for _, i := range source.Cycle() {
		frame := source.Frames[i]
		sprite, err := set.Sprite(frame.Sprite)
		if err != nil {
			return err
		}
		end += frame.Duration
		if frame.Duration != fresh.each {
			fresh.each = 0
		}
		fresh.frames, fresh.ends = append(fresh.frames, playedFrame[S]{sprite, i}), append(fresh.ends, end)
	}
	*a.timeline = fresh
	return nil
}

// Once returns the animation played a single time, whatever its atlas says.
func (a *Animation[S]) Once() *Animation[S] {
	if a == nil {
		return nil
	}
	return a.once
}

// At returns the sprite shown at time t. An animation that has ended holds its
// last frame.
func (a *Animation[S]) At(t time.Duration) *S {
	if a.isZero() {
		return nil
	}
	return a.frameAt(t).sprite
}

// Frame returns which of the animation's frames is shown at time t, counted
// from 0 in the order that the atlas lists them.
func (a *Animation[S]) Frame(t time.Duration) int {
	if a.isZero() {
		return 0
	}
	return a.frameAt(t).index
}

// Ended reports whether the animation has played all its repeats by time t.
func (a *Animation[S]) Ended(t time.Duration) bool { return a.isZero() || a.step(t) > a.lastStep() }

// Length returns the time until the animation ends or, if it never does, until
// it starts again.
func (a *Animation[S]) Length() time.Duration {
	if a.isZero() {
		return 0
	}
	cycle, period := int64(len(a.ends)), a.ends[len(a.ends)-1]
	last := a.lastStep()
	if last == math.MaxInt64-1 {
		return period
	}
	return time.Duration(last/cycle)*period + a.ends[last%cycle]
}

func (a *Animation[S]) isZero() bool { return a == nil || a.timeline == nil }

func (a *Animation[S]) lastStep() int64 {
	if a.once == a {
		return a.stepsOnce - 1
	}
	return a.steps - 1
}

func (a *Animation[S]) frameAt(t time.Duration) *playedFrame[S] {
	return &a.frames[min(a.step(t), a.lastStep())%int64(len(a.frames))]
}

// step counts the frames that are over by time t. Unlike
// [atlas.Animation.FrameAt], it does not walk through them.
func (a *Animation[S]) step(t time.Duration) int64 {
	t = max(t, 0)
	if a.each != 0 {
		return int64(t / a.each)
	}
	period := a.ends[len(a.ends)-1]
	over, _ := slices.BinarySearch(a.ends, t%period+1)
	return int64(t/period)*int64(len(a.ends)) + int64(over)
}
