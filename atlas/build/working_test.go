package build

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
)

// stripe is one pixel wide at scale 4, which no resizing of its pixels would give.
const stripe = `<svg viewBox="0 0 2 2"><path d="M.25 0h.25v2H.25z" fill="red"/></svg>`

func TestAnSVGIsDrawnAfreshAtEachScale(t *testing.T) {
	workspace(t, tree{"art/stripe.svg": stripe})
	a := built(t, artJob(Settings{Scale: []float64{4}}))
	wantEqual(t, a.Sprites[0].Kept(), image.Rect(1, 0, 2, 8))
	m, err := a.Extract(&a.Sprites[0])
	must(t, err)
	wantEqual(t, m.NRGBAAt(1, 7), color.NRGBA{255, 0, 0, 255})

	write(t, tree{"art/label.svg": `<svg width="9" height="9"><text>A</text></svg>`})
	_, err = Run(t.Context(), artJob(Settings{}))
	wantError(t, err, "label.svg", "convert the text to paths")
}

// layered returns a file of 3×1 with the layers body and hat, the slices left and right, and two frames tagged walk.
func layered(t *testing.T) string {
	data, err := os.ReadFile("testdata/layered.aseprite")
	must(t, err)
	return string(data)
}

func TestAnExportWinsOverItsWorkingFile(t *testing.T) {
	workspace(t, tree{
		"art/hero.png": tile(4, 1), "art/Hero.psd": "never read", "art/hero.svg": stripe, "art/icon.svg": stripe,
		"art/run.png": tile(4, 2), "art/run.aseprite": layered(t),
	})
	result := mustRun(t, artJob(Settings{}))
	wantEqual(t, strings.Contains(notesOf(result), "passed over 2 working files"), true)
	a := built(t, artJob(Settings{}))
	wantEqual(t, spriteNames(a), "hero|icon|run|run/0|run/1")
	wantEqual(t, a.Sprites[0].Size, image.Pt(4, 4))
}

func TestLayersAndSlicesAreSprites(t *testing.T) {
	file := layered(t)
	workspace(t, tree{"art/a.aseprite": file, "art/a_n.aseprite": file, "art/a.aseprite.toml": "id = 'x'\nlayers = true"})
	job := artJob(Settings{Companion: []string{"_n"}})
	a := built(t, job)
	wantEqual(t, spriteNames(a), "a/body/0|a/body/1|a/hat/0|a/hat/1")
	wantEqual(t, a.Animations[1].Name+" "+a.Sprites[2].ID, "a/hat/walk x/hat/0")

	write(t, tree{"art/a.aseprite.toml": "layers = true\nslices = true"})
	a = built(t, job)
	s, err := a.Sprite("a/hat/right/0")
	must(t, err)
	m, err := a.ExtractCompanion(s, 0)
	must(t, err)
	wantEqual(t, [2]color.NRGBA{m.NRGBAAt(0, 0), m.NRGBAAt(1, 0)}, [2]color.NRGBA{{0, 255, 0, 255}, {0, 0, 255, 255}})
}
