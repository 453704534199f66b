package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

// pagePerTile puts each tile of 16 on a page of its own.
var pagePerTile = Settings{MaxSize: &Size{X: 20, Y: 20}}

func threeTiles(n int) tree {
	return tree{"art/a.png": tile(16, n), "art/b.png": tile(16, n+1), "art/c.png": tile(16, n+2)}
}

func TestOnlyThisAtlassLeftoversAreRemoved(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(pagePerTile)
	job.Scale, job.Format = []float64{1, 0.5}, []string{"native", "pixi"}
	mustRun(t, job)
	for _, other := range []string{"out/game-7", "out/game@2x"} {
		mustRun(t, Job{Inputs: []string{"art/a.png"}, Output: other})
	}
	write(t, tree{"out/game-8.png": tile(2, 1), "out/game-9.png": read(t, "out")["game-1.png"]})
	must(t, os.Remove("art/b.png"))
	must(t, os.Remove("art/c.png"))
	job.Scale = nil
	mustRun(t, job)
	wantEqual(t, listing(t, "out"),
		"game-7.atlas.json game-7.png game-8.png game-9.png game.atlas.json game.json game.png game@2x.atlas.json game@2x.png")
}

func TestOutputInsideTheInputIsNotReadBack(t *testing.T) {
	for _, embed := range []bool{false, true} {
		workspace(t, threeTiles(0))
		job := Job{Inputs: []string{"art"}, Output: "art/game", Settings: pagePerTile}
		job.Embed, job.NoCache = &embed, new(true)
		mustRun(t, job)
		if again := mustRun(t, job); !again.UpToDate() || again.Atlases[0].Sprites != 3 {
			t.Errorf("embed %v: the second run gave %+v", embed, again)
		}
	}
}

func TestOptimisedPagesAreStillOurs(t *testing.T) {
	workspace(t, threeTiles(0))
	job := Job{Inputs: []string{"art"}, Output: "art/out/game", Settings: pagePerTile}
	mustRun(t, job)
	a, err := atlas.Load(os.DirFS("art/out"), "game.atlas.json")
	must(t, err)
	for _, page := range a.Pages {
		write(t, tree{"art/out/" + page.File: pngOf(page.Image)})
	}
	_, err = atlas.Load(os.DirFS("art/out"), "game.atlas.json")
	must(t, err)
	must(t, os.Remove("art/c.png"))
	wantEqual(t, mustRun(t, job).Atlases[0].Sprites, 2)
	wantEqual(t, listing(t, "art/out"), "game-1.png game.atlas.json game.png")
}

func TestCancelAtEachStepLeavesTheOldAtlas(t *testing.T) {
	workspace(t, threeTiles(0))
	mustRun(t, artJob(pagePerTile))
	before := read(t, "out")
	write(t, threeTiles(10))
	for steps := range 6 {
		ctx, cancel := context.WithCancel(t.Context())
		job := artJob(pagePerTile)
		job.Progress = func(string, int, int) {
			if steps--; steps < 0 {
				cancel()
			}
		}
		if _, err := Run(ctx, job); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		cancel()
		wantSameFiles(t, read(t, "out"), before)
	}
}

func TestAKillBetweenRenamesIsDetectedAndRepaired(t *testing.T) {
	workspace(t, threeTiles(0))
	mustRun(t, artJob(pagePerTile))
	old := read(t, "out")
	write(t, threeTiles(10))
	mustRun(t, artJob(pagePerTile))
	fresh := read(t, "out")
	write(t, tree{"out/game-2.png": old["game-2.png"], "out/game.atlas.json": old["game.atlas.json"], "out/.atlaspack-X.tmp": "half"})
	if _, err := atlas.Load(os.DirFS("out"), "game.atlas.json"); !errors.Is(err, atlas.ErrMismatch) {
		t.Fatalf("got %v", err)
	}
	mustRun(t, artJob(pagePerTile))
	wantSameFiles(t, read(t, "out"), fresh)
}

func TestBuildsAtOnceLeaveOneWholeAtlas(t *testing.T) {
	workspace(t, nil)
	for i := range 4 {
		for j := range i + 1 {
			write(t, tree{fmt.Sprintf("art%d/%c.png", i, 'a'+j): tile(16, 10*i+j)})
		}
	}
	for range 10 {
		var builds sync.WaitGroup
		for i := range 4 {
			builds.Go(func() {
				if _, err := Run(t.Context(), Job{Inputs: []string{fmt.Sprint("art", i)}, Output: "out/game", Settings: pagePerTile}); err != nil {
					t.Error(err)
				}
			})
		}
		builds.Wait()
		a, err := atlas.Load(os.DirFS("out"), "game.atlas.json")
		must(t, err)
		wantEqual(t, len(read(t, "out")), len(a.Pages)+1)
	}
}

func TestDryRunWritesNothing(t *testing.T) {
	workspace(t, threeTiles(0))
	check := artJob(pagePerTile)
	check.Mode = DryRun
	if _, err := os.Stat("out"); mustRun(t, check).UpToDate() || err == nil {
		t.Error("a missing output passed, or was made")
	}
	mustRun(t, artJob(pagePerTile))
	wantEqual(t, mustRun(t, check).UpToDate(), true)
	write(t, tree{"out/game.atlas.json": strings.Replace(read(t, "out")["game.atlas.json"], `"a"`, `"z"`, 1)})
	before := read(t, "out")
	wantEqual(t, strings.Join(mustRun(t, check).Written, " "), filepath.FromSlash("out/game.atlas.json"))
	wantSameFiles(t, read(t, "out"), before)
}

func TestTheFolderOfARemovedSpriteGoesWithIt(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(2, 1), "art/deep/down/b.png": tile(2, 2)})
	job := artJob(Settings{Format: []string{"godot"}})
	mustRun(t, job)
	must(t, os.RemoveAll("art/deep"))
	mustRun(t, job)
	if entries, _ := os.ReadDir("out/game.sprites"); len(entries) != 1 {
		t.Errorf("left %v", entries)
	}
}

func TestANameTooLongForOneFileWritesNone(t *testing.T) {
	workspace(t, threeTiles(0))
	_, err := Run(t.Context(), Job{Inputs: []string{"art"}, Output: "out/" + strings.Repeat("n", 250)})
	wantError(t, err, "cannot write")
	wantEqual(t, listing(t, "out"), "")
}
