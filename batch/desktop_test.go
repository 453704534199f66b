//go:build !gles && !js

package batch_test

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// These tests need what only desktop GL has.

func TestColoursAreTheSameOnAnSRGBFramebuffer(t *testing.T) {
	b := newBatch(t, nil)
	brown := color.NRGBA{128, 64, 32, 255}
	scene := func() {
		b.Clear(batch.ColorOf(brown))
		b.Draw(swatch(b, "brown", brown), batch.At(4, 0))
		b.DrawRect(batch.R(8, 0, 4, 4), batch.RGBA(0, 200, 0, 100))
	}
	want := render(t, b, scene)
	drawOn(t, gl.SRGB8_ALPHA8, 0)
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	check(tryFrame(b, scene))
	if !gl.IsEnabled(gl.FRAMEBUFFER_SRGB) {
		t.Error("FRAMEBUFFER_SRGB was left off")
	}
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	wantRow(t, gltest.Pixels(), brown, brown)
	wantImage(t, gltest.Pixels(), want, 1, nil)
}

// pixelsFilled counts the pixels that the rasteriser hands on while draw runs.
func pixelsFilled(draw func()) (count uint32) {
	var query uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	gl.BeginQuery(gl.SAMPLES_PASSED, query)
	draw()
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return count
}

func TestPartsFillFewerPixels(t *testing.T) {
	gltest.Context(t, 256, 256)
	b := anotherBatch(t, nil)
	whole, inParts := packBothWays(t, pack.DefaultOptions(), cutOuts(rand.New(rand.NewPCG(1, 13))))
	filled := func(a *atlas.Atlas) uint32 {
		sprite := must(must(b.Upload(a)).Sprite("0"))
		return pixelsFilled(func() {
			b.Begin(batch.Screen(256, 256))
			b.Draw(sprite, batch.At(0, 0).Scale(4, 4))
			check(b.End())
		})
	}
	if got, all := filled(inParts), filled(whole); got > all*6/10 || b.Stats().Sprites != 1 {
		t.Errorf("parts fill %d pixels, and the whole sprite %d; %+v", got, all, b.Stats())
	}
}

func TestScopesAreDebugGroups(t *testing.T) {
	b := newBatch(t, nil)
	if !glfw.ExtensionSupported("GL_KHR_debug") {
		t.Skip("the driver has no debug groups")
	}
	sprite := swatch(b, "red", red)
	b.StartProfile(&batch.ProfileOptions{Filter: ownScopes})
	var events []string
	gl.DebugMessageCallback(func(_, kind, _, _ uint32, _ int32, message string, _ unsafe.Pointer) {
		if kind == gl.DEBUG_TYPE_PUSH_GROUP || kind == gl.DEBUG_TYPE_POP_GROUP {
			events = append(events, message)
		}
	}, nil)
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	defer gl.Disable(gl.DEBUG_OUTPUT)
	render(t, b, func() {
		b.Scope("world", inRow(b, sprite))
		b.Scope("ui", inRow(b, sprite))
	})
	if want := []string{"world", "world", "ui", "ui", "draw: world, ui", "draw: world, ui"}; !slices.Equal(events, want) {
		t.Errorf("got %q, want %q", events, want)
	}
}
