package batch_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// drawAnything makes one random change of state or draws one random thing.
func drawAnything(b *batch.Batch, r *rand.Rand, s *stage, sprites []*batch.Sprite, materials []*batch.Material) {
	sprite, op := sprites[r.IntN(len(sprites))], randomPose(r).op()
	point := func() batch.Vec { return batch.V(between(r, 0, side), between(r, 0, side)) }
	area := batch.R(between(r, -5, 20), between(r, -5, 20), between(r, 0, 30), between(r, 0, 30))
	switch r.IntN(16) {
	case 0:
		b.SetCamera(randomCamera(r))
	case 1:
		b.SetMaterial(materials[r.IntN(len(materials))])
	case 2:
		check(s.material.Set("light", r.Float32()))
	case 3:
		b.PushClip(area)
		b.Draw(sprite, op)
		b.PopClip()
	case 4:
		b.DrawCropped(sprite, area, op)
	case 5:
		b.DrawTiled(sprite, area, op)
	case 6:
		b.DrawNineSlice(sprite, area.W, area.H, op)
	case 7:
		b.DrawQuad(sprite, [4]batch.Vec{point(), point(), point(), point()}, batch.White)
	case 8:
		b.DrawLine(point(), point(), 2, batch.RGBA(0, 200, 200, 99))
	case 9:
		b.DrawText(s.font, string(rune('A'+r.IntN(50))), op)
	default:
		b.Draw(sprite, op)
	}
}

func TestBatchingNeverChangesThePicture(t *testing.T) {
	b := newBatch(t, nil)
	s, r := newStage(b, 0), rand.New(rand.NewPCG(1, 4))
	var sprites []*batch.Sprite
	for range 12 {
		a, _ := randomAtlas(r)
		a.Sprites[0].Borders = &atlas.Borders{Left: a.Sprites[0].Size.X / 3, Bottom: a.Sprites[0].Size.Y / 2}
		for len(a.Pages) < 13 { // llvmpipe compiles anew for each mix of texture shapes and filters
			a.Pages = append(a.Pages, atlas.Page{Size: image.Pt(50, 50), Picture: atlas.Picture{Image: solid(50, 50, white)}})
		}
		sheet := must(b.Upload(a))
		sprites = append(sprites, must(sheet.Sprite("0")))
	}
	materials := []*batch.Material{nil, nil, s.material, must(b.NewMaterial("screen", batch.MaterialOptions{Blend: batch.BlendScreen}))}
	tolerance := 0
	if strings.Contains(gl.GetString(gl.RENDERER), "softpipe") {
		tolerance = 3 // it rounds its framebuffer only now and then, so flushing changes the sums
	}
	for seed := range uint64(12) {
		scene := func(after func()) func() {
			return func() {
				r := rand.New(rand.NewPCG(seed, 5))
				check(s.material.Set("light", 1))
				b.DrawText(s.font, "A", batch.At(0, 0))
				for range 50 * (1 + seed) {
					drawAnything(b, r, s, sprites[:1+seed], materials)
					after()
				}
			}
		}
		want := render(t, b, scene(b.Flush))
		single := b.Stats()
		wantImage(t, render(t, b, scene(func() {})), want, tolerance, nil)
		if batched := b.Stats(); batched.DrawCalls >= single.DrawCalls || batched.Sprites != single.Sprites {
			t.Errorf("seed %d: batched %+v, one at a time %+v", seed, batched, single)
		}
	}
}

func drawWholeGame(b *batch.Batch, s *stage) {
	b.SortByY(1, true)
	b.SetLayer(2)
	b.DrawNineSlice(s.sprites[1][0], 30, 20, batch.At(0, 0))
	b.DrawText(s.font, "Hi", batch.At(2, 2))
	b.DrawRect(batch.R(0, 30, 20, 3), batch.White)
	b.SetCamera(screen.LookAt(9, 9).Zoom(2).Snap())
	b.SetLayer(0)
	b.DrawTiled(s.sprites[2][0], batch.R(0, 0, 99, 99), batch.At(0, 0))
	b.SetLayer(1)
	for i := range 4 {
		b.Draw(s.sprites[3+i][0], batch.At(0, float32(-i)).Tint(batch.White.Additive()))
	}
	b.Draw(s.walk.At(time.Second), batch.At(5, 5))
}

func TestAWholeGameFrameIsOneCall(t *testing.T) {
	b := newBatch(t, nil)
	s := newStage(b, 0)
	render(t, b, func() { drawWholeGame(b, s) })
	if wantCalls(t, b); b.Stats().TextureBinds != 8 {
		t.Errorf("%+v", b.Stats())
	}
}

func TestEveryBreakHasItsCause(t *testing.T) {
	b := newBatch(t, &batch.Options{TextureSlots: 2})
	first, second, third := swatch(b, "first", red), swatch(b, "second", green), swatch(b, "third", blue)
	dim := must(b.NewMaterial("dim", batch.MaterialOptions{Fragment: dimShader}))
	multiply := must(b.NewMaterial("multiply", batch.MaterialOptions{Blend: batch.BlendMultiply}))
	target := must(b.NewTarget("target", 4, 4))
	layer := must(b.Retain("layer", func() { b.Draw(second, batch.At(0, 0)) }))
	drawSecond := func() { b.Draw(second, batch.At(0, 0)) }
	for cause, between := range map[batch.Cause]func(){
		batch.CauseMaterial: func() { b.SetMaterial(dim.Clone("clone")); drawSecond() },
		batch.CauseBlend:    func() { b.SetMaterial(multiply); drawSecond() },
		batch.CauseTarget:   func() { b.Flush(); b.SetTarget(target); b.Clear(batch.White); drawSecond() },
		batch.CauseTextures: drawSecond,
		batch.CauseFlush:    func() { b.Flush(); b.Flush(); drawSecond() },
		batch.CauseRetained: func() { b.DrawRetained(layer) },
		batch.CauseCameras: func() {
			for i := range 32 {
				b.SetCamera(screen.LookAt(float32(i), 0))
			}
			drawSecond()
		},
	} {
		render(t, b, func() {
			b.SetMaterial(dim)
			b.Draw(first, batch.At(0, 0))
			if cause == batch.CauseTextures {
				b.Draw(third, batch.At(0, 0))
			}
			b.DrawCropped(first, batch.R(0, 0, 1, 1), batch.At(0, 0))
			between()
		})
		wantCalls(t, b, cause)
		if want := []batch.Break{{Cause: cause, Before: "first", After: "second"}}; !slices.Equal(b.Breaks(), want) {
			t.Errorf("got %v, want %v", b.Breaks(), want)
		}
		if !strings.Contains(b.Report(), `call 2, between "first" and "second"`) {
			t.Error(b.Report())
		}
	}
}

func TestStateThatDrawsNothingBreaksNothing(t *testing.T) {
	b := newBatch(t, nil)
	sprite, dim := swatch(b, "red", red), must(b.NewMaterial("dim", batch.MaterialOptions{Fragment: dimShader}))
	render(t, b, func() {
		for range 100 {
			b.SetMaterial(nil)
			b.SetCamera(screen.Zoom(2))
			b.SetMaterial(dim)
			b.SetCamera(screen)
			check(dim.Set("light", 1))
			b.PushClip(batch.R(1, 1, 9, 9))
			b.Scope("scope", func() { b.Draw(sprite, batch.At(0, 0)) })
			b.PopClip()
		}
	})
	wantCalls(t, b)
}

func TestLayersBringTexturesTogether(t *testing.T) {
	b := newBatch(t, nil)
	var sprites []*batch.Sprite
	for i := range 16 {
		sprites = append(sprites, swatch(b, fmt.Sprint(i), color.NRGBA{uint8(i), 0, 0, 255}))
	}
	got := render(t, b, func() {
		for i := range 160 {
			b.SetLayer(-(i % 2))
			b.Draw(sprites[i%16], batch.At(float32(i%16*4), 0))
		}
	})
	wantCalls(t, b, batch.CauseTextures)
	for i := range 16 {
		wantPixel(t, got, 4*i, 0, color.NRGBA{uint8(i), 0, 0, 255})
	}
}

func TestSortingByY(t *testing.T) {
	b := newBatch(t, nil)
	near, far := swatch(b, "near", red), swatch(b, "far", green)
	scene := func() {
		b.Draw(near, batch.At(0, 4).Origin(0, 1))
		b.DrawCropped(far, batch.R(0, 0, 4, 4), batch.At(0, 3).Origin(0, 1))
		b.DrawRect(batch.R(0, 0, 8, 2), batch.RGB(0, 0, 255))
	}
	wantRow(t, render(t, b, scene), blue, blue)
	b.SortByY(0, true)
	wantRow(t, render(t, b, scene), red, blue)
}

func TestOneMoreThanTheBufferHolds(t *testing.T) {
	b := newBatch(t, nil)
	under, over := swatch(b, "under", red), swatch(b, "over", green)
	for _, more := range []int{-2, -1, 0, 1, 0, -1, -gpu.MinRingRecords + 3, -3, 1} {
		got := render(t, b, func() {
			b.Draw(under, batch.At(0, 0).Scale(2, 1))
			for range gpu.MinRingRecords + more - 3 {
				b.Draw(under, batch.At(-9, -9))
			}
			b.DrawCropped(over, batch.R(0, 0, 4, 4), batch.At(4, 0))
		})
		wantRow(t, got, red, green, blank)
		wantCalls(t, b)
	}
}

// Mesa reads GALLIUM_TRACE as it starts, so the test runs itself again.
func TestMesaSeesTheDrawCallsThatStatsCounts(t *testing.T) {
	if os.Getenv("GALLIUM_TRACE") != "" {
		b := newBatch(t, nil)
		s := newStage(b, 1000)
		b.StartProfile(nil)
		for _, draw := range []func(){func() { drawWholeGame(b, s) }, s.plain, func() { s.plain(); b.Flush(); s.plain() }} {
			s.frame(draw)
			fmt.Println("calls", b.Stats().DrawCalls)
		}
		return
	}
	gltest.Context(t, 1, 1)
	if !strings.Contains(gl.GetString(gl.VERSION), "Mesa") {
		t.Skip("the driver is not Mesa")
	}
	trace := filepath.Join(t.TempDir(), "trace.xml")
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GALLIUM_TRACE="+trace)
	if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("calls 1\ncalls 1\ncalls 2\n")) {
		t.Fatalf("%v\n%s", err, out)
	}
	if draws := bytes.Count(must(os.ReadFile(trace)), []byte("method='draw_vbo'")); draws != 4 {
		t.Errorf("Mesa saw %d draw calls, want 4", draws)
	}
}
