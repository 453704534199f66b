// Package testbundles builds small bundle projects for tests.
package testbundles

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

// Side is the width and height of every sprite.
const Side = 8

// Art maps each sprite's name to the red of its one opaque colour.
type Art map[string]uint8

// Game is the project that most tests use, and GameArt its sprites.
const Game = `
[bundle.font]
sprites = ["font"]
persistent = true
[bundle.menu]
sprites = ["ui/**", "logo"]
depends = ["font"]
[bundle.forest]
sprites = ["ui/**", "hero/**", "tree"]
[bundle.cave]
sprites = ["hero/**", "rock"]
`

// GameArt returns the sprites of [Game].
func GameArt() Art {
	return Art{"font": 10, "logo": 20, "ui/button": 30, "hero/run_1": 40, "hero/run_2": 50, "tree": 60, "rock": 70}
}

// Build packs the art into the folder out by the project's keys and tables.
// Each sprite's ID is "id:" and its name.
func Build(t testing.TB, out, project string, art Art) *build.Result {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, build.ProjectFile), []byte("source = 'art'\nno-cache = true\neffort = 'fast'\n"+project))
	for name, red := range art {
		var file bytes.Buffer
		Must(t, png.Encode(&file, testart.Solid(Side, Side, color.NRGBA{R: red, A: 255})))
		path := filepath.Join(dir, "art", name+".png")
		write(t, path, file.Bytes())
		write(t, path+".toml", []byte("id = 'id:"+name+"'"))
	}
	job, err := build.LoadProject(dir)
	Must(t, err)
	job.Output = out
	result, err := build.Run(t.Context(), job)
	Must(t, err)
	return result
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, data, 0o666))
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
