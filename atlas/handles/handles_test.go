package handles_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
)

// Packages batch and ebitenatlas test timing and reloads through their pixels.

type sprite struct {
	shows string
	err   error
}

var errFull = errors.New("full")

func newSet(full *bool) *handles.Set[sprite] {
	a := &atlas.Atlas{
		Sprites:    []atlas.Sprite{{Name: "hero"}},
		Animations: []atlas.Animation{{Name: "idle", Frames: []atlas.Frame{{Sprite: "hero", Duration: time.Second}}}},
	}
	return handles.New("game", a, handles.Renderer[sprite]{
		Show: func(s *sprite, source *atlas.Sprite) error {
			if *full {
				return errFull
			}
			*s = sprite{shows: source.Name}
			return nil
		},
		Lose: func(s *sprite, _ string, why error) { *s = sprite{err: why} },
	})
}

func TestALookupOfTheWrongKindSaysSo(t *testing.T) {
	set := newSet(new(false))
	_, asSprite := set.Sprite("idle")
	_, asAnimation := set.Animation("hero")
	for want, err := range map[string]error{"with Animation": asSprite, "with Sprite": asAnimation} {
		if !errors.Is(err, atlas.ErrNotFound) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want one that says %q", err, want)
		}
	}
}

func TestAHandleThatCouldNotBeShownIsStillFollowed(t *testing.T) {
	full := false
	set := newSet(&full)
	first, _ := set.Sprite("hero")
	idle, _ := set.Animation("idle")

	full = true
	set.Replace(newSet(&full))
	if _, err := set.Sprite("hero"); !errors.Is(err, errFull) || !errors.Is(first.err, errFull) || !errors.Is(idle.At(0).err, errFull) {
		t.Fatalf("got the errors %v, %v and %v", err, first.err, idle.At(0).err)
	}

	full = false
	second, _ := set.Sprite("hero")
	if all := slices.Collect(set.Sprites()); second.shows != "hero" || !slices.Equal(all, []*sprite{first, second}) {
		t.Errorf("a lookup gave %v, and the set holds %v", second, all)
	}
	set.Replace(newSet(&full))
	if first.shows != "hero" || idle.At(0).shows != "hero" {
		t.Errorf("after the next reload they are %v and %v", first, idle.At(0))
	}
}
