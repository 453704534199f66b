package build

import (
	"image"
	"image/draw"
	"path/filepath"
	"strings"
	"testing"
)

func TestLikelyMistakesGetANote(t *testing.T) {
	noisy := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	noisy.Pix[3], noisy.Pix[len(noisy.Pix)-1] = 2, 1
	draw.Draw(noisy, image.Rect(10, 10, 30, 30), image.White, image.Point{}, draw.Src)
	for want, files := range map[string]tree{
		"":                                      {"art/a.png": tile(8, 1), "art/a.png.toml": "pivot = [0.5, 1.25]"},
		"for the pixel 4,8 write 0.5,1":         {"art/a.png": tile(8, 1), "art/a.png.toml": "pivot = [4, 8]"},
		"only some frames of the animation run": {"art/run_1.png": tile(8, 1), "art/run_2.png": tile(8, 2), "art/run_1.png.toml": "pivot = [0, 1]"},
		"trim-threshold = 2 would drop them and save 75%": {"art/a.png": pngOf(noisy)},
		"out/game is a folder":                            {"art/a.png": tile(8, 1), "out/game/x": ""},
	} {
		workspace(t, files)
		if got := notesOf(mustRun(t, artJob(Settings{}))); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got the notes %q, want %q", got, want)
		}
	}
}

func TestWildcardsInInputsNeedNoShell(t *testing.T) {
	workspace(t, tree{"art[1]/x/a.png": tile(2, 1), "art[1]/y/B.PNG": tile(2, 2), "art[1]/y/c.bmp": tile(2, 3), "art[1]/y/.d.png": "hidden"})
	wantEqual(t, spriteNames(built(t, Job{Inputs: []string{filepath.FromSlash("art[1]/*/*.png")}, Output: "out/game"})), "B|a")
	_, err := Run(t.Context(), Job{Inputs: []string{"art[1]/*.gif"}})
	wantError(t, err, "*.gif", "check the path")
}
