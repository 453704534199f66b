package importer

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A Play is the settings of an image that bear on its animation. A nil field is not set.
type Play struct {
	// Duration is the time of a frame, or 0.
	Duration  time.Duration
	Animate   *bool
	Repeat    *int
	Direction *atlas.Direction
}

func playOf(s settings.SpriteSettings) Play {
	play := Play{Animate: s.Animate, Repeat: s.Repeat, Direction: s.Direction}
	if s.FPS != nil {
		play.Duration = time.Duration(float64(time.Second) / *s.FPS).Round(time.Microsecond)
	}
	return play
}

func (im *Import) animates() bool { return *cmp.Or(im.Own.Animate, im.General.Animate) }

// play sets how an animation plays, where what its image holds ranks between
// the general settings and the meta file. Looping forwards counts as unsaid.
func (im *Import) play(a atlas.Animation) atlas.Animation {
	a.Repeat = *cmp.Or(im.Own.Repeat, new(cmp.Or(a.Repeat, *im.General.Repeat)))
	a.Direction = *cmp.Or(im.Own.Direction, new(cmp.Or(a.Direction, *im.General.Direction)))
	return a
}

// addAnimations adds NAME/TAG for each of an image's tags, or else NAME for several frames.
func (im *Import) addAnimations(name string, art source.Art, frames []atlas.Frame) {
	if !im.animates() {
		return
	}
	for _, tag := range art.Tags {
		im.Animations = append(im.Animations, im.play(atlas.Animation{
			Name: name + "/" + tag.Name, Frames: frames[tag.From : tag.To+1], Direction: tag.Direction, Repeat: tag.Repeat,
		}))
	}
	if len(art.Tags) == 0 && len(frames) > 1 {
		im.Animations = append(im.Animations, im.play(atlas.Animation{Name: name, Frames: frames, Repeat: art.Repeat}))
	}
}

// addSequences makes animations of numbered stills, which are given by the
// stems of their names. The first frame's settings are those of the whole, and
// a later frame's meta file sets its own time.
func (s *Set) addSequences(stills map[string]*Import) {
	taken := map[string]bool{}
	for _, animation := range s.Animations {
		taken[animation.Name] = true
	}
	for _, sequence := range pack.Sequences(slices.Collect(maps.Keys(stills))) {
		first := stills[sequence.Frames[0].Sprite]
		if first.Own.Animate != nil && !*first.Own.Animate {
			continue
		}
		sequence.Frames = slices.DeleteFunc(sequence.Frames, func(f atlas.Frame) bool {
			im := stills[f.Sprite]
			return !*cmp.Or(im.Own.Animate, first.Own.Animate, im.General.Animate)
		})
		if len(sequence.Frames) < 2 {
			continue
		}
		first = stills[sequence.Frames[0].Sprite]
		for i, frame := range sequence.Frames {
			im := stills[frame.Sprite]
			sequence.Frames[i] = atlas.Frame{Sprite: im.Pieces[0][0].Sprite.Name, Duration: cmp.Or(im.Own.Duration, first.Own.Duration, im.General.Duration)}
		}
		for taken[sequence.Name] {
			sequence.Name += "_"
		}
		taken[sequence.Name] = true
		s.Animations = append(s.Animations, first.play(sequence))
	}
}
