package build

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestKeepLayoutLeavesUntouchedPages(t *testing.T) {
	for _, format := range []string{"native", "phaser", "pixi", "libgdx", "spine", "starling", "cocos"} {
		t.Run(format, func(t *testing.T) {
			workspace(t, threeTiles(0))
			job := artJob(pagePerTile)
			job.Format, job.KeepLayout = []string{format}, new(true)
			mustRun(t, job)
			write(t, tree{"art/0first.png": tile(17, 9)})
			for _, path := range mustRun(t, job).Written {
				if isPNG(path) && filepath.Base(path) != "game-3.png" {
					t.Errorf("%s was written", path)
				}
			}
		})
	}
}

func TestKeepLayoutSaysWhenAFreshPackWouldSave(t *testing.T) {
	workspace(t, tree{"art/big.png": tile(64, 1), "art/small.png": tile(8, 2)})
	job := artJob(Settings{KeepLayout: new(true)})
	wantEqual(t, len(mustRun(t, job).Notes), 0)
	must(t, os.Remove("art/big.png"))
	if notes := mustRun(t, job).Notes; len(notes) != 1 || !strings.Contains(notes[0].String(), "a fresh pack of game would take 98% less") {
		t.Errorf("notes are %q", notes)
	}
}

func cornerOf(t *testing.T, a *atlas.Atlas, name string) image.Point {
	t.Helper()
	s, err := a.Sprite(name)
	must(t, err)
	return s.Rect.Min
}

func TestKeepLayoutTakesOverAnotherToolsAtlas(t *testing.T) {
	for _, formats := range [][]string{{"native"}, {"native", "pixi"}} {
		workspace(t, tree{
			"art/a.png": tile(8, 1), "art/b.png": tile(8, 2), "out/game.png": tile(64, 3),
			"out/game.json": `{"frames": {"a.png": {"frame": {"x": 40, "y": 3, "w": 8, "h": 8}}, "b.png": {"frame": {"x": 5, "y": 30, "w": 8, "h": 8}}},
				"meta": {"image": "game.png", "size": {"w": 64, "h": 64}}}`,
		})
		job := artJob(Settings{Format: formats, KeepLayout: new(true)})
		job.Output = "out/game.json"
		a := built(t, job)
		wantEqual(t, cornerOf(t, a, "a"), image.Pt(40, 3))
		wantEqual(t, cornerOf(t, a, "b"), image.Pt(5, 30))
	}
}

func TestKeepLayoutFollowsIDs(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 1), "art/a.png.toml": `id = "1"`, "art/b.png": tile(8, 2), "art/b.png.toml": `id = "2"`})
	job := artJob(Settings{KeepLayout: new(true)})
	before := built(t, job)
	write(t, tree{"art/a.png.toml": `id = "2"`, "art/b.png.toml": `id = "1"`})
	after := built(t, job)
	wantEqual(t, cornerOf(t, after, "a"), cornerOf(t, before, "b"))
	wantEqual(t, cornerOf(t, after, "b"), cornerOf(t, before, "a"))
}
