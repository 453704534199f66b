package batch_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// tilted shows the tests' screen leaning away at the top, and depths of -10 to 10.
var tilted = [16]float32{2.0 / side, 0, 0, 0, 0, -2.0 / side, 0, -0.9 / side, 0, 0, 0.05, 0.02, -1, 1, 0, 1.5}

func integers(name uint32) (values [4]int32) {
	gl.GetIntegerv(name, &values[0])
	return values
}

// drawOn binds a framebuffer with a depth buffer until the test ends. It
// returns what reads the bytes that the framebuffer holds.
func drawOn(t *testing.T, format uint32, samples int) (read func() *image.RGBA) {
	var framebuffer uint32
	var buffers [2]uint32
	tests := uint32(integers(gl.DRAW_FRAMEBUFFER_BINDING)[0])
	gl.GenFramebuffers(1, &framebuffer)
	gl.GenRenderbuffers(2, &buffers[0])
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	t.Cleanup(func() {
		gl.DeleteFramebuffers(1, &framebuffer)
		gl.DeleteRenderbuffers(2, &buffers[0])
	})
	if int(integers(gl.MAX_SAMPLES)[0]) < samples {
		t.Skipf("the driver has no framebuffers with %d samples", samples)
	}
	for i, attachment := range []uint32{gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffers[i])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), []uint32{format, gl.DEPTH_COMPONENT24}[i], side, side)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffers[i])
	}
	gl.ClearBufferfv(gl.COLOR, 0, &new([4]float32)[0])
	gl.ClearBufferfv(gl.DEPTH, 0, new(float32(1)))
	return func() *image.RGBA {
		if samples > 0 {
			gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, tests)
			gl.BlitFramebuffer(0, 0, side, side, 0, 0, side, side, gl.COLOR_BUFFER_BIT, gl.NEAREST)
			gl.BindFramebuffer(gl.FRAMEBUFFER, tests)
			defer gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		}
		return gltest.Pixels()
	}
}

func TestTheCallersViewportIsDrawnIn(t *testing.T) {
	b := newBatch(t, &batch.Options{UseViewport: true})
	target := must(b.NewTarget("target", 2, 2))
	gl.Viewport(8, 4, 32, 48)
	b.Begin(batch.Screen(16, 16))
	b.Clear(batch.RGB(0, 0, 255))
	b.SetTarget(target)
	b.DrawRect(batch.R(0, 0, 2, 2), batch.RGB(0, 255, 0))
	b.SetTarget(nil)
	b.Draw(target.Sprite(), batch.At(15, 15))
	b.PushClip(batch.R(1, 2, 3, 4))
	b.DrawRect(batch.R(-9, -9, 99, 99), batch.RGB(255, 0, 0))
	b.Flush() // a clip among others, and then a whole call's
	b.DrawRect(batch.R(3, -9, 99, 99), batch.White)
	b.PopClip()
	check(b.End())
	want := solid(side, side, blank)
	fill(want, image.Rect(8, 12, 40, 60), blue)
	fill(want, image.Rect(38, 57, 40, 60), green)
	fill(want, image.Rect(10, 18, 16, 30), red)
	fill(want, image.Rect(14, 18, 16, 30), white)
	wantImage(t, gltest.Pixels(), (*image.RGBA)(want), 0, nil)
	if got := integers(gl.VIEWPORT); got != [4]int32{8, 4, 32, 48} {
		t.Errorf("the viewport is %v", got)
	}
}

func TestAProjectionDrawsInRightPerspective(t *testing.T) {
	b := newBatch(t, nil)
	camera, target := screen.Project(tilted), must(b.NewTarget("target", side, side))
	if got := camera.ToScreen(batch.V(0, 0)); math.Hypot(float64(got.X)-32.0/3, float64(got.Y)-32.0/3) > 1e-4 {
		t.Errorf("the world's origin is at %v", got)
	}
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 15))
		a, images := randomAtlas(r)
		sheet, p, want := must(b.Upload(a)), randomPose(r), newReference(batch.Linear)
		want.draw(images[0], p, camera)
		wantImage(t, render(t, b, func() {
			if seed%2 == 1 {
				b.SetTarget(target)
				b.Clear(batch.Color{})
				defer b.Draw(target.Sprite(), batch.At(0, 0))
				defer b.SetTarget(nil)
			}
			b.SetCamera(camera)
			b.Draw(must(sheet.Sprite("0")), p.op())
		}), want.image(), offGrid(4), want.unsure)
		sheet.Release()
	}
}

func TestADepthLeftOverFromAMatrixHidesNothing(t *testing.T) {
	b := newBatch(t, nil)
	wantRow(t, render(t, b, func() {
		b.SetDepth(-5)
		b.DrawRect(batch.R(0, 0, 4, 4), batch.White)
	}), white)
}

func TestBillboardsObeyTheCallersDepthTest(t *testing.T) {
	for name, camera := range map[string]batch.Camera{
		"flat": screen, "projected": screen.Project([16]float32{2.0 / side, 0, 0, 0, 0, -2.0 / side, 0, 0, 0, 0, 2, 0, -1, 1, -1, 1}),
	} {
		t.Run(name, func(t *testing.T) {
			b := newBatch(t, &batch.Options{UseDepthTest: true, Filter: batch.Nearest})
			drawOn(t, gl.RGBA8, 0)
			holed := solid(8, 4, red)
			fill(holed, image.Rect(4, 0, 8, 4), blank)
			near := must(b.NewTexture("near", holed)).Sprite()
			layer := must(b.Retain("far", func() { b.DrawRect(batch.R(0, 0, 16, 4), batch.RGB(0, 0, 255)) }))
			gl.ClearBufferfv(gl.DEPTH, 0, new(float32(0.6))) // the caller's wall
			gl.Enable(gl.DEPTH_TEST)
			defer gl.Disable(gl.DEPTH_TEST)
			wantRow(t, render(t, b, func() {
				b.SetCamera(camera)
				b.SetDepth(0.2)
				b.Draw(near, batch.At(0, 0))
				b.SetDepth(0.4)
				b.DrawRect(batch.R(0, 0, 8, 4), batch.RGB(0, 255, 0))
				b.SetDepth(0.7)
				b.DrawRect(batch.R(0, 0, 20, 4), batch.White)
				b.SetDepth(0.5)
				b.DrawRetained(layer)
			}), red, green, blue, blue, blank)
		})
	}
}

// glState reads what a batch might change.
func glState() (state [][4]int32) {
	for _, name := range slices.Concat([]uint32{
		gl.BLEND, gl.VIEWPORT, gl.SCISSOR_BOX, gl.COLOR_WRITEMASK, gl.CURRENT_PROGRAM, gl.VERTEX_ARRAY_BINDING,
		gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA,
		gl.ARRAY_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER_BINDING, gl.PIXEL_PACK_BUFFER_BINDING, gl.ACTIVE_TEXTURE,
		gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING, gl.PACK_ALIGNMENT,
	}, gl.Desktop.Only(gl.POLYGON_MODE), hostileFeatures, hostileStores) {
		state = append(state, integers(name))
	}
	defer gl.ActiveTexture(uint32(integers(gl.ACTIVE_TEXTURE)[0]))
	for unit := range uint32(20) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		state = append(state, integers(gl.TEXTURE_BINDING_2D), integers(gl.TEXTURE_BINDING_2D_ARRAY), integers(gl.SAMPLER_BINDING))
	}
	return state
}

func TestRestoreStatePutsEverythingBack(t *testing.T) {
	gltest.Context(t, side, side)
	meddle(t)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	want := glState()
	unchanged := func(after string) {
		t.Helper()
		if got := glState(); !slices.Equal(got, want) {
			t.Fatalf("after %s the state is\n%v, want\n%v", after, got, want)
		}
	}
	b := anotherBatch(t, &batch.Options{RestoreState: true})
	unchanged("New")
	target, material := must(b.NewTarget("target", 4, 4)), shaded(b, "uniform Texture base;", "clamped(base, uv)")
	check(material.SetTexture("base", target))
	sprite := must(must(b.Upload(cracked())).Sprite("cracked"))
	unchanged("making resources")
	check(tryFrame(b, func() {
		unchanged("Clear")
		useEverything(b)
		check(target.Update(solid(4, 4, green)))
		must(target.Read())
		unchanged("the frame's work")
		b.SetMaterial(material)
		b.Draw(sprite, batch.At(0, 0))
	}))
	unchanged("End")
	wantRow(t, gltest.Pixels(), green)
}

func TestTexturesPassToAndFromTheCallersGL(t *testing.T) {
	b := newBatch(t, nil)
	faint, pixels := color.NRGBA{255, 0, 0, 128}, solid(4, 4, blue)
	pixels.SetNRGBA(0, 0, faint)
	var theirs uint32
	gl.GenTextures(1, &theirs)
	defer gl.DeleteTextures(1, &theirs)
	ours, target := must(b.NewTexture("ours", solid(4, 4, blank))), must(b.NewTarget("target", 4, 4))
	gl.BindTexture(gl.TEXTURE_2D, theirs)
	gl.AllocateImage(gl.TEXTURE_2D, 0, gl.RGBA8, 4, 4, 1, gl.RGBA, gl.UNSIGNED_BYTE)
	gl.TexSubImage2D(0, 0, 4, 4, gl.RGBA, gl.UNSIGNED_BYTE, pixels.Pix)
	meddle(t)

	check(ours.CopyFromGL(theirs, false))
	for _, got := range []*image.RGBA{render(t, b, inRow(b, ours.Sprite())), must(ours.Read())} {
		wantPixel(t, got, 0, 0, faint)
		wantPixel(t, got, 3, 3, blue)
	}
	render(t, b, func() {
		b.SetTarget(target)
		b.DrawRect(batch.R(0, 0, 4, 1), batch.RGB(0, 255, 0))
		check(target.CopyToGL(theirs))
	})
	for _, attach := range []func(){
		func() { gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, theirs, 0) },
		func() { gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target.GLName(), 0, 0) },
	} {
		got := image.NewRGBA(pixels.Rect)
		attach()
		gl.ReadPixels(4, 4, got.Pix)
		wantPixel(t, got, 0, 0, green)
		wantPixel(t, got, 0, 1, blank)
	}
	wantError(t, ours.CopyFromGL(target.GLName(), true), `"ours"`, "not a TEXTURE_2D")
	wantError(t, target.CopyFromGL(theirs, false), "only premultiplied")
}

func TestATextureIsUpdatedInPartAndReadBack(t *testing.T) {
	b := newBatch(t, nil)
	texture, patch := must(b.NewTexture("fog", solid(8, 4, red))), image.NewGray(image.Rect(4, 0, 8, 2))
	check(texture.Update(patch))
	check(texture.Update(solid(8, 4, green).SubImage(image.Rect(1, 3, 2, 4))))
	for _, got := range []*image.RGBA{render(t, b, inRow(b, texture.Sprite())), must(texture.Read())} {
		wantRow(t, got, red, color.NRGBA{A: 255})
		wantPixel(t, got, 4, 2, red)
		wantPixel(t, got, 1, 3, green)
	}
	wantError(t, texture.Update(solid(9, 1, red)), `"fog"`, "outside")
	texture.Release()
	wantError(t, texture.Update(patch), "released")
}
