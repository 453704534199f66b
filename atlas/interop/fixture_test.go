package interop

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

const ms = time.Millisecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// formats looks up a list such as "pixi,phaser".
func formats(names string) (list []Format) {
	for name := range strings.SplitSeq(names, ",") {
		list = append(list, must(Lookup(name)))
	}
	return list
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func wantEqual(t *testing.T, got, want any, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// gem is one sprite: 5×3 kept at (2,1) of 12×10, lying at (12,2) on 32×16.
func gem(changes ...func(*atlas.Atlas)) *atlas.Atlas {
	a := &atlas.Atlas{
		Scale:   1,
		Pages:   []atlas.Page{{Size: image.Pt(32, 16), Picture: atlas.Picture{File: "game.png"}}},
		Sprites: []atlas.Sprite{{Name: "gem", Rect: image.Rect(12, 2, 17, 5), Offset: image.Pt(2, 1), Size: image.Pt(12, 10)}},
	}
	for _, change := range changes {
		change(a)
	}
	return a
}

func turned(way atlas.Rotation) func(*atlas.Atlas) {
	return func(a *atlas.Atlas) { a.Sprites[0].Rotation, a.Sprites[0].Rect = way, image.Rect(12, 2, 15, 7) }
}

func pivoted(a *atlas.Atlas) { a.Sprites[0].Pivot = &atlas.Pivot{X: 0.25, Y: 1} }

func sliced(a *atlas.Atlas) {
	s := &a.Sprites[0]
	s.Rect, s.Offset, s.Borders = image.Rect(12, 2, 24, 12), image.Point{}, &atlas.Borders{Left: 1, Top: 2, Right: 3, Bottom: 4}
}

// named gives the atlas a copy of its first sprite under each name.
func named(names ...string) func(*atlas.Atlas) {
	return func(a *atlas.Atlas) {
		a.Sprites = slices.Repeat(a.Sprites[:1], len(names))
		for i, name := range names {
			a.Sprites[i].Name = name
		}
	}
}

// animated adds an animation of every sprite.
func animated(name string) func(*atlas.Atlas) {
	return func(a *atlas.Atlas) {
		animation := atlas.Animation{Name: name}
		for _, s := range a.Sprites {
			animation.Frames = append(animation.Frames, atlas.Frame{Sprite: s.Name, Duration: 100 * ms})
		}
		a.Animations = append(a.Animations, animation)
	}
}

// storedIn names the pages as package pack does for the textures.
func storedIn(textures ...atlas.Texture) func(*atlas.Atlas) {
	return func(a *atlas.Atlas) {
		a.Textures = textures
		for _, picture := range a.Pictures() {
			stem := strings.TrimSuffix(picture.File, ".png")
			for _, t := range textures {
				a.SetFile(picture.Picture, t, stem+t.Ext(), "")
			}
		}
	}
}

// lastOnSecondPage moves the last sprite to a page of its own.
func lastOnSecondPage(a *atlas.Atlas) {
	a.Pages = append(a.Pages, atlas.Page{Size: a.Pages[0].Size, Picture: atlas.Picture{File: "game-1.png"}})
	a.Sprites[len(a.Sprites)-1].Page = 1
}

func folderOf(files []atlas.File) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return folder
}

func export(t testing.TB, names string, a *atlas.Atlas) fstest.MapFS {
	t.Helper()
	files, err := Export(formats(names), a, "game", nil)
	if err != nil {
		t.Fatal(err)
	}
	return folderOf(files)
}

func save(t *testing.T, dir string, folder fstest.MapFS) {
	t.Helper()
	if err := os.CopyFS(filepath.Clean(dir), folder); err != nil {
		t.Fatal(err)
	}
}

// art is a canvas whose part has a different opaque colour in each pixel.
func art(width, height int, part image.Rectangle, seed uint8) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			m.SetNRGBA(x, y, color.NRGBA{uint8(40 + 23*x), uint8(60 + 31*y), 37 * seed, 255})
		}
	}
	return m
}

var panelBorders = atlas.Borders{Left: 3, Top: 4, Right: 5, Bottom: 6}

// panel is a nine-slice of any size: nine flat colours inside a clear margin.
func panel(width, height int) *image.NRGBA {
	third := func(at, start, end int) uint8 {
		return 80 * uint8(1+min(max(at-start+1, 0), 1)+min(max(at-end+1, 0), 1))
	}
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := 2; y < height-1; y++ {
		for x := 1; x < width-2; x++ {
			b := panelBorders
			m.SetNRGBA(x, y, color.NRGBA{third(x, b.Left, width-b.Right), third(y, b.Top, height-b.Bottom), 0, 255})
		}
	}
	return m
}

// A scene is source art with every feature, and how to pack it.
type scene struct {
	images     []pack.Image
	animations []atlas.Animation
}

// newScene adds a sprite for each of the extra names.
func newScene(extra ...string) scene {
	faint := art(6, 6, image.Rect(0, 0, 6, 6), 9)
	for i := 3; i < len(faint.Pix); i += 4 {
		faint.Pix[i] = 128
	}
	s := scene{images: []pack.Image{
		{Name: "gem", Image: art(12, 10, image.Rect(2, 1, 7, 4), 1)},
		{Name: "twin", Image: art(14, 10, image.Rect(2, 1, 7, 4), 1)},
		{Name: "ui/pin", Image: art(16, 12, image.Rect(3, 2, 10, 11), 2), Pivot: &atlas.Pivot{X: 0.25, Y: 1}},
		{Name: "ui/panel", Image: panel(14, 16), Borders: &panelBorders},
		{Name: "plank", Image: art(60, 9, image.Rect(1, 2, 57, 6), 3), Pivot: &atlas.Pivot{X: 0.5, Y: 0}},
		{Name: "clear", Image: art(5, 7, image.Rectangle{}, 0)},
		{Name: "faint", Image: faint},
		{Name: "run_1", Image: art(10, 10, image.Rect(1, 1, 4, 8), 4)},
		{Name: "run_2", Image: art(10, 10, image.Rect(2, 3, 9, 5), 5)},
		{Name: "run_10", Image: art(10, 10, image.Rect(5, 0, 10, 10), 6)},
		{Name: "wall/0", Image: art(40, 40, image.Rect(0, 0, 40, 40), 7)},
		{Name: "wall/1", Image: art(40, 40, image.Rect(0, 1, 39, 40), 8)},
	}}
	for i, name := range extra {
		s.images = append(s.images, pack.Image{Name: name, Image: art(8, 8, image.Rect(1, 1, 3, 4), uint8(10+i))})
	}
	run := []atlas.Frame{{Sprite: "run_1", Duration: 100 * ms}, {Sprite: "run_2", Duration: 40 * ms}, {Sprite: "run_10", Duration: 60 * ms}}
	s.animations = []atlas.Animation{
		{Name: "bounce", Frames: run, Direction: atlas.PingPong},
		{Name: `it's "<once>" \ é`, Frames: run, Direction: atlas.PingPongReverse, Repeat: 3},
		{Name: "run", Frames: run},
		{Name: "twice", Frames: run, Direction: atlas.Reverse, Repeat: 2},
		// Too large for one page.
		{Name: "wall", Frames: []atlas.Frame{{Sprite: "wall/0", Duration: 80 * ms}, {Sprite: "wall/1", Duration: 80 * ms}}},
	}
	return s
}

// build packs and exports the scene as the formats need, rotating if they can.
func (s scene) build(t testing.TB, names string, change func(*pack.Options)) (*atlas.Atlas, fstest.MapFS) {
	t.Helper()
	a, folder := s.buildAs(t, Output{Name: "game"}, names, change)
	if len(a.Pages) < 2 || must(a.Sprite("plank")).Rotation != must(Plan(formats(names), Request{Rotate: true})).Rotation {
		t.Fatal("the scene has one page, or its plank is not turned")
	}
	return a, folder
}

func (s scene) buildAs(t testing.TB, output Output, names string, change func(*pack.Options)) (*atlas.Atlas, fstest.MapFS) {
	t.Helper()
	o := pack.DefaultOptions()
	o.Effort, o.Nearest = pack.Fast, true
	if change != nil {
		change(&o)
	}
	needs := must(Plan(formats(names), Request{Rotate: true, Textures: o.Textures}))
	o.Rotate, o.Blocks = needs.Rotation, pack.BlockStyle{Premultiplied: needs.PremultiplyBlocks, BottomUp: needs.FlipBlocks}
	// The plank fits the narrower page only when turned.
	o.MaxSize = image.Pt(64, 64).Mul(int(o.Scale))
	if o.Rotate != atlas.Upright {
		o.MaxSize.X = 52 * int(o.Scale)
	}
	pieces := make([]pack.Piece, len(s.images))
	for i, m := range s.images {
		pieces[i] = must(new(pack.Cutter).Cut(m, o))
	}
	layout := must(pack.Arrange(t.Context(), pieces, s.animations, o, nil))
	pages := must(layout.Encode(t.Context(), pack.Naming{Name: output.Name, Containers: needs.Containers}, nil))
	a := layout.Atlas
	for i, painted := range must(pack.Pack(t.Context(), s.images, s.animations, o)).Pages {
		a.Pages[i].Image = painted.Image
	}
	folder := folderOf(must(output.Export(formats(names), a)))
	for _, page := range pages {
		folder[page.Name] = &fstest.MapFile{Data: page.Bytes()}
	}
	return a, folder
}
