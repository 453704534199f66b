package interop

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	goformat "go/format"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	// Pivot is for engines that can place a sprite by nothing else.
	Pivot *atlas.Pivot `json:"pivot"`

	area image.Rectangle
}

// shots lays out what the format holds of the scene, and returns the picture that it should give.
func (s scene) shots(f Format) ([]shot, *image.RGBA) {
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
		add(shot{Kind: "sprite", Name: m.Name, Pivot: m.Pivot}, m.Image)
		if p := m.Pivot; p != nil && f.Pivots {
			last := add(shot{Kind: "pivot", Name: m.Name}, m.Image)
			last.X, last.Y = last.X+int(p.X*float64(last.W)), last.Y+int(p.Y*float64(last.H))
		}
		if m.Borders != nil && f.NineSlices && f.Name != "libgdx" { // whose file Spine reads here
			add(shot{Kind: "panel", Name: m.Name}, panel(50, 34))
		}
	}
	for _, a := range s.animations {
		if !f.Animations || f.Name == "libgdx" && a.Repeat > 0 { // which has no count
			continue
		}
		// Every frame starts on a multiple of 20 ms, and these fall between.
		for t := 10; t < 700; t += 40 {
			frame, _ := a.FrameAt(time.Duration(t) * ms)
			add(shot{Kind: "animation", Name: a.Name, Time: t}, sources[a.Frames[frame].Sprite])
		}
	}
	return shots, want
}

// A script tells an engine what to load and draw.
type script struct {
	Engine        string `json:"engine"`
	Shots         []shot `json:"shots"`
	Pages         int    `json:"pages"`
	Premultiplied bool   `json:"premultiplied"`
	// Tags are those of the textures, such as "astc" and "webp".
	Tags []string `json:"tags"`
	// Lacks matches the WebGL extensions to hide from the engine.
	Lacks string `json:"lacks"`
	// Scenes are the bundles to load in turn, instead of the atlas "game".
	Scenes     []string `json:"scenes"`
	Resolution float64  `json:"resolution"`
}

// A trial is one atlas in one engine.
type trial struct {
	engine, formats string
	// textures is a list, and draws is the one of them that the engine must choose.
	textures, draws string
	lacks           string
	// variation names the change, if there is one.
	variation string
	change    func(*pack.Options)
}

func (c trial) name() string {
	parts := []string{c.engine, c.formats, c.textures, c.draws, c.variation}
	return strings.ReplaceAll(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-"), ",", "+")
}

func (c trial) drawn() atlas.Texture { return atlas.Texture(cmp.Or(c.draws, c.textures, "png")) }

func (c trial) options(o *pack.Options) {
	o.Textures = textures(cmp.Or(c.textures, "png"))
	if c.change != nil {
		c.change(o)
	}
}

func (c trial) script(a *atlas.Atlas) script {
	s := script{Engine: c.engine, Pages: len(a.Pages), Premultiplied: a.Premultiplied, Lacks: c.lacks, Resolution: a.Scale}
	for _, t := range must(formats(c.formats)[0].uses(a.StoredTextures())) {
		s.Tags = append(s.Tags, t.tag()[1:])
	}
	return s
}

// inEachTexture returns a trial for each texture that the format's row lists.
func inEachTexture(engine, format string) (trials []trial) {
	for _, t := range formats(format)[0].Textures {
		trials = append(trials, trial{engine: engine, formats: format, textures: string(t.Texture)})
	}
	return trials
}

// stageIn writes the exported scene and its script to dir. The function that
// it returns checks the screenshot that the engine leaves there.
func (s scene) stageIn(t *testing.T, dir string, c trial) func(*testing.T) {
	a, folder := s.build(t, c.formats, c.options)
	return s.stageFolder(t, dir, c, c.script(a), folder)
}

func (s scene) stageFolder(t *testing.T, dir string, c trial, script script, folder fstest.MapFS) func(*testing.T) {
	var want image.Image
	script.Shots, want = s.shots(formats(c.formats)[0])
	folder["script.json"] = &fstest.MapFile{Data: must(json.Marshal(script))}
	save(t, dir, folder)
	compare := firstDifference
	if !slices.Contains([]atlas.Texture{atlas.PNG, atlas.WebPLossless}, c.drawn()) {
		compare = largeDifference
	}
	return func(t *testing.T) {
		got := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "screenshot.png"))))))
		for _, shot := range script.Shots {
			if !shot.area.In(stage) {
				t.Fatalf("%+v is off the stage", shot)
			}
			if fault := compare(got, want, shot.area.Inset(-1)); fault != "" {
				t.Errorf("%s %q at %d ms: %s", shot.Kind, shot.Name, shot.Time, fault)
			}
		}
	}
}

// largeDifference allows for what a lossy texture loses, which is far less
// than the wrong alpha or the wrong place would.
func largeDifference(got, want image.Image, area image.Rectangle) string {
	const mostMean = 22
	sum, visible := 0, 0
	distance := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			g, w := color.NRGBAModel.Convert(got.At(x, y)).(color.NRGBA), color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			sum += distance(g.R, w.R) + distance(g.G, w.G) + distance(g.B, w.B)
			if w != backdrop {
				visible++
			}
		}
	}
	if mean := sum / (3 * max(visible, 16)); mean > mostMean {
		return fmt.Sprintf("it is wrong by %d on average", mean)
	}
	return ""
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
	if testing.Short() {
		t.Skip("it runs", name)
	}
	path, err := exec.LookPath(name)
	need(t, err)
	return path
}

func runProgram(t *testing.T, dir string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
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
