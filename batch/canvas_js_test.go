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

// WebGL refuses a call if any sampler of its shader has a texture of the wrong kind, read or not.
func TestTheCallersTexturesOnSpareUnitsStopNothing(t *testing.T) {
	_, context := newCanvas(t)
	b := anotherBatch(t, nil)
	sprites := []*batch.Sprite{swatch(b, "red", red), swatch(b, "green", green), swatch(b, "blue", blue)}
	array := context.Get("TEXTURE_2D_ARRAY")
	context.Call("activeTexture", context.Get("TEXTURE3"))
	context.Call("bindTexture", array, context.Call("createTexture"))
	context.Call("texStorage3D", array, 1, context.Get("R8UI"), 1, 1, 1)
	context.Call("texParameteri", array, context.Get("TEXTURE_MIN_FILTER"), context.Get("NEAREST"))
	context.Call("texParameteri", array, context.Get("TEXTURE_MAG_FILTER"), context.Get("NEAREST"))
	wantRow(t, render(t, b, inRow(b, sprites...)), red, green, blue)
}

// Only browsers on Metal and Direct3D have the extension, so this one is given a stand-in.
func TestFlatValuesComeFromTheFirstVertexWhereThatIsCheaper(t *testing.T) {
	const first, last = 0x8E4D, 0x8E4E
	gltest.Context(t, side, side)
	for _, restore := range []bool{false, true} {
		canvas := js.Global().Get("OffscreenCanvas").New(side, side)
		state := js.Global().Get("Function").New("gl", "mode", `const state = { mode };
			const { getExtension, getParameter, drawArraysInstanced } = gl;
			const extension = { provokingVertexWEBGL(mode) { state.mode = mode; } };
			gl.getExtension = name => name === "WEBGL_provoking_vertex" ? extension : getExtension.call(gl, name);
			gl.getParameter = name => name === 0x8E4F ? state.mode : getParameter.call(gl, name);
			gl.drawArraysInstanced = (...args) => { state.drawn = state.mode; drawArraysInstanced.apply(gl, args); };
			return state;`).Invoke(canvas.Call("getContext", "webgl2"), last)
		check(batch.UseCanvas(canvas))
		b, want := must(batch.New(&batch.Options{RestoreState: restore})), last
		if restore {
			want = first
			state.Set("mode", first)
		}
		wantRow(t, render(t, b, func() { b.DrawRect(batch.R(0, 0, 4, 4), batch.White) }), white)
		if drawn, left := state.Get("drawn").Int(), state.Get("mode").Int(); drawn != first || left != want {
			t.Errorf("with RestoreState %v, it drew with %#x and left %#x", restore, drawn, left)
		}
		check(b.Close())
	}
}

func TestTimesThatTheDriverDisownsAreLeftOut(t *testing.T) {
	_, context := newCanvas(t)
	driver := js.Global().Get("Function").New("gl", `const driver = { disturbed: false };
		const { getExtension, getParameter } = gl;
		gl.getExtension = name => name === "EXT_disjoint_timer_query_webgl2" || getExtension.call(gl, name);
		gl.getParameter = name => name === 0x8FBB ? driver.disturbed : getParameter.call(gl, name);
		gl.beginQuery = gl.endQuery = gl.getQuery = () => null;
		gl.getQueryParameter = () => 1000;
		return driver;`).Invoke(context)
	b := anotherBatch(t, nil)
	for disturbed, want := range map[bool]time.Duration{false: time.Microsecond, true: 0} {
		driver.Set("disturbed", disturbed)
		b.StartProfile(nil)
		render(t, b, func() { b.DrawRect(batch.R(0, 0, 4, 4), batch.White) })
		if got := b.StopProfile().Calls[0].GPU; got != want {
			t.Errorf("disturbed %v: the call took %v", disturbed, got)
		}
	}
}
