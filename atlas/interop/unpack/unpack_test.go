package unpack

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantEqual(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func images(names ...string) (list []pack.Image) {
	for i, name := range names {
		m := image.NewNRGBA(image.Rect(0, 0, 9, 7))
		m.SetNRGBA(1, 2, color.NRGBA{200, 100, uint8(i), 3})
		m.SetNRGBA(2+i%6, 4, color.NRGBA{1, 2, 3, 255})
		list = append(list, pack.Image{Name: name, Image: m})
	}
	return list
}

func atlasOf(t *testing.T, names ...string) *atlas.Atlas {
	return must(pack.Pack(t.Context(), images(names...), nil, pack.DefaultOptions()))
}

func filesIn(dir string) (files []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files = append(files, name)
		}
		return nil
	})
	return files
}

func TestUnpackThenRepackLosesNothing(t *testing.T) {
	list := images("hero/0", "hero/1", "hero/2", "run_1", "run_2", "ui/panel", "logo.png")
	list[0].Pivot, list[0].ID = &atlas.Pivot{X: 1.0 / 3, Y: -1}, "abc/0"
	list[1].Boxes = []atlas.Box{{Name: `"hit"`, Rect: image.Rect(-1, 2, 5, 6)}}
	list[5].Borders = &atlas.Borders{Left: 1, Top: 2, Right: 3, Bottom: 4}
	list[5].ContentPadding = &atlas.Borders{Left: 9, Bottom: 1}
	frames := []atlas.Frame{{Sprite: "hero/2", Duration: 33333 * time.Microsecond}, {Sprite: "hero/0", Duration: time.Second}}
	numbered := pack.Sequences([]string{"hero/0", "hero/1", "hero/2", "run_1", "run_2"})
	for _, animations := range [][]atlas.Animation{
		numbered,
		{{Name: "hero/a", Frames: frames, Direction: atlas.PingPong, Repeat: 3}, {Name: "hero/b", Frames: frames[:1]}, numbered[1]},
	} {
		o := pack.DefaultOptions()
		o.Rotate = atlas.CounterClockwise
		want, dir, out := must(pack.Pack(t.Context(), list, animations, o)), t.TempDir(), t.TempDir()
		must(ToFolder(t.Context(), want, dir, Options{}))
		must(build.Run(t.Context(), build.Job{Inputs: []string{dir}, Output: filepath.Join(out, "game"), Settings: build.Settings{NoCache: new(true)}}))
		got := must(atlas.Load(os.DirFS(out), "game.atlas.json"))
		wantEqual(t, got.Animations, want.Animations)
		wantEqual(t, len(got.Sprites), len(want.Sprites))
		for _, s := range want.Sprites {
			back := *must(got.Sprite(s.Name))
			wantEqual(t, visible(must(got.Extract(&back))), visible(must(want.Extract(&s))))
			back.Rect, back.Rotation = s.Rect, s.Rotation
			wantEqual(t, back, s)
		}
	}
}

func visible(m *image.NRGBA) *image.NRGBA {
	for i := 0; i < len(m.Pix); i += 4 {
		if m.Pix[i+3] == 0 {
			clear(m.Pix[i : i+3])
		}
	}
	return m
}

func TestNamesStayInside(t *testing.T) {
	names := []string{"../up", "a/../../up", "/root", `..\up`, `C:\x`, "..", ".", "a//b", "a/", "nul", "Hero", "hero", "_../up", "x\x00", "x_",
		`<"a">`, strings.Repeat("é", 300), strings.Repeat("é", 301)}
	parent := t.TempDir()
	dir := filepath.Join(parent, "a", "b", "out")
	result := must(ToFolder(t.Context(), atlasOf(t, names...), dir, Options{}))
	if inside, all := len(filesIn(dir)), len(filesIn(parent)); inside != len(names) || all != inside {
		t.Errorf("%d sprites gave %d files inside and %d in all", len(names), inside, all)
	}
	for _, r := range result.Renamed {
		if r.Sprite == "_../up" || r.Sprite == "x_" {
			t.Errorf("%q lost its file to a renamed sprite", r.Sprite)
		}
	}
}

func TestNamesOnOtherSystems(t *testing.T) {
	names := []string{"Hero", "hero", "é", "e\u0301", "a:b", "CON", "dir./aux.x"}
	wantEqual(t, namer{system{}, map[string]int{}}.assign(names), []string{"Hero", "hero", "é", "e\u0301~2", "a:b", "CON", "dir./aux.x"})
	wantEqual(t, namer{system{windows: true, ignoresCase: true}, map[string]int{}}.assign(names),
		[]string{"Hero", "hero~2", "é", "e\u0301~2", "a_b", "_CON", "dir._/_aux.x"})
}

func TestNamesThatPackingWouldMisread(t *testing.T) {
	names := []string{"v.9", "v_9", "run.8", "run.9", "a", "a.png/b", "c", "c.png.toml/d"}
	wantEqual(t, namer{system{}, map[string]int{}}.assign(names),
		[]string{"v_9~2", "v_9", "run.8", "run.9", "a~2", "a.png/b", "c~2", "c.png.toml/d"})
}

func TestOtherToolsExtensionsAreNotDoubled(t *testing.T) {
	a := atlasOf(t, "a.png", "b.JPG", "c.left")
	a.Pages[0].File = "sheet.png"
	wantEqual(t, wantedStems(a), []string{"a", "b", "c.left"})
	a.Pages[0].Stamp = "ours"
	wantEqual(t, wantedStems(a), []string{"a.png", "b.JPG", "c.left"})
}

func TestNothingIsReplacedUnasked(t *testing.T) {
	dir, a := t.TempDir(), atlasOf(t, "a", "b")
	mine := filepath.Join(dir, "b.png")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := ToFolder(t.Context(), a, dir, Options{}); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want a refusal", err)
	}
	wantEqual(t, []any{filesIn(dir), string(must(os.ReadFile(mine)))}, []any{[]string{"b.png"}, "mine"})
	must(ToFolder(t.Context(), a, dir, Options{Force: true}))
	wantEqual(t, []any{filesIn(dir), string(must(os.ReadFile(mine))[1:4])}, []any{[]string{"a.png", "b.png"}, "PNG"})
}

func TestLinksLeadNowhereOutside(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(outside, filepath.Join(dir, "ui")), os.Symlink(filepath.Join(outside, "b.png"), filepath.Join(dir, "b.png"))); err != nil {
		t.Skip(err)
	}
	if _, err := ToFolder(t.Context(), atlasOf(t, "ui/a"), dir, Options{Force: true}); err == nil {
		t.Error("it wrote through a link to a folder")
	}
	must(ToFolder(t.Context(), atlasOf(t, "b"), dir, Options{Force: true}))
	wantEqual(t, filesIn(outside), []string(nil))
}
