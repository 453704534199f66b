package pack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
)

func with(change func(*pack.Options)) pack.Options {
	o := pack.DefaultOptions()
	change(&o)
	return o
}

func maxSize(width, height int) pack.Options {
	return with(func(o *pack.Options) { o.MaxSize = image.Pt(width, height) })
}

// lettered names images a, b, c and so on.
func lettered(images ...image.Image) (named []pack.Image) {
	for i, m := range images {
		named = append(named, pack.Image{Name: string(rune('a' + i)), Image: m})
	}
	return named
}

func mustPack(t testing.TB, images []pack.Image, o pack.Options) *atlas.Atlas {
	t.Helper()
	var names []string
	for _, m := range images {
		names = append(names, m.Name)
	}
	a, err := pack.Pack(t.Context(), images, pack.Sequences(names), o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func shade(n int) color.NRGBA { return color.NRGBA{uint8(n), uint8(n >> 8), 9, 255} }

func TestMovedArtSharesARectangle(t *testing.T) {
	hidden := testart.Block(3, 1)
	hidden.SetNRGBA(0, 0, color.NRGBA{1, 2, 3, 0})
	a := mustPack(t, lettered(testart.Block(1, 1), hidden), pack.DefaultOptions())
	first, second := a.Sprites[0], a.Sprites[1]
	if first.Rect != second.Rect || first.Rect.Size() != image.Pt(2, 3) || first.Offset != image.Pt(1, 1) || second.Offset != image.Pt(3, 1) {
		t.Errorf("got %+v and %+v", first, second)
	}
	a = mustPack(t, lettered(hidden, hidden), with(func(o *pack.Options) { o.NoDedupe = true }))
	if a.Sprites[0].Rect == a.Sprites[1].Rect {
		t.Error("NoDedupe merged them")
	}
}

func TestEqualDigestsWithOtherPixelsAreNotMerged(t *testing.T) {
	var cutter pack.Cutter
	var pieces []pack.Piece
	for _, m := range lettered(testart.Solid(2, 2, red), testart.Solid(2, 2, green)) {
		piece, err := cutter.Cut(m, pack.DefaultOptions())
		if err != nil {
			t.Fatal(err)
		}
		piece.Digest = [16]byte{}
		pieces = append(pieces, piece)
	}
	layout, err := pack.Arrange(t.Context(), pieces, nil, pack.DefaultOptions(), nil)
	if err != nil || layout.Atlas.Sprites[0].Rect == layout.Atlas.Sprites[1].Rect {
		t.Fatalf("merged, or failed: %v", err)
	}
}

func TestBlankFrameKeepsItsNameSizeAndPlace(t *testing.T) {
	a := mustPack(t, []pack.Image{
		{Name: "w_10", Image: testart.Block(1, 1)},
		{Name: "w_2", Image: image.NewNRGBA(image.Rect(0, 0, 8, 9))},
		{Name: "w_1", Image: testart.Block(2, 2)},
	}, pack.DefaultOptions())
	want := []atlas.Animation{{Name: "w", Frames: []atlas.Frame{{Sprite: "w_1", Duration: 1e8}, {Sprite: "w_2", Duration: 1e8}, {Sprite: "w_10", Duration: 1e8}}}}
	if blank := a.Sprites[1]; !reflect.DeepEqual(a.Animations, want) || blank.Size != image.Pt(8, 9) || blank.Rect.Size() != image.Pt(1, 1) {
		t.Errorf("got %+v and %+v", a.Animations, blank)
	}
}

func TestSequences(t *testing.T) {
	got := map[string]string{}
	for _, a := range pack.Sequences(strings.Fields("run01 run02 run_1 run_2 hop/2 hop/10 1 2 lone7 tile")) {
		for _, frame := range a.Frames {
			got[a.Name] += frame.Sprite + " "
		}
	}
	want := map[string]string{"run": "run01 run02 ", "run_": "run_1 run_2 ", "hop": "hop/2 hop/10 ", "default": "1 2 "}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPages(t *testing.T) {
	squares := func(side, n int) (images []image.Image) {
		for i := range n {
			images = append(images, testart.Solid(side, side, shade(i)))
		}
		return images
	}
	halved := maxSize(68, 68)
	halved.Scale = 0.5
	for name, c := range map[string]struct {
		images  []image.Image
		options pack.Options
		areas   []int
	}{
		"oblong pages":         {squares(500, 3), maxSize(1024, 512), []int{1004 * 502, 502 * 502}},
		"a small last page":    {append(squares(256, 1), squares(8, 1)...), maxSize(256, 256), []int{256 * 256, 100}},
		"limits after scaling": {squares(64, 2), halved, []int{68 * 34}},
		"power of two":         {squares(20, 1), with(func(o *pack.Options) { o.POT = true }), []int{32 * 32}},
	} {
		var areas []int
		for _, page := range mustPack(t, lettered(c.images...), c.options).Pages {
			areas = append(areas, page.Size.X*page.Size.Y)
		}
		if !reflect.DeepEqual(areas, c.areas) {
			t.Errorf("%s: areas are %v, want %v", name, areas, c.areas)
		}
	}
}

func TestAnimationStaysOnOnePage(t *testing.T) {
	var images []pack.Image
	for i := range 30 {
		images = append(images, pack.Image{Name: fmt.Sprintf("%c_%d", 'a'+i/3, i%3), Image: testart.Solid(20+i%3*3, 24, shade(i))})
	}
	a := mustPack(t, images, maxSize(100, 60))
	for i, s := range a.Sprites {
		if first := a.Sprites[i/3*3]; s.Page != first.Page || len(a.Pages) < 2 {
			t.Fatalf("%s is on page %d and %s on %d, of %d", s.Name, s.Page, first.Name, first.Page, len(a.Pages))
		}
	}
}

func TestBleedKeepsAWhiteEdgeWhite(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 5, 5))
	m.SetNRGBA(2, 2, white)
	a := mustPack(t, lettered(m), pack.DefaultOptions())
	want := testart.Solid(3, 3, color.NRGBA{255, 255, 255, 0})
	want.SetNRGBA(1, 1, white)
	if !reflect.DeepEqual(a.Pages[0].Image, want) {
		t.Errorf("got %v", a.Pages[0].Image.Pix)
	}
}

func TestNineSliceIsWholeAndScales(t *testing.T) {
	m := pack.Image{Name: "panel", Image: testart.Block(1, 1), Borders: &atlas.Borders{Left: 2, Top: 2, Right: 4, Bottom: 2}}
	s := mustPack(t, []pack.Image{m}, with(func(o *pack.Options) { o.Scale, o.Rotate = 0.5, atlas.Clockwise })).Sprites[0]
	if s.Trimmed() || s.Rotation != atlas.Upright || *s.Borders != (atlas.Borders{Left: 1, Top: 1, Right: 2, Bottom: 1}) {
		t.Errorf("got %+v with %+v", s, *s.Borders)
	}
}

func TestScalingHasNoFringeOrJitter(t *testing.T) {
	frame := func(extra int) *image.NRGBA {
		m := testart.Solid(33, 31, color.NRGBA{G: 255})
		for i := range 100 {
			m.SetNRGBA(15+i%10, 15+i/10, red)
		}
		m.SetNRGBA(extra, extra, red)
		return m
	}
	a := mustPack(t, lettered(frame(2), frame(5)), with(func(o *pack.Options) { o.Scale = 0.49 }))
	first, _ := a.Extract(&a.Sprites[0])
	second, _ := a.Extract(&a.Sprites[1])
	body := image.Rect(6, 6, 16, 15)
	if err := testart.SameVisible(first.SubImage(body).(*image.NRGBA), second.SubImage(body).(*image.NRGBA)); err != nil {
		t.Error("jitter:", err)
	}
	for i := 0; i < len(first.Pix); i += 4 {
		if first.Pix[i+3] > 0 && [3]byte(first.Pix[i:]) != [3]byte{255, 0, 0} {
			t.Fatalf("fringe: %v", first.Pix[i:i+4])
		}
	}
}

func TestKeepColorSurvivesScaling(t *testing.T) {
	data := color.NRGBA{10, 20, 30, 0}
	for _, scale := range []float64{1, 0.5} {
		a := mustPack(t, []pack.Image{{Name: "data", Image: testart.Solid(8, 8, data), KeepColor: true}}, with(func(o *pack.Options) { o.Scale = scale }))
		side := int(8 * scale)
		if got, _ := a.Extract(&a.Sprites[0]); !reflect.DeepEqual(got, testart.Solid(side, side, data)) {
			t.Errorf("scale %v gave %v", scale, got.Pix)
		}
	}
}

func TestPremultiply(t *testing.T) {
	a := mustPack(t, lettered(testart.Solid(1, 1, color.NRGBA{200, 100, 50, 128})), with(func(o *pack.Options) { o.Premultiply = true }))
	if got := a.Pages[0].Image.NRGBAAt(1, 1); !a.Premultiplied || got != (color.NRGBA{100, 50, 25, 128}) {
		t.Errorf("got %v", got)
	}
}

func TestMipLevelsShowNoHaloOrNeighbour(t *testing.T) {
	dot := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	dot.SetNRGBA(15, 17, white)
	a := mustPack(t, lettered(dot, testart.Solid(13, 9, green)), with(func(o *pack.Options) { o.MipLevels = 3 }))
	s := a.Sprites[0]
	if s.Kept() != image.Rect(8, 16, 16, 24) || s.Rect.Min.X%8 != 0 || s.Rect.Min.Y%8 != 0 {
		t.Fatalf("got %+v", s)
	}
	// All that a filter can reach from the sprite at the smallest level.
	reach := s.Rect.Inset(-8)
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		for x := reach.Min.X; x < reach.Max.X; x++ {
			if c := a.Pages[0].Image.NRGBAAt(x, y); c.R != 255 || c.G != 255 || c.B != 255 {
				t.Fatalf("pixel %d,%d is %v", x, y, c)
			}
		}
	}
}

func TestErrorsNameEveryImage(t *testing.T) {
	images := lettered(testart.Solid(70, 2, red), testart.Block(1, 1), testart.Solid(2, 80, red), nil)
	_, err := pack.Pack(t.Context(), images, nil, maxSize(64, 64))
	for _, want := range []string{`"a": it needs 70×2`, `"c": it needs 2×80`, "max-size", `"d": it has no pixels`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %s", err, want)
		}
	}
	twins := []pack.Image{images[1], images[1]}
	if _, err := pack.Pack(t.Context(), twins, nil, pack.DefaultOptions()); err == nil || !strings.Contains(err.Error(), `two sprites are named "b"`) {
		t.Errorf("a clash gave %v", err)
	}
	if _, err := pack.Pack(t.Context(), twins, nil, pack.Options{}); err == nil {
		t.Error("zero options were accepted")
	}
}

func TestEnlargedArtIsRefusedBeforeItTakesMemory(t *testing.T) {
	o := with(func(o *pack.Options) { o.Scale = 16 })
	images := lettered(testart.Solid(1000, 1000, red))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := pack.Pack(t.Context(), images, nil, o)
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "it needs 16000×16000") || after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("got %v, after %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
	o.MaxSize = image.Pt(100, 100)
	mustPack(t, lettered(testart.Block(1, 1)), o) // only its canvas is too large
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pack.Pack(ctx, lettered(testart.Block(1, 1)), nil, pack.DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
