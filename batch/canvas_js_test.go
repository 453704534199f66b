package batch_test

import (
	"errors"
	"slices"
	"syscall/js"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// newCanvas puts a canvas of the test's own in use.
func newCanvas(t *testing.T) (canvas, context js.Value) {
	gltest.Context(t, side, side)
	canvas = js.Global().Get("OffscreenCanvas").New(side, side)
	check(batch.UseCanvas(canvas))
	return canvas, canvas.Call("getContext", "webgl2")
}

// await does something, and waits until the browser has dealt with the event that it causes.
func await(canvas js.Value, event string, cause func()) {
	fired := make(chan struct{})
	listener := js.FuncOf(func(js.Value, []js.Value) any { close(fired); return nil })
	defer listener.Release()
	canvas.Call("addEventListener", event, listener, map[string]any{"once": true})
	cause()
	<-fired
	time.Sleep(time.Millisecond)
}

func TestALostContextIsReportedAndANewBatchDrawsOnceItIsRestored(t *testing.T) {
	canvas, context := newCanvas(t)
	b, saboteur := must(batch.New(&batch.Options{RestoreState: true})), context.Call("getExtension", "WEBGL_lose_context")
	sprite, target, material := swatch(b, "red", red), must(b.NewTarget("target", 4, 4)), shaded(b, "", "tint")
	b.StartProfile(nil)
	wantRow(t, render(t, b, inRow(b, sprite)), red)
	wantLost := func(when string) {
		_, uploadErr := b.Upload(swatches("green", green))
		_, materialErr := b.NewMaterial("dim", batch.MaterialOptions{Fragment: dimShader})
		_, readErr := target.Read()
		frameErr := tryFrame(b, func() { b.SetMaterial(material); inRow(b, sprite)() })
		for i, err := range []error{uploadErr, materialErr, readErr, frameErr, tryFrame(b, func() {})} {
			if !errors.Is(err, batch.ErrContextLost) {
				t.Errorf("%s, call %d gave %v", when, i, err)
			}
		}
	}
	await(canvas, "webglcontextlost", func() {
		saboteur.Call("loseContext")
		wantLost("before the event")
	})
	wantLost("after the event")
	if _, err := batch.New(nil); !errors.Is(err, batch.ErrContextLost) {
		t.Errorf("New gave %v", err)
	}
	await(canvas, "webglcontextrestored", func() { saboteur.Call("restoreContext") })
	wantLost("once it is restored")
	wantError(t, b.Close(), "never released")

	b = anotherBatch(t, nil)
	wantRow(t, render(t, b, inRow(b, swatch(b, "green", green))), green)
}

func TestEachBatchDrawsOnItsOwnCanvas(t *testing.T) {
	first, _ := newCanvas(t)
	b := anotherBatch(t, nil)
	sprite := swatch(b, "red", red)
	check(batch.UseCanvas(js.Global().Get("OffscreenCanvas").New(side, side)))
	other := anotherBatch(t, nil)
	wantRow(t, render(t, other, inRow(other, swatch(other, "green", green))), green)
	wantError(t, tryFrame(b, inRow(b, sprite)), "UseCanvas")
	wantRow(t, gltest.Pixels(), green)
	check(batch.UseCanvas(first))
	wantRow(t, render(t, b, inRow(b, sprite)), red)

	flat := js.Global().Get("OffscreenCanvas").New(side, side)
	flat.Call("getContext", "2d")
	wantError(t, batch.UseCanvas(flat), "no WebGL 2 context")
	wantError(t, batch.UseCanvas(js.Null()), "not a canvas")
}

func TestTheCallersOwnObjectsAreUsedAndPutBack(t *testing.T) {
	_, context := newCanvas(t)
	flat, theirs := context.Get("TEXTURE_2D"), context.Call("createTexture")
	context.Call("bindTexture", flat, theirs)
	context.Call("texStorage2D", flat, 1, context.Get("RGBA8"), 4, 4)
	b := anotherBatch(t, &batch.Options{RestoreState: true})
	from, to := must(b.NewTexture("from", solid(4, 4, green))), must(b.NewTexture("to", solid(4, 4, red)))
	check(from.CopyToGL(batch.GLNameOf(theirs)))
	check(to.CopyFromGL(batch.GLNameOf(theirs), true))
	for range 200 { // more than there are names to lend
		render(t, b, inRow(b, to.Sprite()))
	}
	wantRow(t, gltest.Pixels(), green)
	if !context.Call("getParameter", context.Get("TEXTURE_BINDING_2D")).Equal(theirs) || !context.Call("isTexture", to.WebGLTexture()).Bool() {
		t.Error("their texture is no longer bound, or ours is none")
	}
}

func TestCallsIntoJavaScriptDoNotGrowWithTheSprites(t *testing.T) {
	gltest.Context(t, side, side)
	canvas := js.Global().Get("OffscreenCanvas").New(side, side)
	calls := js.Global().Get("Array").New()
	js.Global().Get("Function").New("gl", "calls", `for (const name in gl) {
		const method = gl[name];
		if (typeof method === "function") gl[name] = (...args) => { calls.push(name); return method.apply(gl, args); };
	}`).Invoke(canvas.Call("getContext", "webgl2"), calls)
	check(batch.UseCanvas(canvas))
	b := anotherBatch(t, nil)
	sprite := swatch(b, "red", red)
	callsFor := func(sprites int) (names []string) {
		calls.Set("length", 0)
		check(tryFrame(b, inRow(b, slices.Repeat([]*batch.Sprite{sprite}, sprites)...)))
		for i := range calls.Length() {
			names = append(names, calls.Index(i).String())
		}
		return names
	}
	callsFor(1)
	few, many := callsFor(1), callsFor(20_000)
	uploads := slices.DeleteFunc(slices.Clone(many), func(name string) bool { return name != "bufferSubData" })
	if !slices.Equal(few, many) || len(uploads) != 1 {
		t.Errorf("one sprite took %v, and many took %v", few, many)
	}
}
