package emit

import (
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// AnimationNames lists the animations in the atlas's order.
func (j *Job) AnimationNames() []string {
	names := make([]string, len(j.Animations))
	for i := range names {
		names[i] = j.Animations[i].Name
	}
	return names
}

// WarnAbout returns one line about all the animations that match, if any do.
func (j *Job) WarnAbout(matches func(*atlas.Animation) bool, message string) []string {
	var names []string
	for i := range j.Animations {
		if matches(&j.Animations[i]) {
			names = append(names, j.Animations[i].Name)
		}
	}
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("animation %q: %s", names[0], message)}
	}
	return []string{fmt.Sprintf("animation %q and %d more: %s", names[0], len(names)-1, message)}
}

// Playlist returns the frames of an animation in the order shown, for engines
// that only play forwards, and how often to play them: 0 is for ever. Without
// canCount, that is never more than once.
func Playlist(a *atlas.Animation, canCount bool) (frames []atlas.Frame, plays int, err error) {
	cycle := a.Cycle()
	steps := a.Steps()
	switch {
	case steps == 0:
		steps = len(cycle)
	case canCount && steps%len(cycle) == 0:
		steps, plays = len(cycle), steps/len(cycle)
	case steps > len(cycle)+limit.Frames:
		return nil, 0, ErrTooLong(a)
	default:
		plays = 1
	}
	frames = make([]atlas.Frame, steps)
	for i := range frames {
		frames[i] = a.Frames[cycle[i%len(cycle)]]
	}
	return frames, plays, nil
}

// ErrTooLong is the error for an animation that a format must spell out at too great a length.
func ErrTooLong(a *atlas.Animation) error {
	return fmt.Errorf("animation %q would take over %d frames to spell out; shorten it or let it loop", a.Name, limit.Frames)
}
