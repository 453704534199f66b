package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/atlas/store"
)

func TestOnOneThreadDecodingWaitsForUpdate(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := newGame(t)
	hold := g.start(g.Acquire(t.Context(), "font"))
	must(t, g.Update(0))
	// On a thread of its own, this is long enough to decode it all.
	for range 1000 {
		_, _ = os.Stat(filepath.Join(g.dir, "manifest.json"))
		runtime.Gosched()
	}
	want(t, hold.Progress(), 0)
	eventually(t, func() bool {
		must(t, g.Update(0))
		done, _ := hold.Done()
		return done
	})
	want(t, g.red("font"), 10)

	// Neither finishing, cancelling nor closing waits for a turn that never comes.
	g.load(g.Acquire(t.Context(), "cave"))
	ctx, cancel := context.WithCancel(t.Context())
	cancelled := g.start(g.Acquire(ctx, "forest"))
	g.start(g.Acquire(t.Context(), "menu"))
	must(t, g.Update(0))
	cancel()
	wantError(t, g.Finish(cancelled), context.Canceled)
	g.Close()
	wantError(t, g.Update(0), store.ErrClosed)
}

func TestALoadThatPausesIsTheSameAndStopsAtAnyPause(t *testing.T) {
	images := []pack.Image{{Name: "noise", Image: figures.Noise(rand.New(rand.NewPCG(1, 1)), 300, 300)}}
	for i := range 40 {
		images = append(images, pack.Image{Name: fmt.Sprint("run_", i), Image: image.NewNRGBA(image.Rect(0, 0, 1+i, 1))})
	}
	for _, texture := range []atlas.Texture{atlas.PNG, atlas.PNG8, atlas.BC7} {
		options := pack.DefaultOptions()
		options.Textures, options.Effort = []atlas.Texture{texture}, pack.Fast
		files, err := pack.Files(t.Context(), images, pack.Sequences([]string{"run_1", "run_2"}), options, pack.Naming{Name: "game"})
		must(t, err)
		fsys := fstest.MapFS{}
		for _, file := range files {
			fsys[file.Name] = &fstest.MapFile{Data: file.Data}
		}
		load := func(stopAt int) (*atlas.Atlas, int, error) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			pauses := 0
			a, err := atlas.Loader{Pause: func() error {
				if pauses++; pauses >= stopAt {
					return context.Canceled
				}
				return nil
			}}.Load(fsys, "game.atlas.json")
			return a, pauses, err
		}
		plain, err := atlas.Load(fsys, "game.atlas.json")
		must(t, err)
		paused, pauses, err := load(1 << 30)
		must(t, err)
		if !reflect.DeepEqual(paused.Pages, plain.Pages) || !reflect.DeepEqual(paused.Sprites, plain.Sprites) ||
			!reflect.DeepEqual(paused.Animations, plain.Animations) || pauses < 12 {
			t.Errorf("%s: after %d pauses, it differs or paused too seldom", texture, pauses)
		}
		for stopAt := 1; stopAt <= pauses; stopAt++ {
			if _, _, err := load(stopAt); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: stopping at pause %d gave %v", texture, stopAt, err)
			}
		}

		// A damaged file is as much an error, and a sidecar as an editor saves it is none.
		for _, file := range fsys {
			whole := file.Data
			for cut := 1; cut < len(whole)-2; cut += 1 + len(whole)/50 {
				file.Data = whole[:cut]
				if _, _, err := load(1 << 30); err == nil {
					t.Errorf("%s: a file cut at %d of %d bytes was loaded", texture, cut, len(whole))
				}
			}
			file.Data = whole
		}
		sidecar := fsys["game.atlas.json"]
		sidecar.Data = append([]byte("\ufeff"), bytes.ReplaceAll(sidecar.Data, []byte("\n"), []byte("\r\n"))...)
		_, _, err = load(1 << 30)
		must(t, err)
	}
}
