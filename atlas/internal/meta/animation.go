package meta

import (
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// An Animation spells out what numbered file names cannot say.
type Animation struct {
	Name string `toml:"name"`
	// Frames are whole sprite names.
	Frames []string `toml:"frames"`
	// Milliseconds holds a time for each frame, one for them all, or none.
	Milliseconds []float64       `toml:"ms"`
	Direction    atlas.Direction `toml:"direction"`
	Repeat       int             `toml:"repeat"`
}

func (a Animation) check() error {
	longest := float64(limit.FrameDuration.Milliseconds())
	switch {
	case a.Name == "" || len(a.Frames) == 0:
		return fmt.Errorf(`animation %q needs a "name" and "frames"`, a.Name)
	case len(a.Milliseconds) > 1 && len(a.Milliseconds) != len(a.Frames):
		return fmt.Errorf(`animation %q has %d frames and %d times in "ms"; give one for each, or one for all`,
			a.Name, len(a.Frames), len(a.Milliseconds))
	case slices.ContainsFunc(a.Milliseconds, func(ms float64) bool { return !(ms >= 0.001 && ms <= longest) }):
		return fmt.Errorf(`animation %q: each time in "ms" must be from 0.001 to %.0f`, a.Name, longest)
	case a.Repeat < 0 || a.Repeat > limit.Repeat:
		return fmt.Errorf(`animation %q: "repeat" must be from 0 to %d`, a.Name, limit.Repeat)
	}
	return nil
}

// Model returns a in the atlas's form. Frames without a time get the one given.
// Their accents are composed, as those in the names of sprites are.
func (a Animation) Model(duration time.Duration) atlas.Animation {
	model := atlas.Animation{Name: a.Name, Direction: a.Direction, Repeat: a.Repeat}
	for i, sprite := range a.Frames {
		if i < len(a.Milliseconds) {
			duration = time.Duration(math.Round(a.Milliseconds[i] * float64(time.Millisecond)))
		}
		model.Frames = append(model.Frames, atlas.Frame{Sprite: norm.NFC.String(sprite), Duration: duration})
	}
	return model
}

// AnimationOf is the reverse of [Animation.Model].
func AnimationOf(model atlas.Animation) Animation {
	a := Animation{Name: model.Name, Direction: model.Direction, Repeat: model.Repeat}
	for _, frame := range model.Frames {
		a.Frames = append(a.Frames, frame.Sprite)
		a.Milliseconds = append(a.Milliseconds, float64(frame.Duration)/float64(time.Millisecond))
	}
	if slices.Min(a.Milliseconds) == slices.Max(a.Milliseconds) {
		a.Milliseconds = a.Milliseconds[:1]
	}
	return a
}
