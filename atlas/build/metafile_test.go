package build

import (
	"os"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestSavedMarksKeepTheRestOfTheMetaFile(t *testing.T) {
	const rest = "\ufeff# by the door\r\nid = 'a1' # stays\r\n"
	workspace(t, tree{"art/Hero.png": tile(8, 0), "art/hero.png.TOML": rest})
	must(t, SavePivot("art/Hero.png", &atlas.Pivot{X: 0.5, Y: 1}))
	must(t, SaveBorders("art/Hero.png", &atlas.Borders{Left: 1, Top: 2, Right: 3, Bottom: 4}, 1))
	wantEqual(t, read(t, "art")["hero.png.TOML"], rest+"pivot = [0.5, 1.0]\r\nborders = [1, 2, 3, 4]\r\n")
	wantEqual(t, *built(t, artJob(Settings{})).Sprites[0].Pivot, atlas.Pivot{X: 0.5, Y: 1})

	must(t, SavePivot("art/Hero.png", nil))
	must(t, SaveBorders("art/Hero.png", nil, 1))
	wantSameFiles(t, read(t, "art"), tree{"Hero.png": tile(8, 0), "hero.png.TOML": rest})
}

func TestClearingTheLastMarkLeavesNoMetaFile(t *testing.T) {
	workspace(t, tree{"a.png": tile(8, 0)})
	must(t, SavePivot("a.png", &atlas.Pivot{}))
	wantEqual(t, listing(t, "."), "a.png a.png.toml")
	for range 2 {
		must(t, SavePivot("a.png", nil))
		wantEqual(t, listing(t, "."), "a.png")
	}
}

func TestBordersAreSavedInSourcePixels(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(40, 0), "art/a.png.toml": "borders = [5, 7, 9, 11]\n"})
	half := *built(t, artJob(Settings{Scale: []float64{0.5}})).Sprites[0].Borders
	half.Left = 8
	must(t, SaveBorders("art/a.png", &half, 0.5))
	wantEqual(t, read(t, "art")["a.png.toml"], "borders = [16, 7, 9, 11]\n")
}

func TestMarksAreNotSavedWhereTheyWouldBeLost(t *testing.T) {
	files := tree{"a.png": tile(8, 0), "a.png.toml": "pivot = [0.5", "bare": tile(8, 0)}
	workspace(t, files)
	wantError(t, SavePivot("a.png", &atlas.Pivot{}), "a.png.toml")
	wantError(t, SavePivot("bare", &atlas.Pivot{}), "bare", "extension")
	wantSameFiles(t, read(t, "."), files)
}

func TestMarksAreSavedThroughALink(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0), "common.toml": "fps = 5\n"})
	symlink(t, "../common.toml", "art/a.png.toml")
	must(t, SavePivot("art/a.png", &atlas.Pivot{X: 1, Y: 1}))
	common, err := os.ReadFile("common.toml")
	must(t, err)
	wantEqual(t, string(common), "fps = 5\npivot = [1.0, 1.0]\n")
}
