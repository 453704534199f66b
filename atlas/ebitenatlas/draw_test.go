package ebitenatlas_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/ebitenatlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/pack"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc"
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
	_ "github.com/atlaspack/atlaspack/atlas/texture/webp"
)

// load packs images, and loads the files as a game would.
func load(t testing.TB, images []pack.Image, change func(*pack.Options)) (*ebitenatlas.Sheet, *atlas.Atlas) {
	options := pack.DefaultOptions()
	if change != nil {
		change(&options)
	}
	files := fstest.MapFS{}
	for _, file := range must(pack.Files(t.Context(), images, nil, options, pack.Naming{Name: "game"})) {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	sheet := must(ebitenatlas.Load(files, "game.atlas.json"))
	t.Cleanup(sheet.Release)
	return sheet, must(atlas.Load(files, "game.atlas.json"))
}

// art returns figures with clear margins, where Ebitengine's filter and ours agree.
func art() (images []pack.Image) {
	for i, figure := range figures.Random(rand.New(rand.NewPCG(1, 2)), 12, 40) {
		m := image.NewNRGBA(image.Rectangle{Max: figure.Rect.Size().Add(image.Pt(5, 4))})
		draw.Draw(m, m.Rect.Add(image.Pt(3, 2)), figure, figure.Rect.Min, draw.Src)
		images = append(images, pack.Image{Name: fmt.Sprint("figure", i), Image: m})
	}
	images[1].Pivot = &atlas.Pivot{X: 0.5, Y: 1}
	return images
}

// A pose is a way to draw. Where it turns, a sliver of rounding moves the filter a little.
type pose struct {
	name      string
	tolerance uint8
	set       func(*ebiten.DrawImageOptions)
}

var poses = []pose{
	{"plain", 1, func(*ebiten.DrawImageOptions) {}},
	{"between pixels", 1, func(op *ebiten.DrawImageOptions) { op.GeoM.Translate(0.5, -0.25) }},
	{"mirrored and turned", 1, func(op *ebiten.DrawImageOptions) { op.GeoM.Scale(-1, 1); op.GeoM.Rotate(math.Pi / 2) }},
	{"tinted and added", 1, func(op *ebiten.DrawImageOptions) {
		op.ColorScale.Scale(0.5, 0.2, 0.1, 0.5)
		op.Blend = ebiten.BlendLighter
	}},
	{"zoomed", 3, func(op *ebiten.DrawImageOptions) { op.GeoM.Scale(1.7, 1.3); op.Filter = ebiten.FilterLinear }},
	{"rotated", 24, func(op *ebiten.DrawImageOptions) { op.GeoM.Rotate(0.7); op.Filter = ebiten.FilterLinear }},
}

func compareWithSources(t *testing.T, sheet *ebitenatlas.Sheet, images []pack.Image) {
	t.Helper()
	for _, m := range images {
		sprite, source := must(sheet.Sprite(m.Name)), ebiten.NewImageFromImage(m.Image)
		for _, p := range poses {
			var op ebiten.DrawImageOptions
			p.set(&op)
			op.GeoM.Translate(70, 70)
			sourceOp := op
			if m.Pivot != nil {
				sourceOp.GeoM = at(-m.Pivot.X*float64(source.Bounds().Dx()), -m.Pivot.Y*float64(source.Bounds().Dy())).GeoM
				sourceOp.GeoM.Concat(op.GeoM)
			}
			background := color.RGBA{20, 60, 40, 255}
			got := render(func(dst *ebiten.Image) { dst.Fill(background); sprite.Draw(dst, &op) })
			want := render(func(dst *ebiten.Image) { dst.Fill(background); dst.DrawImage(source, &sourceOp) })
			if n := differing(got, want, p.tolerance); n > 0 {
				t.Errorf("%s, %s: %d pixels differ from the source's", m.Name, p.name, n)
			}
		}
	}
}

func TestSpritesDrawAsTheirSourcesDo(t *testing.T) {
	small := image.Pt(56, 56)
	for name, change := range map[string]func(*pack.Options){
		"trimmed":       nil,
		"clockwise":     func(o *pack.Options) { o.Rotate, o.MaxSize = atlas.Clockwise, small },
		"anticlockwise": func(o *pack.Options) { o.Rotate, o.MaxSize = atlas.CounterClockwise, small },
		"premultiplied": func(o *pack.Options) { o.Premultiply = true },
		"mesh":          func(o *pack.Options) { o.Mesh, o.MaxSize = true, image.Pt(32, 32) },
		"mip levels":    func(o *pack.Options) { o.MipLevels = 2 },
		"webp":          func(o *pack.Options) { o.Textures = []atlas.Texture{atlas.WebPLossless} },
	} {
		t.Run(name, func(t *testing.T) {
			sheet, a := load(t, art(), change)
			turned := false
			for _, s := range a.Sprites {
				turned = turned || s.Rotation != atlas.Upright
			}
			if a.HasParts() != (name == "mesh") || turned != (name == "clockwise" || name == "anticlockwise") {
				t.Fatal("the atlas lacks what this is to try")
			}
			compareWithSources(t, sheet, art())
		})
	}
}

func TestBlocksAreDecoded(t *testing.T) {
	for _, texture := range []atlas.Texture{atlas.BC7, atlas.ASTC, atlas.ASTC6x6} {
		// The backdrop makes a page of several strips.
		images := art()[:3]
		images = append(images, pack.Image{Name: "backdrop", Image: testart.Solid(300, 300, color.NRGBA{200, 100, 50, 128})})
		sheet, a := load(t, images, func(o *pack.Options) { o.Textures, o.Effort = []atlas.Texture{texture}, pack.Fast })
		for _, m := range images {
			decoded := ebiten.NewImageFromImage(must(a.Extract(must(a.Sprite(m.Name)))))
			sprite := must(sheet.Sprite(m.Name))
			width, height := sprite.Size()
			pivotX, pivotY := sprite.Pivot()
			got := render(func(dst *ebiten.Image) { sprite.Draw(dst, at(pivotX*width, pivotY*height)) })
			if n := differing(got, render(func(dst *ebiten.Image) { dst.DrawImage(decoded, nil) }), 1); n > 0 {
				t.Errorf("%s in %s: %d pixels differ", m.Name, texture, n)
			}
		}
	}
}

// doubled returns m with each pixel made two by two.
func doubled(m image.Image) *image.NRGBA {
	big := image.NewNRGBA(image.Rectangle{Max: m.Bounds().Size().Mul(2)})
	for y := range big.Rect.Dy() {
		for x := range big.Rect.Dx() {
			big.Set(x, y, m.At(x/2, y/2))
		}
	}
	return big
}

func TestAScaledAtlasDrawsAtTheSourcesSize(t *testing.T) {
	source := doubled(art()[0].Image)
	want := render(func(dst *ebiten.Image) { dst.DrawImage(ebiten.NewImageFromImage(source), nil) })
	for _, scale := range []float64{0.5, 2} {
		sheet, _ := load(t, []pack.Image{{Name: "big", Image: source}}, func(o *pack.Options) { o.Scale, o.Nearest = scale, true })
		if n := differing(render(func(dst *ebiten.Image) { must(sheet.Sprite("big")).Draw(dst, nil) }), want, 1); n > 0 {
			t.Errorf("at scale %v, %d pixels differ", scale, n)
		}
	}
}

func TestNineSlicesKeepTheirCorners(t *testing.T) {
	// panel gives each of the nine cells a colour of its own.
	panel := func(columns, rows [4]int) *image.RGBA {
		m := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range 9 {
			cell := image.Rect(columns[i%3], rows[i/3], columns[i%3+1], rows[i/3+1])
			draw.Draw(m, cell, image.NewUniform(color.RGBA{uint8(25 * i), 99, 0, 255}), image.Point{}, draw.Src)
		}
		return m
	}
	source := panel([4]int{0, 4, 32, 40}, [4]int{0, 6, 38, 40}).SubImage(image.Rect(0, 0, 40, 40))
	images := []pack.Image{{Name: "panel", Image: source, Borders: &atlas.Borders{Left: 4, Top: 6, Right: 8, Bottom: 2}}}
	for name, change := range map[string]func(*pack.Options){
		"whole":    nil,
		"halved":   func(o *pack.Options) { o.Scale, o.Nearest = 0.5, true },
		"in parts": func(o *pack.Options) { o.Mesh, o.MaxSize = true, image.Pt(32, 32) },
	} {
		sheet, _ := load(t, images, change)
		sprite := must(sheet.Sprite("panel"))
		for size, want := range map[image.Point]*image.RGBA{
			{150, 31}: panel([4]int{0, 4, 142, 150}, [4]int{0, 6, 29, 31}),
			{6, 90}:   panel([4]int{0, 2, 2, 6}, [4]int{0, 6, 88, 90}),
			{0, -5}:   panel([4]int{}, [4]int{}),
		} {
			got := render(func(dst *ebiten.Image) { sprite.DrawNineSlice(dst, float64(size.X), float64(size.Y), nil) })
			if n := differing(got, want, 0); n > 0 {
				t.Errorf("%s at %v: %d pixels differ", name, size, n)
			}
		}
		if got := sprite.Content(image.Rect(10, 20, 110, 70)); got != image.Rect(14, 26, 102, 68) {
			t.Errorf("%s: the content is at %v", name, got)
		}
	}
}

func TestShrunkenSpritesShowNoNeighbour(t *testing.T) {
	stripes := testart.Solid(70, 70, color.NRGBA{A: 255})
	for y := 0; y < 70; y += 2 {
		draw.Draw(stripes, image.Rect(0, y, 70, y+1), image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	}
	images := []pack.Image{{Name: "stripes", Image: stripes}}
	for i := range 8 {
		images = append(images, pack.Image{Name: fmt.Sprint(i), Image: testart.Solid(70, 70, color.NRGBA{G: uint8(255 - i), A: 255})})
	}
	for levels := range 3 {
		sheet, _ := load(t, images, func(o *pack.Options) { o.MipLevels = levels })
		op := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
		op.GeoM.Scale(0.043, 0.043)
		got := render(func(dst *ebiten.Image) { must(sheet.Sprite("stripes")).Draw(dst, op) })
		for i := range 9 {
			c := got.RGBAAt(i%3, i/3)
			if evened := c.R > 125 && c.R < 130; c.G != 0 || c.A != 255 || levels > 0 && !evened {
				t.Errorf("with %d mip levels, pixel %d is %v", levels, i, c)
			}
		}
	}
}

// Mesa reads GALLIUM_TRACE as it starts, so the test runs itself again.
func TestOnePageIsOneDrawCall(t *testing.T) {
	if os.Getenv("GALLIUM_TRACE") != "" {
		drawEverything(t, os.Getenv("DRAW"))
		return
	}
	calls := map[string]int{}
	for _, mode := range []string{"nothing", "together", "by turns"} {
		trace := filepath.Join(t.TempDir(), "trace.xml")
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "GALLIUM_TRACE="+trace, "DRAW="+mode)
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		data, err := os.ReadFile(trace)
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("the driver is not Mesa")
		}
		calls[mode] = bytes.Count(data, []byte("method='draw_vbo'"))
	}
	// Changing the blend shows that the trace does see breaks.
	if calls["together"]-calls["nothing"] != 1 || calls["by turns"]-calls["nothing"] != 100 {
		t.Errorf("Mesa saw these draw calls: %v", calls)
	}
}

func drawEverything(t *testing.T, mode string) {
	images := art()
	images[0].Borders = &atlas.Borders{Left: 2, Top: 2, Right: 2, Bottom: 2}
	sheet, a := load(t, images, func(o *pack.Options) { o.Mesh, o.Rotate = true, atlas.Clockwise })
	if len(a.Pages) != 1 || !a.HasParts() {
		t.Fatal("the atlas lacks what this is to try")
	}
	render(func(dst *ebiten.Image) {
		dst.Fill(color.White)
		for i := 0; i < 100 && mode != "nothing"; i++ {
			op := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
			op.GeoM.Scale(float64(i+5)/50, float64(i+5)/50)
			op.GeoM.Rotate(float64(i) / 100)
			op.ColorScale.ScaleAlpha(float32(i) / 100)
			if mode == "by turns" && i%2 == 0 {
				op.Blend = ebiten.BlendLighter
			}
			if sprite := must(sheet.Sprite(images[i%len(images)].Name)); i%len(images) == 0 {
				sprite.DrawNineSlice(dst, 90, 50, op)
			} else {
				sprite.Draw(dst, op)
			}
		}
	})
}

// BenchmarkDraw times the calls for 10,000 sprites, without the GPU's work.
func BenchmarkDraw(b *testing.B) {
	images := art()
	images[1].Pivot = nil
	whole, a := load(b, images, nil)
	parted, _ := load(b, images, func(o *pack.Options) { o.Mesh = true })
	page := ebiten.NewImageFromImage(a.Pages[0].Image)
	ways := map[string][]func(*ebiten.Image, *ebiten.DrawImageOptions){}
	for _, s := range a.Sprites {
		cut := page.SubImage(s.Rect).(*ebiten.Image)
		ways["DrawImage"] = append(ways["DrawImage"], func(dst *ebiten.Image, op *ebiten.DrawImageOptions) { dst.DrawImage(cut, op) })
		ways["Sprite"] = append(ways["Sprite"], must(whole.Sprite(s.Name)).Draw)
		ways["Mesh"] = append(ways["Mesh"], must(parted.Sprite(s.Name)).Draw)
	}
	for _, name := range []string{"DrawImage", "Sprite", "Mesh"} {
		b.Run(name, func(b *testing.B) {
			const sprites = 10_000
			dst, op, draws := ebiten.NewImage(1, 1), at(10, 10), ways[name]
			b.ReportAllocs()
			for b.Loop() {
				for i := range sprites {
					draws[i%len(draws)](dst, op)
				}
				b.StopTimer()
				dst.At(0, 0) // sends the queue to the GPU
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/sprites, "ns/sprite")
		})
	}
}

func TestAShaderReadsCompanionsByName(t *testing.T) {
	shader := must(ebiten.NewShader([]byte(`//kage:unit pixels
package main

var Light float

func Fragment(_ vec4, at vec2, tint vec4) vec4 {
	return vec4(imageSrc2At(at).rgb*Light+imageSrc1At(at).rgb, 1) * imageSrc0At(at).a * tint
}`)))
	defer shader.Deallocate()
	for _, mesh := range []bool{false, true} {
		images := art()
		for i := range images {
			normals := image.NewNRGBA(images[i].Image.Bounds())
			for j := range normals.Pix {
				normals.Pix[j] = uint8(7*j+i) | 1 // alpha too, which must multiply nothing
			}
			images[i].Companions = []image.Image{nil, normals}
		}
		sheet, _ := load(t, images, func(o *pack.Options) {
			o.Companions, o.Mesh, o.Rotate, o.MaxSize = []string{"_e", "_n"}, mesh, atlas.Clockwise, image.Pt(56, 56)
		})
		for _, m := range images[2:] {
			op := ebiten.DrawRectShaderOptions{GeoM: at(9, 7).GeoM, Uniforms: map[string]any{"Light": 0.5}}
			op.ColorScale.ScaleAlpha(0.8)
			got := render(func(dst *ebiten.Image) { must(sheet.Sprite(m.Name)).DrawShader(dst, shader, &op, "_missing", "_n") })
			size := m.Image.Bounds().Size()
			op.Images[0] = ebiten.NewImageFromImage(m.Image)
			op.Images[2] = ebiten.NewImageFromImage((*image.RGBA)(m.Companions[1].(*image.NRGBA)))
			want := render(func(dst *ebiten.Image) { dst.DrawRectShader(size.X, size.Y, shader, &op) })
			if n := differing(got, want, 1); n > 0 || differing(want, render(func(*ebiten.Image) {}), 0) == 0 {
				t.Errorf("%s, mesh %v: %d pixels differ from the source's", m.Name, mesh, n)
			}
		}
	}
}
