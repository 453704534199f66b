package build

import (
	"bytes"
	"image/color"
	"image/jpeg"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

func TestOtherPicturesAreNeverOverwritten(t *testing.T) {
	files := threeTiles(0)
	files["art.png"], files["out/game-1.png"] = tile(3, 1), tile(3, 2)
	workspace(t, files)
	for output, want := range map[string]string{
		"art/a":    "art/a.png: it is one of the sources",
		"":         "art.png: it is not part of this atlas",
		"out/game": "out/game-1.png: it is not part of this atlas",
	} {
		_, err := Run(t.Context(), Job{Inputs: []string{"art"}, Output: output, Settings: pagePerTile})
		wantError(t, err, want)
		wantSameFiles(t, read(t, "."), files)
	}
}

func TestTheUsersOwnFilesAreNeverOverwritten(t *testing.T) {
	for format, theirs := range map[string]tree{
		"pixi":       {"game.json": `{"scripts": {"art": "atlaspack art"}, "image": "game.png"}`},
		"json-hash":  {"game.json": `{"frames": {"x": {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}}}, "meta": {"image": "game.png"}}`, "game.png": tile(3, 1)},
		"native":     {"game.png": tile(3, 1)},
		"json-array": {"game.json": `{"frames": []}`},
		"css":        {"game.css": "body { background: url(game.png) }"},
		"starling":   {"game.xml": "<levels/>"},
		"cocos":      {"game.plist": "<plist><dict></dict></plist>"},
		"libgdx":     {"game.atlas": "notes"},
		"godot":      {"game.tres": `[gd_resource type="Theme"]`},
		"t.lua.tmpl": {"game.lua": `sheet = love.graphics.newImage("game.png")`},
		"unity":      {"game-1.png": tile(3, 1), "game-1.png.meta": "guid: " + strings.Repeat("a", 32) + "\nTextureImporter:\n  spriteMode: 1\n"},
	} {
		files := threeTiles(0)
		files["t.lua.tmpl"] = "return {{len .Sprites}}"
		maps.Copy(files, theirs)
		workspace(t, files)
		job := Job{Inputs: []string{"art"}, Output: "game", Settings: pagePerTile}
		job.Format = []string{format}
		_, err := Run(t.Context(), job)
		wantError(t, err, slices.Min(slices.Collect(maps.Keys(theirs)))+": it is not part of this atlas")
		wantSameFiles(t, read(t, "."), files)
	}
}

// inEveryFormat runs a test on a job of three pages, in each format and a template.
func inEveryFormat(t *testing.T, test func(t *testing.T, format interop.Format, job Job)) {
	for _, format := range append(interop.Formats(), interop.Format{Name: "t.lua.tmpl"}) {
		t.Run(format.Name, func(t *testing.T) {
			workspace(t, threeTiles(0))
			write(t, tree{"t.lua.tmpl": "return {\n{{range .Sprites}}{{lua .Name}},\n{{end}}}"})
			job := artJob(pagePerTile)
			job.Format, job.Effort = []string{format.Name}, new("fast")
			if format.Name == "tiled" {
				job.Columns, job.MaxSize = new(2), nil
			}
			mustRun(t, job)
			test(t, format, job)
		})
	}
}

// wantAsCold builds a job, and compares its output with that in an empty folder.
func wantAsCold(t *testing.T, job Job) {
	t.Helper()
	mustRun(t, job)
	warm := listing(t, "out")
	must(t, os.RemoveAll("out"))
	mustRun(t, job)
	wantEqual(t, warm, listing(t, "out"))
}

// rewriteOutput changes the pages, or else the other files.
func rewriteOutput(t *testing.T, pages bool, change func(string) string) {
	for name, content := range read(t, "out") {
		if isPNG(name) == pages {
			write(t, tree{"out/" + name: change(content)})
		}
	}
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// optimised returns the same pixels in other bytes, without private chunks.
func optimised(file string) string {
	m, _ := png.Decode(strings.NewReader(file))
	return pngOf(m)
}

func loseRecord(t *testing.T) { must(t, os.Remove("out/.game.atlaspack")) }

func TestEveryFormatReplacesItsOwnFilesEvenAfterAMerge(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, format interop.Format, job Job) {
		if !interop.Merges(format.Suffix) {
			rewriteOutput(t, false, func(text string) string { return withCRLF("<<<<<<< HEAD\n" + text) })
		}
		write(t, tree{"art/d.png": tile(16, 9)})
		wantAsCold(t, job)
	})
}

func TestOptimisedPagesAndCRLFAreCurrent(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, _ interop.Format, job Job) {
		rewriteOutput(t, true, optimised)
		rewriteOutput(t, false, withCRLF)
		before := read(t, "out")
		wantEqual(t, mustRun(t, job).UpToDate(), true)
		loseRecord(t)
		wantEqual(t, mustRun(t, job).UpToDate(), true)
		wantSameFiles(t, read(t, "out"), before)
		must(t, os.Remove("art/c.png"))
		wantAsCold(t, job)
	})
}

func TestOutputWithNoRecordIsKnownByItsMarks(t *testing.T) {
	for _, optimise := range []bool{false, true} {
		inEveryFormat(t, func(t *testing.T, format interop.Format, job Job) {
			// These name no page, so an optimised one needs a sidecar to.
			if optimise && (format.Name == "go" || format.Name == "t.lua.tmpl") {
				job.Format = append(job.Format, "native")
				mustRun(t, job)
			}
			if optimise {
				rewriteOutput(t, true, optimised)
			}
			loseRecord(t)
			must(t, os.Remove("art/c.png"))
			wantAsCold(t, job)
		})
	}
}

func TestNoMetadataOutlivesWhatItDescribes(t *testing.T) {
	inEveryFormat(t, func(t *testing.T, _ interop.Format, job Job) {
		job.Format = []string{"native"}
		before := read(t, "out")
		wantEqual(t, len(mustRun(t, job).Removed), 0) // two commands may share pages
		wantEqual(t, mustRun(t, job).UpToDate(), true)
		wantEqual(t, len(read(t, "out")) >= len(before), true)
		must(t, os.Rename("art/a.png", "art/aa.png"))
		wantAsCold(t, job)
	})
}

func TestAFormatThatAProjectDropsGoesAtOnce(t *testing.T) {
	workspace(t, threeTiles(0))
	run := func(key string, flag ...string) string {
		write(t, tree{ProjectFile: "source = 'art'\noutput = 'out/game'\n" + key})
		job, err := LoadProject(".")
		must(t, err)
		job.Flags.Format = flag
		mustRun(t, job)
		return listing(t, "out")
	}
	wantEqual(t, run(""), "game.atlas.json game.png")
	wantEqual(t, run("format = 'pixi'"), "game.json game.png")
	// What another command adds is not the project's to drop.
	wantEqual(t, run("format = 'pixi'", "css"), "game.css game.json game.png")
	wantEqual(t, run("format = 'pixi'"), "game.css game.json game.png")
	wantEqual(t, run("format = 'starling'"), "game.css game.png game.xml")
}

func TestTheUsersCopiesAndEditsStay(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(Settings{Format: []string{"godot"}})
	mustRun(t, job)
	edited := read(t, "out")["game.sprites/a.tres"] + "filter_clip = true\n"
	write(t, tree{"out/game.sprites/copy.tres": edited, "out/game.sprites/a.tres": edited})
	must(t, os.Remove("art/a.png"))
	wantEqual(t, strings.Contains(notesOf(mustRun(t, job)), "a.tres: it is out of date"), true)
	wantEqual(t, read(t, "out/game.sprites")["a.tres"]+read(t, "out/game.sprites")["copy.tres"], edited+edited)

	write(t, tree{"art/copy.png": tile(4, 4)})
	_, err := Run(t.Context(), job)
	wantError(t, err, "copy.tres: it is not part of this atlas")
}

func TestWithNoRecordTheUsersCopiesAndCodeStillStay(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(Settings{Format: []string{"godot"}})
	mustRun(t, job)
	loseRecord(t)
	cropped := strings.Replace(read(t, "out")["game.sprites/a.tres"], "16, 16)", "8, 8)", 1)
	write(t, tree{"out/game.sprites/cropped.tres": cropped, "out/game.lua": "return {mine}", "t.lua.tmpl": "return { {{len .Sprites}} }"})
	must(t, os.Remove("art/c.png"))
	_, err := Run(t.Context(), artJob(Settings{Format: []string{"t.lua.tmpl"}}))
	wantError(t, err, "game.lua: it is not part")
	wantEqual(t, strings.Contains(notesOf(mustRun(t, job)), "cropped.tres"), true)
	wantEqual(t, listing(t, "out/game.sprites"), "a.tres b.tres cropped.tres")
}

func TestAFileOfOursThatTheUserReplacedIsTheirs(t *testing.T) {
	for name, theirs := range map[string]string{"game.png": tile(5, 5), "game.lua": "-- mine now"} {
		workspace(t, threeTiles(0))
		write(t, tree{"t.lua.tmpl": "return {{len .Sprites}}"})
		job := artJob(Settings{Format: []string{"t.lua.tmpl"}})
		mustRun(t, job)
		write(t, tree{"out/" + name: theirs})
		_, err := Run(t.Context(), job)
		wantError(t, err, name+": it has been changed", "--force")
		job.Force = true
		wantAsCold(t, job)
	}
}

func TestForceNeverReplacesASource(t *testing.T) {
	files := threeTiles(0)
	files["game.lua"] = "return {{len .Sprites}}"
	workspace(t, files)
	for output, format := range map[string]string{"art/a": "native", "game": "game.lua"} {
		_, err := Run(t.Context(), Job{Inputs: []string{"art"}, Output: output, Force: true, Settings: Settings{Format: []string{format}}})
		wantError(t, err, "one of the sources")
		wantSameFiles(t, read(t, "."), files)
	}
}

func TestConvertedCopiesOfAPageAreNotArt(t *testing.T) {
	workspace(t, threeTiles(0))
	job := Job{Inputs: []string{"."}, Output: "out/game"}
	a := built(t, job)
	var converted bytes.Buffer
	must(t, jpeg.Encode(&converted, a.Pages[0].Image, nil))
	size := a.Pages[0].Size
	write(t, tree{
		"out/game.jpg": converted.String(), "out/game-fs8.png": pngOf(a.Pages[0].Image),
		"out/game_over.png": pngOf(testart.Solid(size.X, size.Y, color.NRGBA{255, 255, 0, 255})),
	})
	for range 2 { // the second time, the page has changed
		wantEqual(t, spriteNames(built(t, job)), "art/a|art/b|art/c|out/game_over")
	}
}

func TestArtThatEqualsItsPageStaysArt(t *testing.T) {
	workspace(t, tree{"out/game_1.png": tile(8, 1)})
	for range 2 {
		wantEqual(t, spriteNames(built(t, Job{Inputs: []string{"out"}, Output: "out/game", Settings: Settings{Padding: new(0)}})), "game_1")
	}
}

func TestWhatAnExporterReadsIsAnInput(t *testing.T) {
	workspace(t, threeTiles(0))
	settle()
	job := artJob(Settings{Format: []string{"native", "go"}})
	for _, name := range []string{"main", "assets"} {
		mustRun(t, job)
		write(t, tree{"out/doc.go": "package " + name})
		mustRun(t, job)
		wantEqual(t, strings.Contains(read(t, "out")["game_atlas.go"], "package "+name), true)
	}
}

func TestAKilledBuildsFilesAreClearedFromEveryFolder(t *testing.T) {
	workspace(t, tree{"art/deep/a.png": tile(2, 1)})
	settle()
	job := artJob(Settings{Format: []string{"godot"}})
	mustRun(t, job)
	clean := read(t, "out")
	write(t, tree{"out/game.sprites/deep/.atlaspack-X.tmp": "half", "out/.atlaspack-Y.tmp": "half"})
	mustRun(t, job)
	wantSameFiles(t, read(t, "out"), clean)
}

func TestBundlesSurviveACloneWithCRLF(t *testing.T) {
	workspace(t, gameArt())
	job := bundleJob(t, twoScenes)
	mustRun(t, job)
	rewriteOutput(t, false, withCRLF)
	wantEqual(t, mustRun(t, job).UpToDate(), true)
	bundlesIn(t, "out")
	must(t, os.Remove("out/.atlaspack"))
	write(t, tree{"art/tree.png": tile(9, 99)})
	wantAsCold(t, job)
}

func TestAChangeOfLetterCaseReachesTheDisk(t *testing.T) {
	workspace(t, tree{"art/UI/Hero.png": tile(2, 1)})
	job := artJob(Settings{Format: []string{"godot"}})
	mustRun(t, job)
	must(t, os.RemoveAll("art"))
	write(t, tree{"art/ui/hero.png": tile(2, 1)})
	mustRun(t, job)
	wantEqual(t, listing(t, "out/game.sprites"), "ui/hero.tres")
	wantEqual(t, mustRun(t, job).UpToDate(), true)
}
