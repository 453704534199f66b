//go:build !js

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
)

// The test binary doubles as the program, since a window needs the main thread.
func TestMain(m *testing.M) {
	if os.Getenv("BE_DRAWCALLS") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// start runs the program in the working folder.
func start(t *testing.T, line string) (stdout, stderr string, code int) {
	t.Helper()
	var out, messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), strings.Fields(line)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "BE_DRAWCALLS=1"), &out, &messages
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), messages.String(), cmd.ProcessState.ExitCode()
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, code := start(t, line)
	if (strings.Contains(stderr, "no display") || strings.Contains(stderr, "no window")) && os.Getenv("CI") == "" {
		t.Skip(stderr)
	}
	if code != 0 {
		t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return stdout
}

func results(t *testing.T, line string) (all []result) {
	t.Helper()
	for text := range strings.Lines(succeed(t, line+" --json")) {
		var r result
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			t.Fatalf("%v in %q", err, text)
		}
		all = append(all, r)
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// packSamples packs into a new working folder.
func packSamples(t *testing.T, settings build.Settings) {
	sprites := must(filepath.Abs("../../testdata/sprites"))
	t.Chdir(t.TempDir())
	settings.NoCache = new(true)
	must(build.Run(t.Context(), build.Job{Inputs: []string{sprites}, Output: "game", Settings: settings}))
}

func TestJSONHasTheAgreedFields(t *testing.T) {
	t.Chdir(t.TempDir())
	lines := strings.Split(strings.TrimSpace(succeed(t, "--json --sprites 30 --frames 8")), "\n")
	for i, want := range []string{
		`{"mode":"naive","sprites":30,"draw_calls":30,"frame_ms":%g,"allocs":0,"breaks":{"flush":29}}`,
		`{"mode":"textures","sprites":30,"draw_calls":30,"frame_ms":%g,"allocs":0,"breaks":{"textures":29}}`,
		`{"mode":"atlas","sprites":30,"draw_calls":1,"frame_ms":%g,"allocs":0,"breaks":{}}`,
	} {
		var ms float64
		if _, err := fmt.Sscanf(lines[i], want, &ms); err != nil || ms <= 0 {
			t.Errorf("got  %s\nwant %s", lines[i], want)
		}
	}
}

// tracedCalls counts the draw calls in the file that GALLIUM_TRACE named.
func tracedCalls(t *testing.T, trace string) int {
	t.Helper()
	data, err := os.ReadFile(trace)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("the driver is not Mesa")
	}
	return bytes.Count(data, []byte("method='draw_vbo'"))
}

func TestCountsAgreeWithMesa(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "trace.xml")
	t.Setenv("GALLIUM_TRACE", trace)
	reported := 0
	for _, r := range results(t, "--scene bench --sprites 20 --frames 3") {
		reported += 3 * r.DrawCalls
	}
	if traced := tracedCalls(t, trace); traced != reported || reported != 3*(20+20+1) {
		t.Errorf("Mesa saw %d draw calls, and %d were reported", traced, reported)
	}
}

func TestModesDrawTheSamePicture(t *testing.T) {
	packSamples(t, build.Settings{Rotate: new(true), MaxSize: &build.Size{X: 400, Y: 400}})
	for _, scene := range []string{"swarm", "game"} {
		var first image.Image
		for _, m := range allModes {
			r := results(t, fmt.Sprintf("--atlas game.atlas.json --scene %s --mode %s --frames 2 --screenshot shot.png", scene, m))[0]
			if (r.DrawCalls == 1) != (m == atlasMode) {
				t.Errorf("%s took %d calls in mode %s", scene, r.DrawCalls, m)
			}
			shot := must(png.Decode(bytes.NewReader(must(os.ReadFile("shot.png")))))
			first = cmp.Or(first, shot)
			if apart, drawn := compare(first.(*image.RGBA), shot.(*image.RGBA)); apart > 4 || drawn < width*height/4 {
				t.Errorf("%s in mode %s is up to %d from the first mode, and covers %d pixels", scene, m, apart, drawn)
			}
		}
	}
}

// compare returns the greatest difference in a channel, and how many pixels of
// b are not the background.
func compare(a, b *image.RGBA) (apart uint8, drawn int) {
	for i := range a.Pix {
		apart = max(apart, max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]))
		if i%4 == 0 && b.Pix[i] != 0x35 {
			drawn++
		}
	}
	return apart, drawn
}

func TestMaterialScenes(t *testing.T) {
	shared := results(t, "--scene shared-material --mode atlas --sprites 50 --frames 8")[0]
	cloned := results(t, "--scene cloned-material --mode atlas --sprites 50 --frames 8")[0]
	if shared.DrawCalls != 1 || cloned.DrawCalls != 50 || cloned.Breaks["material"] != 49 || shared.Allocs+cloned.Allocs != 0 {
		t.Errorf("shared: %+v\ncloned: %+v", shared, cloned)
	}
}

func TestABattleIsThreeCallsAndAllocatesNothing(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "trace.xml")
	t.Setenv("GALLIUM_TRACE", trace)
	if r := results(t, "--scene battle --sprites 3000 --frames 12")[0]; r.DrawCalls != 3 || r.Allocs != 0 || r.Sprites < 3*3000 {
		t.Errorf("got %+v", r)
	}
	if traced := tracedCalls(t, trace); traced != 3*12 {
		t.Errorf("Mesa saw %d draw calls in 12 frames", traced)
	}
}

func TestGamePrintsTableAndProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	table := succeed(t, "--scene game --mode atlas --frames 4 --profile trace.json")
	if !regexp.MustCompile(`(?m)^atlas +\d+ +1 +[\d.]+ +\d+ +none$`).MatchString(table) {
		t.Errorf("the table is\n%s", table)
	}
	var trace struct{ TraceEvents []struct{ Name string } }
	if err := json.Unmarshal(must(os.ReadFile("trace.json")), &trace); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(trace.TraceEvents, struct{ Name string }{"tiles"}) {
		t.Error("the trace lacks the scene's scopes")
	}
}

func TestBundlesSceneTimesBothLoads(t *testing.T) {
	if r := results(t, "--scene bundles --frames 5")[0]; r.DrawCalls != 1 || r.LoadingMS <= 0 || r.BlockingMS <= 0 {
		t.Errorf("got %+v", r)
	}
}

func TestOtherFormsOfAtlas(t *testing.T) {
	for file, settings := range map[string]build.Settings{
		"game.atlas.png": {Embed: new(true)},
		"game.json":      {Format: []string{"phaser"}},
	} {
		t.Run(file, func(t *testing.T) {
			packSamples(t, settings)
			if r := results(t, "--mode atlas --sprites 200 --frames 1 --atlas "+file)[0]; r.DrawCalls != 1 || r.Sprites != 200 {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestSwarmStartsWithEveryPage(t *testing.T) {
	packSamples(t, build.Settings{MaxSize: &build.Size{X: 400, Y: 300}})
	a := must(atlas.LoadMetadata(os.DirFS("."), "game.atlas.json"))
	pages := map[int]bool{}
	for _, r := range roles(a)[:len(a.Pages)] {
		pages[r.page] = true
	}
	if len(pages) != len(a.Pages) || len(pages) < 4 {
		t.Errorf("the first roles are on %d of %d pages", len(pages), len(a.Pages))
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		line string
		code int
		says string
	}{
		{"--speed 3", 2, "unknown flag"},
		{"game.atlas.json", 2, "--atlas"},
		{"--mode fast", 2, "textures"},
		{"--scene moon", 2, "cloned-material"},
		{"--sprites 0", 2, "must be 1 to"},
		{"--frames -1", 2, "must be 1 to"},
		{"--scene bundles --mode naive", 2, "has no mode"},
		{"--scene bundles --atlas x", 2, "leave out --atlas"},
		{"--atlas no/such.json", 1, "no/such.json"},
		{"--atlas main.go", 1, "main.go"},
	} {
		if stdout, stderr, code := start(t, c.line); code != c.code || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: exit %d, printed %q and %q", c.line, code, stdout, stderr)
		}
	}
}
