package interop

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	goformat "go/format"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// These tests load our output in real engines. Each engine is told what to
// draw and where, and its picture is compared with one made from the source art.

const clients = "testdata/clients"

var (
	stage    = image.Rect(0, 0, 512, 400)
	backdrop = color.NRGBA{0, 0, 255, 255}
	// awkwardNames are legal in every engine that needs no file for each sprite.
	awkwardNames = []string{`a"b'c`, `</style><b>&amp;`, `back\slash`, "é 日本", "7", "constructor", "x{y};*/"}
)

// A shot is one thing for an engine to draw, with its top left corner at X,Y.
type shot struct {
	// Kind is "sprite"; "pivot", a sprite whose pivot is at X,Y; "panel", a
	// nine-slice of W×H; or "animation", as it is after Time milliseconds.
	Kind string `json:"kind"`
	Name string `json:"name"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	W    int    `json:"w"`
	H    int    `json:"h"`
	Time int    `json:"time"`

	area image.Rectangle
}

// shots lays out the scene, and returns the picture that it should give.
func (s scene) shots(panels bool) ([]shot, *image.RGBA) {
	want := image.NewRGBA(stage)
	draw.Draw(want, stage, image.NewUniform(backdrop), image.Point{}, draw.Src)
	var shots []shot
	at, bottom := image.Pt(2, 2), 0
	add := func(next shot, m image.Image) *shot {
		if at.X+m.Bounds().Dx() > stage.Dx() {
			at = image.Pt(2, bottom+2)
		}
		next.X, next.Y, next.W, next.H, next.area = at.X, at.Y, m.Bounds().Dx(), m.Bounds().Dy(), m.Bounds().Add(at)
		draw.Draw(want, next.area, m, image.Point{}, draw.Over)
		at.X, bottom = next.area.Max.X+2, max(bottom, next.area.Max.Y)
		shots = append(shots, next)
		return &shots[len(shots)-1]
	}
	sources := map[string]image.Image{}
	for _, m := range s.images {
		sources[m.Name] = m.Image
		add(shot{Kind: "sprite", Name: m.Name}, m.Image)
		if p := m.Pivot; p != nil {
			last := add(shot{Kind: "pivot", Name: m.Name}, m.Image)
			last.X, last.Y = last.X+int(p.X*float64(last.W)), last.Y+int(p.Y*float64(last.H))
		}
		if m.Borders != nil && panels {
			add(shot{Kind: "panel", Name: m.Name}, panel(50, 34))
		}
	}
	for _, a := range s.animations {
		// Every frame starts on a multiple of 20 ms, and these fall between.
		for t := 10; t < 700; t += 40 {
			frame, _ := a.FrameAt(time.Duration(t) * ms)
			add(shot{Kind: "animation", Name: a.Name, Time: t}, sources[a.Frames[frame].Sprite])
		}
	}
	return shots, want
}

// stageIn writes the exported scene and its shots to dir. The function that it
// returns checks the screenshot that the engine leaves there.
func (s scene) stageIn(t *testing.T, dir, names string, change func(*pack.Options)) func(*testing.T) {
	_, folder := s.build(t, names, change)
	shots, want := s.shots(formats(names)[0].NineSlices)
	folder["shots.json"] = &fstest.MapFile{Data: must(json.Marshal(shots))}
	save(t, dir, folder)
	return func(t *testing.T) {
		got := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "screenshot.png"))))))
		for _, shot := range shots {
			if !shot.area.In(stage) {
				t.Fatalf("%+v is off the stage", shot)
			}
			if fault := firstDifference(got, want, shot.area.Inset(-1)); fault != "" {
				t.Errorf("%s %q at %d ms: %s", shot.Kind, shot.Name, shot.Time, fault)
			}
		}
	}
}

// firstDifference allows for the rounding of blends.
func firstDifference(got, want image.Image, area image.Rectangle) string {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			g, w := color.NRGBAModel.Convert(got.At(x, y)).(color.NRGBA), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			if !near(g.R, w.R) || !near(g.G, w.G) || !near(g.B, w.B) {
				return fmt.Sprintf("pixel %v is %v, want %v", image.Pt(x, y).Sub(area.Min), g, w)
			}
		}
	}
	return ""
}

func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func needProgram(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	need(t, err)
	return path
}

func runProgram(t *testing.T, dir string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // lets it stop what it started
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", args[0], err, output)
	}
	return string(output)
}

func TestBrowserEnginesDrawTheSourcePixels(t *testing.T) {
	node, chromium := needProgram(t, "node"), needProgram(t, "chromium")
	if _, err := os.Stat(clients + "/node_modules"); err != nil {
		need(t, fmt.Errorf(`%w; run "npm ci" in %s`, err, clients))
	}
	doubled := func(o *pack.Options) { o.Scale = 2 }
	cases := []struct {
		name, engine, formats string
		change                func(*pack.Options)
	}{
		{"pixi", "pixi", "pixi", nil},
		{"pixi-scaled", "pixi", "pixi", doubled},
		{"pixi-premultiplied", "pixi", "pixi", func(o *pack.Options) { o.Premultiply = true }},
		{"pixi-shared", "pixi", "pixi,phaser", nil},
		{"phaser3", "phaser3", "phaser", nil},
		{"phaser4", "phaser", "phaser", nil},
		{"phaser4-shared", "phaser", "pixi,phaser", nil},
		{"css", "css", "css", nil},
		{"css-scaled", "css", "css", doubled},
	}
	dir := t.TempDir()
	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(dir)))
	files.Handle("/clients/", http.StripPrefix("/clients", http.FileServer(http.Dir(clients))))
	server := httptest.NewServer(files)
	defer server.Close()

	args := []string{node, "drive.js", chromium, server.URL, dir}
	var checks []func(*testing.T)
	for _, c := range cases {
		checks = append(checks, newScene(awkwardNames...).stageIn(t, filepath.Join(dir, c.name), c.formats, c.change))
		args = append(args, c.name+":"+c.engine)
	}
	runProgram(t, clients, args...)
	for i, c := range cases {
		t.Run(c.name, checks[i])
	}
}

func TestGodot3DrawsTheSourcePixels(t *testing.T) {
	args := []string{needProgram(t, "godot3"), "--audio-driver", "Dummy", "--script", "res://draw.gd"}
	if os.Getenv("DISPLAY") == "" {
		args = append([]string{needProgram(t, "xvfb-run"), "--auto-servernum"}, args...)
	}
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS(clients+"/godot")); err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(variable, t.TempDir())
	}
	check := newScene("it's [é] 日本", "a/b/c.d", "#;=").stageIn(t, filepath.Join(project, "art"), "godot3", nil)
	t.Log(runProgram(t, project, args...))
	check(t)
}

func TestGoConstantsCompileAndTyposDoNot(t *testing.T) {
	goTool, dir := needProgram(t, "go"), t.TempDir()
	names := append([]string{"hero/idle", "Melee2/7", "Melee/27", "a-b", "a_b", "A b", "*", "`\n", "string"}, awkwardNames...)
	program := func(expression string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("package main\n\nfunc main() { println(" + expression + ") }\n")}
	}
	folder := fstest.MapFS{
		"go.mod":  {Data: []byte("module game\n\ngo 1.21\n")},
		"main.go": program("GameSpriteHeroIdle, GameSpriteMelee2_7, GameSpriteMelee27, GameAnimationRun.String(), Atlas2dTestSpriteGem"),
	}
	for name, a := range map[string]*atlas.Atlas{"game@2x": gem(named(names...), animated("run")), "2d_test": gem()} {
		file := must(Export(formats("go"), a, name, folder))[0]
		wantEqual(t, string(must(goformat.Source(file.Data))), string(file.Data))
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	save(t, dir, folder)
	wantEqual(t, runProgram(t, dir, goTool, "run", "."), "hero/idle Melee2/7 Melee/27 run gem\n")

	if err := os.WriteFile(filepath.Join(dir, "main.go"), program("GameSpriteHeroIdel").Data, 0o666); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), goTool, "build", ".")
	build.Dir = dir
	if output, _ := build.CombinedOutput(); !bytes.Contains(output, []byte("undefined: GameSpriteHeroIdel")) {
		t.Errorf("building with a typo said %q", output)
	}
}
