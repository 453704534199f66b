package store_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc"
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
	_ "github.com/atlaspack/atlaspack/atlas/texture/webp"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

const screenWidth, screenHeight = 128, 16

// A glGame is a store on a real batch.
type glGame struct {
	*store.Store[*batch.Sheet]
	b *batch.Batch
	t testing.TB
}

func openOnGL(t testing.TB, dir string) glGame {
	gltest.Context(t, screenWidth, screenHeight)
	b, err := batch.New(nil)
	must(t, err)
	st, err := store.Open(os.DirFS(dir), b.Stage, b.Textures()...)
	must(t, err)
	t.Cleanup(func() {
		st.Close()
		must(t, b.Close()) // it names what was not released
	})
	return glGame{st, b, t}
}

func newGLGame(t *testing.T) (g glGame, dir string) {
	dir = t.TempDir()
	testbundles.Build(t, dir, testbundles.Game, testbundles.GameArt())
	return openOnGL(t, dir), dir
}

func (g glGame) enter(scene string) {
	g.t.Helper()
	h, err := g.Switch(g.t.Context(), scene, nil)
	must(g.t, err)
	must(g.t, g.Finish(h))
}

func (g glGame) sprites(names ...string) (sprites []*batch.Sprite) {
	g.t.Helper()
	for _, name := range names {
		sprite, err := store.Sprite(g.Store, name)
		must(g.t, err)
		sprites = append(sprites, sprite)
	}
	return sprites
}

// draw puts the sprites side by side on black, and returns the red of each.
func (g glGame) draw(sprites ...*batch.Sprite) (reds string, err error) {
	g.b.Begin(batch.Screen(screenWidth, screenHeight))
	g.b.Clear(batch.ColorOf(color.Black))
	for i, sprite := range sprites {
		g.b.Draw(sprite, batch.At(float32(i*testbundles.Side), 0))
	}
	err = g.b.End()
	var seen []int
	for i, screen := 0, gltest.Pixels(); i < len(sprites); i++ {
		seen = append(seen, int(screen.RGBAAt(i*testbundles.Side+4, 4).R))
	}
	return fmt.Sprint(seen), err
}

func TestTheDocumentedGameDrawsItsHero(t *testing.T) {
	docs, err := os.ReadFile("../../docs/bundles.md")
	must(t, err)
	example, err := os.ReadFile("example_test.go")
	must(t, err)
	_, shown, _ := strings.Cut(string(docs), "```go")
	shown, _, _ = strings.Cut(shown, "```")
	squeezed := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	if !strings.Contains(squeezed(string(example)), "func Example_batch() { "+squeezed(shown)+" }") {
		t.Error("docs/bundles.md does not show Example_batch")
	}
	t.Chdir(t.TempDir())
	testbundles.Build(t, "build", "[bundle.forest]\nsprites = 'hero/**'", testbundles.Art{"hero/idle": 99})
	gltest.Context(t, 1280, 720)
	Example_batch()
	want(t, gltest.Pixels().RGBAAt(324, 244), color.RGBA{R: 99, A: 255})
}

func TestAnUnloadedSpriteIsAnErrorToDraw(t *testing.T) {
	g, _ := newGLGame(t)
	g.enter("forest")
	old := g.sprites("tree", "hero/run_1")
	g.enter("cave")
	g.enter("menu") // its art may now lie where the tree's did
	g.enter("cave")
	reds, err := g.draw(append(old[:1], g.sprites("rock")...)...)
	wantError(t, err, batch.ErrReleased, `"tree"`, `"forest"`)
	want(t, reds, "[0 70]")
}

func TestASceneIsOneDrawCallWhenTheBuildSaysSo(t *testing.T) {
	// Each sprite has a scene of its own, so the hub loads nine bundles and most eight.
	art, project := testbundles.Art{}, "[bundle.hub]\nsprites = ['*']\n[bundle.most]\nsprites = ['[a-h]']\n"
	var names []string
	for i := range 9 {
		name := string(rune('a' + i))
		names, art[name] = append(names, name), uint8(i+1)
		project += fmt.Sprintf("[bundle.only-%s]\nsprites = [%[1]q]\n", name)
	}
	dir := t.TempDir()
	result := testbundles.Build(t, dir, project, art)
	g := openOnGL(t, dir)
	for _, scene := range result.Scenes[:2] {
		g.enter(scene.Name)
		n := len(scene.Bundles)
		reds, err := g.draw(g.sprites(names[:n]...)...)
		must(t, err)
		want(t, reds, fmt.Sprint([]int{1, 2, 3, 4, 5, 6, 7, 8, 9}[:n]))
		want(t, scene.OneDrawCall, scene.Name == "most")
		want(t, g.b.Stats().DrawCalls == 1, scene.OneDrawCall)
	}
}

func TestUnevenBundlesAreOneDrawCallWhenTheBuildSaysSo(t *testing.T) {
	// Each bundle has a page of nine sprites and a page of one, and so two arrays.
	art, project := testbundles.Art{}, "max-size = 32\n[bundle.all]\nsprites = ['**']\n[bundle.five]\nsprites = ['[a-e]/*']\n"
	var names []string
	for i := range 6 {
		folder := string(rune('a' + i))
		project += fmt.Sprintf("[bundle.only-%s]\nsprites = ['%[1]s/*']\n", folder)
		for j := range 10 {
			art[fmt.Sprintf("%s/%c", folder, 'a'+j)] = uint8(1 + 10*i + j)
		}
		names = append(names, folder+"/a")
	}
	dir := t.TempDir()
	result := testbundles.Build(t, dir, project, art)
	g := openOnGL(t, dir)
	for _, scene := range result.Scenes[:2] {
		g.enter(scene.Name)
		_, err := g.draw(g.sprites(names[:len(scene.Bundles)]...)...)
		must(t, err)
		want(t, scene.OneDrawCall, scene.Name == "five")
		want(t, g.b.Stats().DrawCalls == 1, scene.OneDrawCall)
		want(t, scene.VideoMemory, g.b.Live().TextureBytes)
	}
}

func TestBlocksReloadAndTakeTheReportedVideoMemory(t *testing.T) {
	dir := t.TempDir()
	testbundles.Build(t, dir, "[bundle.all]\nsprites = ['**']", testbundles.Art{"a": 9})
	g := openOnGL(t, dir)
	g.Watch(time.Millisecond)
	g.enter("all")
	sprites := g.sprites("a")
	for i, textures := range []string{"'bc7'", "'astc6x6', 'png'", "'astc', 'bc7'"} {
		red := uint8(255 * (i % 2)) // which every texture holds exactly
		project := "texture = [" + textures + "]\nmip-levels = 1\n[bundle.all]\nsprites = ['**']"
		result := testbundles.Build(t, dir, project, testbundles.Art{"a": red, "b": 100})
		eventually(t, func() bool {
			must(t, g.Update(0))
			reds, err := g.draw(sprites...)
			must(t, err)
			return reds == fmt.Sprintf("[%d]", red)
		})
		if slices.Contains(g.b.Textures(), result.Atlases[0].Textures[0].Texture) {
			want(t, g.b.Live().TextureBytes, result.Atlases[0].VideoMemory)
			want(t, g.Resident()[0].VideoMemory, result.Atlases[0].VideoMemory)
		}
	}
}

func TestTheReportedVideoMemoryIsWhatTheTexturesTake(t *testing.T) {
	dir := t.TempDir()
	project := "[bundle.all]\nsprites = ['**']\nmax-size = 32\nmip-levels = 1"
	result := testbundles.Build(t, dir, project, testbundles.Art{"a": 1, "b": 2, "c": 3, "d": 4, "e": 5})
	if pages := result.Atlases[0].Pages; pages[0] == pages[len(pages)-1] {
		t.Fatalf("the pages are %v, want a smaller last one", pages)
	}
	g := openOnGL(t, dir)
	g.enter("all")
	want(t, result.Scenes[0].VideoMemory, g.b.Live().TextureBytes)
	want(t, g.Resident()[0].VideoMemory, g.b.Live().TextureBytes)
}

func TestHandlesKeepWorkingThroughHotReload(t *testing.T) {
	g, dir := newGLGame(t)
	g.Watch(time.Millisecond)
	g.enter("forest")
	byID, err := store.SpriteByID(g.Store, "id:tree")
	must(t, err)
	run, err := store.Animation(g.Store, "hero/run")
	must(t, err)
	sprites := append(g.sprites("tree", "ui/button"), byID)
	// expect waits for a picture, and fails on any frame that is neither that nor the last.
	last := "[60 30 60 40]"
	expect := func(picture string) {
		t.Helper()
		eventually(t, func() bool {
			must(t, g.Update(0))
			reds, err := g.draw(append(sprites, run.At(0))...)
			if reds != picture && reds != last || (err != nil) != strings.Contains(reds, " 0 ") {
				t.Fatalf("drew %s (%v) between %s and %s", reds, err, last, picture)
			}
			return reds == picture
		})
		last = picture
	}
	art := testbundles.GameArt()
	art["tree"], art["hero/run_1"], art["hero/added"] = 1, 2, 3
	testbundles.Build(t, dir, testbundles.Game, art)
	expect("[1 30 1 2]")

	// The tree moves to a shared bundle, and the hero out of one.
	art["tree"], art["hero/run_1"] = 4, 5
	moved := strings.Replace(testbundles.Game, `["hero/**", "rock"]`, `["tree", "rock"]`, 1)
	testbundles.Build(t, dir, moved, art)
	expect("[4 30 4 5]")

	delete(art, "ui/button")
	art["ui/other"] = 9
	testbundles.Build(t, dir, moved, art)
	expect("[4 0 4 5]")
	art["ui/button"] = 6
	testbundles.Build(t, dir, testbundles.Game, art)
	expect("[4 6 4 5]")
	want(t, g.b.Live().Textures, 3)
}

func TestHandlesSurviveAnyRegrouping(t *testing.T) {
	r, dir, names := rand.New(rand.NewPCG(1, 2)), t.TempDir(), []string{"a", "b", "c", "d", "e", "f"}
	art := testbundles.Art{"x": 1, "y": 2}
	rebuild := func() (reds []int) {
		shared := map[string][]string{}
		for _, name := range names {
			if art[name] == 0 || r.IntN(4) == 0 {
				art[name] = uint8(1 + r.IntN(255))
			}
			reds = append(reds, int(art[name]))
			for _, other := range []string{"x", "y"} {
				if r.IntN(2) == 0 {
					shared[other] = append(shared[other], name)
				}
			}
		}
		list := func(names ...string) string { return "['" + strings.Join(names, "','") + "']" }
		testbundles.Build(t, dir, fmt.Sprintf("[bundle.all]\nsprites = %s\n[bundle.x]\nsprites = %s\n[bundle.y]\nsprites = %s",
			list(names...), list(append(shared["x"], "x")...), list(append(shared["y"], "y")...)), art)
		return reds
	}
	rebuild()
	g := openOnGL(t, dir)
	g.enter("all")
	sprites := g.sprites(names...)
	for range 20 {
		picture := fmt.Sprint(rebuild())
		must(t, g.Reload())
		if r.IntN(3) == 0 { // a reload that is overtaken
			must(t, g.Update(0))
			continue
		}
		var visit *store.Hold
		if r.IntN(2) == 0 {
			var err error
			visit, err = g.Acquire(t.Context(), "x")
			must(t, err)
		}
		eventually(t, func() bool {
			must(t, g.Update(0))
			reds, err := g.draw(sprites...)
			must(t, err)
			return reds == picture
		})
		if visit != nil {
			must(t, g.Finish(visit))
			must(t, visit.Release())
		}
	}
}

func TestASteadyUpdateAllocatesNothing(t *testing.T) {
	g, _ := newGLGame(t)
	g.enter("forest")
	want(t, testing.AllocsPerRun(100, func() {
		must(t, g.Update(time.Millisecond))
		_, err := store.Sprite(g.Store, "tree")
		must(t, err)
	}), 0)
}

func TestAThousandSwitchesLeaveTexturesAndHeapFlat(t *testing.T) {
	g, _ := newGLGame(t)
	type usage struct {
		live               batch.Live
		textures, routines int
	}
	play := func(switches int) (u usage, heap int64) {
		for i := range switches {
			scene := [][2]string{{"menu", "logo"}, {"forest", "tree"}, {"cave", "rock"}, {"forest", "hero/run_1"}}[i%4]
			g.enter(scene[0])
			_, err := g.draw(g.sprites(scene[1], "font")...)
			must(t, err)
		}
		var unused uint32
		gl.GenTextures(1, &unused)
		gl.DeleteTextures(1, &unused)
		for name := range unused + 10_000 { // a driver may or may not reuse names
			if gl.IsTexture(name) {
				u.textures++
			}
		}
		time.Sleep(10 * time.Millisecond) // for the last decoders to return
		runtime.GC()
		runtime.GC() // the second empties the pools
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		u.live, u.routines = g.b.Live(), runtime.NumGoroutine()
		return u, int64(memory.HeapAlloc)
	}
	before, heapBefore := play(20)
	after, heapAfter := play(1000)
	t.Logf("%+v, heap %d; then %+v, heap %d", before, heapBefore, after, heapAfter)
	if after.live != before.live || after.textures != before.textures || after.routines > before.routines || heapAfter-heapBefore > 48<<10 {
		t.Error("something grew")
	}
}
