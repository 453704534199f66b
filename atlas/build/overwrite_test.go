package build

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/interop"
)

func TestOtherPicturesAreNeverOverwritten(t *testing.T) {
	files := threeTiles(0)
	files["art.png"], files["out/game-1.png"] = tile(3, 1), tile(3, 2)
	workspace(t, files)
	for output, want := range map[string]string{
		"art/a":    "art/a.png is one of the sources",
		"":         "art.png is not part of this atlas",
		"out/game": "out/game-1.png is not part of this atlas",
	} {
		_, err := Run(t.Context(), Job{Inputs: []string{"art"}, Output: output, Settings: pagePerTile})
		wantError(t, err, want)
		wantSameFiles(t, read(t, "."), files)
	}
}

func TestTheUsersOwnFilesAreNeverOverwritten(t *testing.T) {
	for format, theirs := range map[string]tree{
		"pixi":       {"game.json": `{"scripts": {"art": "atlaspack art"}, "image": "game.png"}`},
		"json-array": {"game.json": `{"frames": []}`},
		"css":        {"game.css": "body { background: url(game.png) }"},
		"starling":   {"game.xml": "<levels/>"},
		"cocos":      {"game.plist": "<plist><dict></dict></plist>"},
		"libgdx":     {"game.atlas": "notes"},
		"godot":      {"game.tres": `[gd_resource type="Theme"]`},
		"t.lua.tmpl": {"game.lua": "function love.draw() end"},
		"unity":      {"game-1.png": tile(3, 1), "game-1.png.meta": "guid: " + strings.Repeat("a", 32) + "\nTextureImporter:\n  spriteMode: 1\n"},
	} {
		files := threeTiles(0)
		files["t.lua.tmpl"] = "return {{len .Sprites}}"
		maps.Copy(files, theirs)
		workspace(t, files)
		job := Job{Inputs: []string{"art"}, Output: "game", Settings: pagePerTile}
		job.Format = []string{format}
		_, err := Run(t.Context(), job)
		wantError(t, err, slices.Min(slices.Collect(maps.Keys(theirs)))+" is not part of this atlas")
		wantSameFiles(t, read(t, "."), files)
	}
}

func TestEveryFormatReplacesItsOwnFilesEvenAfterAMerge(t *testing.T) {
	formats := []string{"t.lua.tmpl"}
	for _, format := range interop.Formats() {
		formats = append(formats, format.Name)
	}
	for _, format := range formats {
		workspace(t, threeTiles(0))
		write(t, tree{"t.lua.tmpl": "return {{len .Sprites}}"})
		job := artJob(Settings{Format: []string{format}})
		mustRun(t, job)
		for name, content := range read(t, "out") {
			if !isPNG(name) && format != "unity" {
				write(t, tree{"out/" + name: "<<<<<<< HEAD\r\n" + strings.ReplaceAll(content, "\n", "\r\n")})
			}
		}
		write(t, tree{"art/d.png": tile(5, 9)})
		if _, err := Run(t.Context(), job); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestMetadataLeftInAnotherFormatGetsANoteOnce(t *testing.T) {
	workspace(t, threeTiles(0))
	mustRun(t, artJob(Settings{Format: []string{"pixi"}}))
	write(t, tree{"art/d.png": tile(5, 9), "out/game.css": "body {}"})
	notes := mustRun(t, artJob(Settings{})).Notes
	if len(notes) != 1 || !strings.Contains(notes[0].String(), "game.json describes the pages as they were") {
		t.Errorf("got the notes %q", notes)
	}
	wantEqual(t, len(mustRun(t, artJob(Settings{})).Notes), 0)
}
