package build

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestVersion1ProjectOpens(t *testing.T) {
	job, err := LoadProject("testdata/project-v1.toml")
	must(t, err)
	want := Job{
		Inputs: []string{filepath.FromSlash("testdata/art"), filepath.FromSlash("testdata/more")}, Output: filepath.FromSlash("testdata/build/game"),
		Settings: Settings{
			Format: []string{"native", "libgdx"}, Embed: new(false), Exclude: []string{"wip/**"}, MaxSize: &Size{X: 1024, Y: 512},
			Padding: new(4), Bleed: new(2), Rotate: new(true), NoTrim: new(false), NoDedupe: new(true), POT: new(true), Square: new(false),
			Effort: new("best"), KeepLayout: new(true), Scale: []float64{1, 0.5}, Resample: new("nearest"), MipLevels: new(1), Align: new(4),
			Premultiply: new(false), Companion: []string{"_n"}, NoCache: new(true), SpriteSettings: SpriteSettings{FPS: new(12.0)},
		},
		Rules:   []Rule{{Match: []string{"hero/**"}, SpriteSettings: SpriteSettings{Pivot: &[2]float64{0.5, 1}}}},
		Project: "project-v1.toml",
		Bundles: map[string]Bundle{"menu": {Sprites: []string{"ui/**"}, Settings: Settings{Padding: new(6)}}},
	}
	if diff := cmp.Diff(want, job); diff != "" {
		t.Error(diff)
	}
}

func TestProjectAsWindowsSavesIt(t *testing.T) {
	workspace(t, tree{
		"game/my art/sub/a.png": tile(2, 1),
		"game/AtlasPack.toml":   "\ufeffsource = 'my art\\sub'\r\n\r\nMax-Size = 64\r\nformat = \"Phaser\"\r\noutput = '..\\out\\'\r\n",
	})
	job, err := LoadProject("game")
	must(t, err)
	mustRun(t, job)
	wantEqual(t, listing(t, "out"), "sub.json sub.png")
}

func TestProjectErrors(t *testing.T) {
	for text, want := range map[string]string{
		"source = 'a'\npading = 1":           `line 2: unknown key "pading"; did you mean "padding"?`,
		"version = 2\nnovelty = 1":           "version 2",
		"padding = 1":                        "names no source",
		"source = ''":                        "names no source",
		"source = 'a'\ncompanion = '_n,_s'":  "has a comma",
		"[[rule]]\nno-trim = true":           "trim = false",
		"source = 'a'\npadding = -1":         "line 2: padding is -1",
		"source = 'a'\nmax-size = 'big'":     `line 2: "max-size": "big" is not a size`,
		"source = 'a'\nformat = 'phasr'":     `"phaser"`,
		"source = 'a'\nscale = nan":          "scale is NaN",
		"source = 'a'\n[[rule]]\nmatch = ''": "has no glob",
		"source = 'a'\n[[rule]]\nfps = 1":    "has no glob",
		"source = 'a'\n[[rule]]\nmatch= '['": "not a glob",
	} {
		workspace(t, tree{ProjectFile: text})
		_, err := LoadProject(".")
		wantError(t, err, ProjectFile+": ", want)
	}
}

func TestTooManyBundlesAreRefusedOnLoading(t *testing.T) {
	var text strings.Builder
	for i := range 4097 {
		fmt.Fprintf(&text, "[bundle.b%d]\n", i)
	}
	workspace(t, tree{ProjectFile: text.String()})
	_, err := LoadProject(".")
	wantError(t, err, "4097 bundles are over the limit of 4096")
}

func TestInitShowsTheTrueDefaults(t *testing.T) {
	workspace(t, tree{"sprites/a.png": tile(4, 1), "sprites/b.png": tile(6, 2)})
	_, err := InitProject(".")
	must(t, err)
	_, err = InitProject(".")
	wantError(t, err, "already exists")
	job, err := LoadProject(".")
	must(t, err)
	mustRun(t, job)

	keys, _, _ := strings.Cut(read(t, ".")[ProjectFile], "# Rules")
	write(t, tree{ProjectFile: regexp.MustCompile(`(?m)^# ([a-z-]+ =)`).ReplaceAllString(keys, "$1")})
	job, err = LoadProject(".")
	must(t, err)
	if job.Padding == nil || !mustRun(t, job).UpToDate() {
		t.Error("spelling out the defaults changed the output")
	}
}

func TestAProjectsPathMayStartAtHome(t *testing.T) {
	workspace(t, tree{ProjectFile: "source = 'art'\noutput = '~/game/'"})
	job, err := LoadProject(".")
	must(t, err)
	home, err := os.UserHomeDir()
	must(t, err)
	wantEqual(t, job.Output, filepath.Join(home, "game")+string(filepath.Separator))
}
