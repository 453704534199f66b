package build

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

// tree maps slash-separated paths to file contents.
type tree = map[string]string

// workspace moves the test into a new folder that holds files, with a cache of its own.
func workspace(t testing.TB, files tree) {
	t.Helper()
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	t.Chdir(t.TempDir())
	write(t, files)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, files tree) {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
}

// read returns the files under dir, but for the records of output.
func read(t testing.TB, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".atlaspack") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func listing(t testing.TB, dir string) string {
	return strings.Join(slices.Sorted(maps.Keys(read(t, dir))), " ")
}

// pngOf does not compress, so that images of one size give files of one size.
func pngOf(m image.Image) string {
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&out, m)
	return out.String()
}

// tile returns a PNG file of one colour, which differs with n.
func tile(side, n int) string {
	return pngOf(testart.Solid(side, side, color.NRGBA{uint8(n), uint8(n >> 8), 77, 255}))
}

// artJob packs the folder art into out/game.
func artJob(s Settings) Job { return Job{Inputs: []string{"art"}, Output: "out/game", Settings: s} }

func mustRun(t testing.TB, job Job) *Result {
	t.Helper()
	result, err := Run(t.Context(), job)
	must(t, err)
	return result
}

// built runs a job and loads out/game.
func built(t testing.TB, job Job) *atlas.Atlas {
	t.Helper()
	mustRun(t, job)
	a, err := atlas.Load(os.DirFS("out"), "game.atlas.json")
	must(t, err)
	return a
}

func spriteNames(a *atlas.Atlas) string {
	var names []string
	for _, s := range a.Sprites {
		names = append(names, s.Name)
	}
	return strings.Join(names, "|")
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantSameFiles(t testing.TB, got, want tree) {
	t.Helper()
	for name := range want {
		if got[name] != want[name] {
			t.Fatalf("%s differs or is missing", name)
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got the files %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func isPNG(name string) bool { return strings.HasSuffix(name, ".png") }

func notesOf(result *Result) string {
	var lines []string
	for _, note := range result.Notes {
		lines = append(lines, filepath.ToSlash(note.String()))
	}
	return strings.Join(lines, "|")
}
