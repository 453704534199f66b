package atlas

import "time"

// An Animation plays sprites in turn.
type Animation struct {
	Name      string
	Frames    []Frame
	Direction Direction
	// Repeat is the number of passes over the frames; 0 plays for ever. As in
	// Aseprite, each leg of a ping-pong is a pass.
	Repeat int
}

// A Frame shows the named sprite for a time.
type Frame struct {
	Sprite   string
	Duration time.Duration
}

// DefaultFrameDuration is the time of a frame whose source gives it none.
const DefaultFrameDuration = 100 * time.Millisecond

// Direction is the order in which an animation plays its frames.
type Direction uint8

// The directions. A ping-pong shows the frame at each turn once.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Cycle returns the indexes into Frames of one loop: 0 1 2 1 for a ping-pong
// of three frames.
func (a *Animation) Cycle() []int {
	order := make([]int, a.cycleSteps())
	for step := range order {
		order[step] = a.frameOf(step)
	}
	return order
}

// Steps returns how many frames are shown before the animation ends, going
// round [Animation.Cycle], or 0 if it never does.
func (a *Animation) Steps() int {
	if a.Repeat > 0 && a.bounces() {
		return a.Repeat*(len(a.Frames)-1) + 1
	}
	return a.Repeat * len(a.Frames)
}

// FrameAt returns the index into Frames shown at time t from the start, and
// whether the animation has ended. One that has ended holds its last frame.
func (a *Animation) FrameAt(t time.Duration) (frame int, ended bool) {
	cycle := a.cycleSteps()
	var period time.Duration
	for step := range cycle {
		period += a.Frames[a.frameOf(step)].Duration
	}
	if t < 0 || period <= 0 {
		return a.frameOf(0), false
	}
	step := 0
	for left := t % period; ; step++ {
		if left -= a.Frames[a.frameOf(step)].Duration; left < 0 {
			break
		}
	}
	if steps := a.Steps(); steps > 0 && int64(t/period)*int64(cycle)+int64(step) >= int64(steps) {
		return a.frameOf((steps - 1) % cycle), true
	}
	return a.frameOf(step), false
}

func (a *Animation) bounces() bool { return a.Direction >= PingPong && len(a.Frames) > 1 }

func (a *Animation) cycleSteps() int {
	if a.bounces() {
		return 2*len(a.Frames) - 2
	}
	return len(a.Frames)
}

func (a *Animation) frameOf(step int) int {
	last := len(a.Frames) - 1
	if step > last {
		step = 2*last - step
	}
	if a.Direction == Reverse || a.Direction == PingPongReverse {
		return last - step
	}
	return step
}
