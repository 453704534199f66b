package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// repository is the root of the checkout.
var repository, _ = filepath.Abs("../..")

// asProgram in the environment makes the test binary act as atlaspack.
const asProgram = "ATLASPACK_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// program returns a command that runs atlaspack as a process of its own.
func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

// inSampleFolder moves the test to a new folder with the sample sprites in art, and a cache of its own.
func inSampleFolder(t *testing.T) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	if err := os.CopyFS("art", os.DirFS(filepath.Join(repository, "testdata/sprites"))); err != nil {
		t.Fatal(err)
	}
}

// expect runs a command line, checks its exit code, and returns what it printed.
func expect(t *testing.T, code int, line string) (stdout, stderr string) {
	t.Helper()
	var out, messages bytes.Buffer
	if got := run(t.Context(), strings.Fields(line), &out, &messages); got != code {
		t.Errorf("atlaspack %s exited %d, want %d: %s", line, got, code, &messages)
	}
	return out.String(), messages.String()
}

func TestExitCodesAndMessages(t *testing.T) {
	inSampleFolder(t)
	for _, c := range []struct {
		line    string
		code    int
		message string
	}{
		{"pack art -o out/game", 0, "wrote out/game.png, out/game.atlas.json"},
		{"art -o out/game", 0, "up to date"},
		{"--embed art", 0, "wrote art.atlas.png"},
		{"art -o out/game --check", 0, "up to date"},
		{"art -o out/game --check --padding 0", 1, "would write out/game.png"},
		{"art -o out/sheet.xml --format starling", 0, "wrote out/sheet.png, out/sheet.xml"},
		{"pack " + os.DevNull, 1, "not a plain file"},
		{"pack nowhere", 1, "nowhere: no such file"},
		{"art --max-size 16", 1, "raise max-size"},
		{"build", 1, "atlaspack init"},
		{"pack", 2, "--help"},
		{"diff old", 2, `the form is "atlaspack diff OLD NEW"`},
		{"inspect a b", 2, `"b" is one argument too many`},
		{"art --scale 50%", 2, "factors such as 1,0.5"},
		{"art --borders 1,2", 2, "four widths"},
		{"biuld", 2, "build"},
		{"art --pading 1", 2, "did you mean --padding?"},
		{"art --fromat pixi", 2, "did you mean --format?"},
		{"art -format pixi", 2, "did you mean --format?"},
		{"art -output=x", 2, "did you mean --output=x?"},
		{"art --sheet a.png", 2, "TexturePacker's, and here -o"},
		{"art --padding -1", 2, "padding is -1"},
		{"art --max-size big", 2, "not a size"},
		{"art --effort most", 2, "fast, good, best"},
		{"art --format phasr", 2, `"phaser"`},
		{"game.tps", 1, "init --from game.tps"},
		{"build game.tps", 1, "init --from game.tps"},
		{"init", 0, "Wrote atlaspack.toml"},
		{"build --format pixi", 0, "build/game.json"},
		{"atlaspack.toml", 1, `run "atlaspack build"`},
		{"ids", 0, "an ID"},
		{"ids art", 0, "Gave 0 images"},
	} {
		if stdout, stderr := expect(t, c.code, c.line); stdout != "" || !strings.Contains(stderr, c.message) {
			t.Errorf("atlaspack %s printed %q and %q, want only a message with %q", c.line, stdout, stderr, c.message)
		}
	}
}

func TestBuildFindsTheProjectFromASubfolder(t *testing.T) {
	inSampleFolder(t)
	expect(t, 0, "init")
	t.Chdir("art/props/cave")
	if _, stderr := expect(t, 0, "build"); !strings.Contains(stderr, filepath.FromSlash("wrote ../../../build/game.png")) {
		t.Error(stderr)
	}
}

func TestJSONResult(t *testing.T) {
	inSampleFolder(t)
	stdout, _ := expect(t, 0, "--json art -o out/game --scale 1,0.5")
	var result build.Result
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || len(result.Atlases) != 2 || result.Atlases[1].Name != "game@0.5x" || len(result.Written) != 4 {
		t.Errorf("got %s, %v", stdout, err)
	}
}

func TestEmptyListsAreNotNullInJSON(t *testing.T) {
	inSampleFolder(t)
	for _, line := range []string{"art", "art", "art --no-cache", "ids art"} {
		if stdout, _ := expect(t, 0, line+" --json"); strings.Contains(stdout, "null") {
			t.Errorf("%s printed %s", line, stdout)
		}
	}
}

func TestCompletions(t *testing.T) {
	if stdout, _ := expect(t, 0, "__complete pack --format p"); !strings.Contains(stdout, "pixi") {
		t.Errorf("got %q", stdout)
	}
	if stdout, _ := expect(t, 0, "completion bash"); !strings.Contains(stdout, "__start_atlaspack") {
		t.Error("no bash script")
	}
}

func TestAFailureIsDataInJSON(t *testing.T) {
	inSampleFolder(t)
	if err := os.WriteFile("art/sky/moon.png.toml", []byte("\nfps = 'many'"), 0o666); err != nil {
		t.Fatal(err)
	}
	stdout, _ := expect(t, 1, "art --json")
	var failure struct{ Diagnostics []build.Diagnostic }
	if err := json.Unmarshal([]byte(stdout), &failure); err != nil || len(failure.Diagnostics) != 1 {
		t.Fatalf("got %s, %v", stdout, err)
	}
	if d := failure.Diagnostics[0]; d.File != filepath.FromSlash("art/sky/moon.png.toml") || d.Line != 2 || d.Key != "fps" {
		t.Errorf("got %#v", d)
	}
}
