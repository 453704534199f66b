package atlas_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

// frozen holds files of format version 1, which must never be written again.
var frozen = os.DirFS("testdata/v1")

const sidecar, single = "game.atlas.json", "game.atlas.png"

// edited returns the frozen files with one of them changed.
func edited(t testing.TB, name string, edit func([]byte) []byte) fs.FS {
	t.Helper()
	files := fstest.MapFS{}
	entries, _ := fs.ReadDir(frozen, ".")
	for _, entry := range entries {
		data, err := fs.ReadFile(frozen, entry.Name())
		if err != nil {
			t.Fatal(err)
		}
		if entry.Name() == name {
			data = edit(data)
		}
		files[entry.Name()] = &fstest.MapFile{Data: data}
	}
	return files
}

func replacing(old, with string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte(old), []byte(with)) }
}

func without(chunkType string) func([]byte) []byte {
	return func(data []byte) []byte {
		out := []byte(pngchunk.Signature)
		for chunk, err := range pngchunk.All(data) {
			if err == nil && chunk.Type != chunkType {
				out = chunk.AppendTo(out)
			}
		}
		return out
	}
}

func TestVersion1FilesOpenWhole(t *testing.T) {
	want := &atlas.Atlas{
		Pages: []atlas.Page{
			{Size: image.Pt(10, 10), Companions: []atlas.Picture{{}}},
			{Size: image.Pt(5, 4), Companions: []atlas.Picture{{}}},
		},
		Sprites: []atlas.Sprite{
			{
				Name: `gem "<é>"`, ID: "0123", Page: 1, Rect: image.Rect(1, 1, 4, 3), Rotation: atlas.Clockwise,
				Offset: image.Pt(1, 1), Size: image.Pt(8, 8), Pivot: &atlas.Pivot{X: 0.5, Y: 1},
				Boxes: []atlas.Box{{Name: "hit", Rect: image.Rect(-1, 2, 3, 7)}},
			},
			{Name: "panel", Rect: image.Rect(1, 1, 9, 9), Size: image.Pt(8, 8), Borders: &atlas.Borders{Left: 1, Top: 2, Right: 3, Bottom: 4}},
		},
		Animations: []atlas.Animation{{
			Name: "shine", Direction: atlas.PingPongReverse, Repeat: 3,
			Frames: []atlas.Frame{{Sprite: "panel", Duration: 83333 * time.Microsecond}, {Sprite: `gem "<é>"`, Duration: time.Second}},
		}},
		Scale: 0.5, Gutter: 1, MipLevels: 1, Premultiplied: true, Companions: []string{"_n"},
	}
	for _, name := range []string{sidecar, single} {
		a, err := atlas.Load(frozen, name)
		if err != nil {
			t.Fatal(err)
		}
		want.Embedded = name == single
		if diff := cmp.Diff(want, a, cmpopts.IgnoreUnexported(atlas.Atlas{}), cmpopts.IgnoreFields(atlas.Picture{}, "File", "Stamp", "Image")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		gem, _ := a.SpriteByID("0123")
		picture, _ := a.Extract(gem)
		companion, _ := a.ExtractCompanion(gem, 0)
		if err := errors.Join(testart.SameVisible(picture, testart.Block(1, 1)), testart.SameVisible(companion, testart.Block(1, 1))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSingleFileIsAPlainPNG(t *testing.T) {
	data, _ := fs.ReadFile(frozen, single)
	if m, err := png.Decode(bytes.NewReader(data)); err != nil || m.Bounds().Dx() != 10 {
		t.Errorf("got %v", err)
	}
}

func TestMetadataNeedsNoPages(t *testing.T) {
	a, err := atlas.LoadMetadata(edited(t, "game.png", func([]byte) []byte { return nil }), sidecar)
	if err != nil || len(a.Sprites) != 2 || a.Pages[0].Image != nil {
		t.Errorf("got %+v, %v", a, err)
	}
}

func TestHarmlessEditsLoad(t *testing.T) {
	for name, edit := range map[string]func([]byte) []byte{
		sidecar:    func(data []byte) []byte { return append([]byte("\ufeff"), replacing("\n", "\r\n")(data)...) },
		"game.png": without("apSt"),
	} {
		if _, err := atlas.Load(edited(t, name, edit), sidecar); err != nil {
			t.Error(err)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for _, c := range []struct {
		file string
		edit func([]byte) []byte
		want string
	}{
		{sidecar, replacing(`"version":1,"scale":0.5`, `"version":3,"scale":"new"`), "format version 3"},
		{sidecar, replacing(`"atlaspack"`, `"other"`), "not an atlaspack sidecar"},
		{sidecar, replacing(`"page":1`, `"page":9`), "no page 9"},
		{sidecar, replacing(`"page":1`, `"page":"x"`), "line 7"},
		{sidecar, replacing(`[1,1,8,8]`, `[9,1,8,8]`), "outside its page"},
		{sidecar, replacing(`[10,10]`, `[99999,10]`), "each side must be 1 to 16384"},
		{sidecar, replacing(`"sprite":"panel"`, `"sprite":"x"`), `no sprite "x"`},
		{sidecar, replacing(`"game-1.png"`, `"gone.png"`), "gone.png"},
		{sidecar, func([]byte) []byte { return nil }, "empty"},
		{sidecar, replacing(`"sprites":[`, `"sprites":[`+strings.Repeat(`{"offset":[0,0]},`, 1_000_000)), "limit of 1000000 sprites"},
		{sidecar, replacing(`"frames":[`, `"frames":[`+strings.Repeat(`{},`, 4_000_000)), "4000000 entries"},
		{sidecar, replacing(`"pages":[`, `"pages":[`+strings.Repeat(`{},`, 1_000_000)), "over the limit"},
		{sidecar, replacing(`"cw"`, `"left"`), `unknown rotation "left"`},
		{single, func([]byte) []byte { return []byte("version https://git-lfs.github.com/spec/v1\n") }, "Git LFS pointer"},
		{single, without("apMd"), "optimiser"},
		{single, without("apPg"), "optimiser"},
		{single, replacing("panel", "pXnel"), "damaged"},
	} {
		_, err := atlas.Load(edited(t, c.file, c.edit), c.file)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.file) {
			t.Errorf("%v lacks %s or %q", err, c.file, c.want)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, name := range []string{sidecar, single} {
		whole, _ := fs.ReadFile(frozen, name)
		for end := range len(bytes.TrimSpace(whole)) {
			if _, err := atlas.LoadMetadata(fstest.MapFS{name: {Data: whole[:end]}}, name); err == nil {
				t.Fatalf("%s cut at %d was read", name, end)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{sidecar, single} {
		data, _ := fs.ReadFile(frozen, name)
		f.Add(data)
	}
	files := edited(f, "", nil).(fstest.MapFS)
	f.Fuzz(func(t *testing.T, data []byte) {
		files["fuzzed"] = &fstest.MapFile{Data: data}
		a, err := atlas.Load(files, "fuzzed")
		if err != nil {
			return
		}
		if _, err := a.Sidecar(); err != nil {
			t.Error(err)
		}
		for _, animation := range a.Animations {
			animation.FrameAt(time.Minute)
		}
	})
}

func TestAMissSuggestsNearNames(t *testing.T) {
	a, _ := atlas.LoadMetadata(frozen, sidecar)
	for _, typed := range []string{"pannel", "Panel", "panel.png"} {
		if _, err := a.Sprite(typed); !errors.Is(err, atlas.ErrNotFound) || !strings.Contains(err.Error(), `did you mean "panel"?`) {
			t.Errorf("%s gave %v", typed, err)
		}
	}
}

func TestPlayback(t *testing.T) {
	for _, c := range []struct {
		direction atlas.Direction
		repeat    int
		want      []int // each second; the middle frame lasts two
		endsAt    int
	}{
		{atlas.Forward, 0, []int{0, 1, 1, 2, 0, 1, 1, 2}, 99},
		{atlas.Reverse, 1, []int{2, 1, 1, 0, 0, 0, 0, 0}, 4},
		{atlas.PingPong, 0, []int{0, 1, 1, 2, 1, 1, 0, 1}, 99},
		{atlas.PingPong, 1, []int{0, 1, 1, 2, 2, 2, 2, 2}, 4},
		{atlas.PingPongReverse, 2, []int{2, 1, 1, 0, 1, 1, 2, 2}, 7},
	} {
		a := atlas.Animation{Direction: c.direction, Repeat: c.repeat, Frames: []atlas.Frame{{Sprite: "a", Duration: time.Second}, {Sprite: "b", Duration: 2 * time.Second}, {Sprite: "c", Duration: time.Second}}}
		var got []int
		for second := range c.want {
			frame, ended := a.FrameAt(time.Duration(second) * time.Second)
			if got = append(got, frame); ended != (second >= c.endsAt) {
				t.Errorf("%v ×%d: ended is %v at %d s", c.direction, c.repeat, ended, second)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v ×%d: got %v, want %v", c.direction, c.repeat, got, c.want)
		}
	}
}

func TestUsage(t *testing.T) {
	a, _ := atlas.LoadMetadata(frozen, sidecar)
	a.Sprites = append(a.Sprites, a.Sprites[0])
	want := atlas.Usage{Duplicates: 1, Area: 120, Covered: 70, VideoMemory: 2 * 4 * (100 + 25 + 24 + 6)} // 5×4 is rounded up to 6×4
	if got, _ := a.Usage(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
