package build

import (
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

func TestDebugImageOutlinesEachSprite(t *testing.T) {
	glass := pngOf(testart.Solid(6, 6, color.NRGBA{255, 255, 255, 51}))
	for _, premultiply := range []bool{false, true} {
		workspace(t, tree{"art/a.png": tile(8, 200), "art/twin.png": tile(8, 200), "art/glass.png": glass})
		a := built(t, artJob(Settings{DebugImage: new(true), Premultiply: &premultiply}))
		m, err := png.Decode(strings.NewReader(read(t, "out")["game.debug.png"]))
		must(t, err)
		wantEqual(t, m.Bounds().Size(), a.Pages[0].Size.Mul(4))
		at := func(sprite int, inset int) color.Color {
			p := a.Sprites[sprite].Rect.Min.Mul(4).Add(image.Pt(inset, inset))
			return color.RGBAModel.Convert(m.At(p.X, p.Y))
		}
		wantEqual(t, at(0, 0), color.Color(color.RGBA{255, 182, 72, 255}))
		wantEqual(t, at(0, 1), color.Color(color.RGBA{200, 0, 77, 255}))
		wantEqual(t, at(1, 0), color.Color(color.RGBA{92, 200, 255, 255}))
		// A fifth of white over either square of the checkerboard.
		if red := at(1, 1).(color.RGBA).R; red != 85 && red != 92 {
			t.Errorf("glass has red %d", red)
		}
	}
}

func TestDebugImagesComeAndGoWithThePages(t *testing.T) {
	for pages, embed := range map[string]bool{"game-1.png game.atlas.json game.png": false, "game.atlas.png": true} {
		workspace(t, tree{"art/a.png": tile(30, 0), "art/b.png": tile(30, 1)})
		plain := artJob(Settings{MaxSize: &Size{X: 32, Y: 32}, Embed: &embed})
		debug := plain
		debug.DebugImage = new(true)
		mustRun(t, plain)
		atlasAlone := read(t, "out")
		wantEqual(t, listing(t, "out"), pages)
		wantEqual(t, strings.Join(mustRun(t, debug).Written, " "), strings.Join([]string{
			filepath.Join("out", "game.debug.png"), filepath.Join("out", "game-1.debug.png"),
		}, " "))
		wantEqual(t, mustRun(t, debug).UpToDate(), true)
		mustRun(t, plain)
		wantSameFiles(t, read(t, "out"), atlasAlone)
	}
}

func TestDebugImageIsNeitherReadBackNorWrittenOverArt(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0), "art/mine.debug.png": tile(8, 1)})
	job := Job{Inputs: []string{"art"}, Output: "art/game", Settings: Settings{DebugImage: new(true)}}
	mustRun(t, job)
	wantEqual(t, mustRun(t, job).Atlases[0].Sprites, 2)
	job.Output = "art/mine"
	_, err := Run(t.Context(), job)
	wantError(t, err, "art/mine.debug.png", "overwritten")
}
