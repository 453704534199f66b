package batch_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

func TestClipsNestOnTheFramebufferAndOnATarget(t *testing.T) {
	b := newBatch(t, nil)
	everything := batch.R(-999, -999, 9999, 9999)
	scene := func() {
		b.PushClip(batch.R(-5, 2, 25, 10))
		b.DrawRect(everything, batch.RGB(255, 0, 0))
		b.SetCamera(screen.LookAt(16, 16).Zoom(2))
		b.PushClip(batch.R(5, 3, 1e9, 1e9))
		b.Clear(batch.RGB(0, 255, 0))
		b.PushClip(batch.R(0, 0, 1, 1))
		b.DrawRect(everything, batch.White)
		b.PopClip()
		b.PopClip()
		b.PopClip()
		b.DrawRect(batch.R(20, 20, 1, 1), batch.RGB(0, 0, 255))
	}
	want := solid(side, side, blank)
	fill(want, image.Rect(0, 2, 20, 12), red)
	fill(want, image.Rect(10, 6, 20, 12), green)
	fill(want, image.Rect(40, 40, 42, 42), blue)
	wantImage(t, render(t, b, scene), (*image.RGBA)(want), 0, nil)

	target := must(b.NewTarget("target", side, side))
	wantImage(t, render(t, b, func() {
		b.SetTarget(target)
		scene()
		b.SetTarget(nil)
		b.Draw(target.Sprite(), batch.At(0, 0))
	}), (*image.RGBA)(want), 0, nil)
}

func TestATargetKeepsItsPictureAndTheWindowItsView(t *testing.T) {
	b := newBatch(t, nil)
	first, second := must(b.NewTarget("first", 8, 4)), must(b.NewTarget("second", 12, 4))
	render(t, b, func() {
		b.SetTarget(first)
		b.DrawRect(batch.R(0, 0, 4, 4), batch.RGB(255, 0, 0))
	})
	wantRow(t, render(t, b, func() {
		b.SetCamera(screen.LookAt(28, 32))
		b.PushClip(batch.R(4, 0, 99, 99))
		b.SetTarget(second)
		b.Clear(batch.RGB(0, 255, 0))
		b.Draw(first.Sprite(), batch.At(4, 0))
		b.SetTarget(nil)
		b.Draw(second.Sprite(), batch.At(0, 0))
		b.PopClip()
	}), blank, blank, red, green, blank)
}

func TestARetainedLayerDrawsAsItsSpritesWould(t *testing.T) {
	b := newBatch(t, nil)
	s := newStage(b, 0)
	var sprites []*batch.Sprite
	for i := range 10 {
		sprites = append(sprites, swatch(b, fmt.Sprint(i), color.NRGBA{uint8(25 * i), 255, 0, 200}))
	}
	b.SortByY(1, true)
	scene := func() {
		r := rand.New(rand.NewPCG(1, 7))
		for i := range 100 {
			b.SetLayer(r.IntN(3))
			b.Draw(sprites[i%10], randomPose(r).op())
		}
		b.DrawNineSlice(s.sprites[0][0], 20, 9, batch.At(9, 9))
		b.DrawText(s.font, "map", batch.At(9, 30))
	}
	var layer *batch.Retained
	wantRow(t, render(t, b, func() {
		b.SetCamera(screen.LookAt(28, 32))
		b.Draw(swatch(b, "before", red), batch.At(-4, 0))
		layer = must(b.Retain("map", scene))
		b.Draw(swatch(b, "after", blue), batch.At(0, 0))
	}), red, blue, blank)
	wantCalls(t, b)

	r := rand.New(rand.NewPCG(2, 7))
	for range 5 {
		camera := randomCamera(r)
		want := render(t, b, func() { b.SetCamera(camera); scene() })
		direct := b.Stats()
		wantImage(t, render(t, b, func() { b.SetCamera(camera); b.DrawRetained(layer) }), want, 0, nil)
		if got := b.Stats(); got.BytesUploaded != 0 || got.Sprites != direct.Sprites || got.DrawCalls != direct.DrawCalls {
			t.Errorf("retained %+v, direct %+v", got, direct)
		}
	}
}

func TestARetainedLayerTakesItsPlaceAmongLayers(t *testing.T) {
	b := newBatch(t, nil)
	layer := must(b.Retain("wide", func() { b.DrawRect(batch.R(0, 0, 8, 4), batch.RGB(0, 255, 0)) }))
	empty := must(b.Retain("empty", func() {}))
	b.StartProfile(nil)
	for _, byY := range []bool{false, true} {
		b.SortByY(1, byY)
		wantRow(t, render(t, b, func() {
			b.SetLayer(1)
			b.DrawRetained(layer)
			b.DrawRetained(empty)
			b.DrawRect(batch.R(0, 0, 4, 4), batch.RGB(255, 0, 0))
			b.SetLayer(0)
			b.DrawRect(batch.R(0, 0, 12, 4), batch.RGB(0, 0, 255))
		}), red, green, blue)
		wantCalls(t, b, batch.CauseRetained, batch.CauseRetained)
	}
}

var hostileFeatures = append(gl.Desktop.Only(gl.COLOR_LOGIC_OP, gl.POLYGON_SMOOTH, gl.PRIMITIVE_RESTART, gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE7),
	gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD, gl.SAMPLE_ALPHA_TO_COVERAGE)

var hostileStores = append(gl.WebGL.Only(gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL), gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS)

// meddle leaves the context as a renderer of something else might.
func meddle(t *testing.T) {
	var sampler, buffer uint32
	gl.GenSamplers(1, &sampler) // it wants mip levels, so it turns textures black
	gl.GenBuffers(1, &buffer)
	for unit := range uint32(16) {
		gl.BindSampler(unit, sampler)
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		gl.BindTexture(gl.TEXTURE_2D, 0)
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, 0)
	}
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for _, setting := range hostileStores {
		gl.PixelStorei(setting, 1)
	}
	for _, feature := range hostileFeatures {
		gl.Enable(feature)
	}
	gl.CullFace(gl.FRONT_AND_BACK)
	gl.Scissor(0, 0, 0, 0)
	gl.Viewport(3, 3, 3, 3)
	gl.Disable(gl.BLEND)
	gl.BlendEquationSeparate(gl.MIN, gl.MIN)
	gl.BlendFuncSeparate(gl.ZERO, gl.ZERO, gl.ZERO, gl.ZERO)
	gl.ColorMask(false, false, false, false)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.POINT)
	t.Cleanup(func() {
		gl.DeleteSamplers(1, &sampler)
		gl.DeleteBuffers(1, &buffer)
	})
}

func TestTwoBatchesAndTheCallersGLShareAContext(t *testing.T) {
	first := newBatch(t, nil)
	meddle(t)
	second := anotherBatch(t, nil)
	ours, theirs := swatch(first, "ours", red), must(must(second.Upload(swatches("theirs", green))).Sprite("theirs"))
	for range 2 {
		first.Begin(screen)
		second.Begin(screen.LookAt(28, 32))
		first.Draw(ours, batch.At(0, 0).Scale(3, 1))
		second.Draw(theirs, batch.At(0, 0).Scale(3, 1))
		meddle(t)
		first.Flush()
		first.Draw(ours, batch.At(8, 0))
		meddle(t)
		check(second.End())
		check(first.End())
		wantRow(t, gltest.Pixels(), red, green, red, green, blank)
	}
	wantError(t, tryFrame(first, inRow(first, theirs)), `"theirs" belongs to another batch`)
}

// docs/drawing.md promises these.
func TestTheStateThatEndLeaves(t *testing.T) {
	b := newBatch(t, nil)
	get := func(name uint32) (value int32) {
		gl.GetIntegerv(name, &value)
		return value
	}
	want := map[uint32]int32{
		gl.DRAW_FRAMEBUFFER_BINDING: get(gl.DRAW_FRAMEBUFFER_BINDING), gl.READ_FRAMEBUFFER_BINDING: get(gl.READ_FRAMEBUFFER_BINDING),
		gl.CURRENT_PROGRAM: 0, gl.VERTEX_ARRAY_BINDING: 0, gl.ARRAY_BUFFER_BINDING: 0, gl.ACTIVE_TEXTURE: gl.TEXTURE0,
		gl.BLEND: 1,
	}
	for _, feature := range hostileFeatures {
		want[feature] = 0
	}
	meddle(t)
	render(t, b, func() {
		b.SetTarget(must(b.NewTarget("target", 4, 4)))
		b.PushClip(batch.R(0, 0, 2, 2))
		b.Draw(swatch(b, "red", red), batch.At(0, 0))
		b.PopClip()
	})
	for name, value := range want {
		if get(name) != value {
			t.Errorf("state %#x is %d, want %d", name, get(name), value)
		}
	}
}
