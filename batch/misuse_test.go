package batch_test

import (
	"errors"
	"image"
	"runtime"
	"testing"

	"golang.org/x/image/font/basicfont"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

func TestMisuseIsNamedAndTheNextFrameIsClean(t *testing.T) {
	b := newBatch(t, nil)
	sprite, target, plain := swatch(b, "hero", red), must(b.NewTarget("mirror", 4, 4)), must(b.NewTexture("photo", solid(1, 1, red)))
	mirrored := must(b.Retain("mirrored", inRow(b, target.Sprite())))
	reader := shaded(b, "uniform Texture ramp;", "repeated(ramp, uv)")
	for want, misuse := range map[string]func(){
		"nil or zero Sprite":                     func() { b.Draw(nil, batch.At(0, 0)); b.Draw(&batch.Sprite{}, batch.At(0, 0)) },
		`"hero" was drawn outside Begin and End`: func() { check(b.End()); b.Draw(sprite, batch.At(0, 0)); b.Begin(screen) },
		"DrawRect was called outside":            func() { check(b.End()); b.DrawRect(batch.Rect{}, batch.White) },
		"End was called outside":                 func() { check(b.End()) },
		"the frame before had no End":            func() { b.Begin(screen) },
		"Screen(width, height)":                  func() { b.SetCamera(batch.Camera{}) },
		"PopClip has no PushClip":                b.PopClip,
		"PushClip has no PopClip":                func() { b.PushClip(batch.Rect{}) },
		`"hero" has no nine-slice borders`:       func() { b.DrawNineSlice(sprite, 9, 9, batch.At(0, 0)) },
		`"mirror" cannot be drawn on itself`:     func() { b.SetTarget(target); inRow(b, target.Sprite())() },
		`"mirror", which is being drawn on`:      func() { b.SetTarget(target); b.DrawRetained(mirrored) },
		`"photo" cannot be drawn on`:             func() { b.SetTarget(plain); inRow(b, sprite)() },
		`"ramp" has no texture`:                  func() { b.SetMaterial(reader); inRow(b, sprite)() },
		"a retained layer is nil":                func() { b.DrawRetained(nil) },
		`the font of text "hello" is nil`:        func() { b.DrawText(nil, "hello", batch.At(0, 0)) },
		`reads target "mirror" while drawing on it`: func() {
			b.SetTarget(target)
			private := reader.Clone("private")
			check(private.SetTexture("ramp", target))
			b.SetMaterial(private)
			inRow(b, sprite)()
		},
	} {
		wantError(t, tryFrame(b, misuse), want)
		wantRow(t, render(t, b, inRow(b, sprite)), red)
	}
	_, err := b.Retain("map", func() { b.SetCamera(screen) })
	wantError(t, err, `retained layer "map": SetCamera cannot be retained`)
	render(t, b, func() {})

	wantError(t, tryFrame(b, func() {
		b.Draw(sprite, batch.At(0, 0))
		_, err = b.Retain("last", func() { _ = b.Close() })
	}), "closed")
	wantError(t, err, "closed")
}

func TestBadAtlasesAndSizesAreRefused(t *testing.T) {
	b := newBatch(t, nil)
	var most, layers int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &most)
	gl.GetIntegerv(gl.MAX_ARRAY_TEXTURE_LAYERS, &layers)
	for want, spoil := range map[string]func(*atlas.Atlas){
		"not just its metadata": func(a *atlas.Atlas) { a.Pages[0].Image = nil },
		"its image is (4,4)":    func(a *atlas.Atlas) { a.Pages[0].Size.X++ },
		"there is no page 1":    func(a *atlas.Atlas) { a.Sprites[0].Page = 1 },
		"limit": func(a *atlas.Atlas) {
			for range layers {
				a.Pages = append(a.Pages, a.Pages[0])
			}
		},
	} {
		a := swatches("hero", red)
		spoil(a)
		sheet, err := b.Upload(a)
		wantError(t, err, want)
		_, err = sheet.Sprite("hero")
		wantError(t, err, "the sheet is nil")
	}
	_, err := b.NewTexture("wide", image.NewNRGBA(image.Rect(0, 0, int(most)+1, 1)))
	wantError(t, err, `"wide"`, "over this driver's limit")
	_, err = b.NewTarget("empty", 0, 5)
	wantError(t, err, `"empty"`, "no pixels")
	_, err = batch.New(&batch.Options{TextureSlots: 9})
	wantError(t, err, "1 to 8")
	if live := b.Live(); live != (batch.Live{}) {
		t.Errorf("%+v", live)
	}
	_, err = must(b.Upload(swatches("hero/idle", red))).Sprite("hero/idel")
	wantError(t, err, `did you mean "hero/idle"`)
}

func TestAMissingContextIsAnError(t *testing.T) {
	if gl.Built == gl.WebGL {
		t.Skip("a browser has one thread")
	}
	b := newBatch(t, nil)
	sprite := swatch(b, "red", red)
	render(t, b, inRow(b, sprite))
	elsewhere := make(chan []error)
	go func() {
		_, newErr := batch.New(nil)
		_, uploadErr := b.Upload(swatches("red", red))
		_, materialErr := b.NewMaterial("dim", batch.MaterialOptions{Fragment: dimShader})
		elsewhere <- []error{newErr, uploadErr, materialErr, tryFrame(b, inRow(b, sprite))}
	}()
	for i, err := range <-elsewhere {
		if !errors.Is(err, batch.ErrNoContext) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
	wantRow(t, render(t, b, inRow(b, sprite)), red)
}

// glObjects counts the context's objects of each kind.
func glObjects() (counts [7]int) {
	for kind, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsProgram, gl.IsShader, gl.IsFramebuffer, gl.IsVertexArray, gl.IsQuery} {
		for name := range uint32(50_000) { // Mesa counts names up from 1
			if is(name) {
				counts[kind]++
			}
		}
	}
	return counts
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // what had a finalizer, as JavaScript's values do, goes only now
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// useEverything makes one of each resource, draws with it, and returns them all.
func useEverything(b *batch.Batch) []interface{ Release() } {
	sheet, target, d := must(b.Upload(swatches("a", red))), must(b.NewTarget("minimap", 4, 4)), must(b.NewDynamic("avatars", nil))
	sprite, font := must(sheet.Sprite("a")), b.NewFont(basicfont.Face7x13)
	layer, m := must(b.Retain("map", inRow(b, sprite))), must(b.NewMaterial("add", batch.MaterialOptions{Blend: batch.BlendAdd}))
	check(sheet.Replace(must(b.Upload(swatches("a", green)))))
	abandoned := must(b.Stage("loading", swatches("a", red)))
	must(abandoned.Step())
	b.SetTarget(target)
	b.SetMaterial(m)
	b.DrawRetained(layer)
	b.SetTarget(nil)
	b.Scope("text", func() { b.DrawText(font, "ab", batch.At(0, 0)) })
	inRow(b, target.Sprite(), must(d.Add("avatar", solid(2, 2, red))))()
	return []interface{ Release() }{sheet, target, d, font, layer, m, abandoned}
}

func TestNothingLeaksOverALongRun(t *testing.T) {
	b := newBatch(t, nil)
	if gl.Built != gl.WebGL { // whose timers finish only between the browser's frames
		b.StartProfile(&batch.ProfileOptions{Limit: 64})
	}
	run := func(frames int) ([7]int, int64) {
		for frame := range frames {
			render(t, b, func() {
				if frame%50 == 0 {
					shaded(b, "", "tint").Release()
				}
				for _, resource := range useEverything(b) {
					resource.Release()
				}
			})
		}
		return glObjects(), liveHeap()
	}
	objects, heap := run(20)
	goroutines := runtime.NumGoroutine()
	laterObjects, laterHeap := run(500)
	if laterObjects != objects || laterHeap > heap+16<<10 || runtime.NumGoroutine() > goroutines {
		t.Errorf("GL objects went from %v to %v, and the heap from %d to %d", objects, laterObjects, heap, laterHeap)
	}
	if live, err := b.Live(), b.Close(); live != (batch.Live{}) || err != nil {
		t.Errorf("%+v, %v", live, err)
	}
}

func TestCloseFreesAndNamesWhatWasNeverReleased(t *testing.T) {
	gltest.Context(t, side, side)
	before := glObjects()
	b := must(batch.New(nil))
	b.StartProfile(nil)
	var resources []interface{ Release() }
	render(t, b, func() { resources = useEverything(b) })
	shaded(b, "", "tint").Clone("test")
	if live := b.Live(); live.Textures != 5 || live.Materials != 3 || live.Fonts != 1 || live.Retained != 1 || live.TextureBytes != 2*256*256*4+3*64 {
		t.Errorf("%+v", live)
	}
	wantError(t, b.Close(), `never released: dynamic atlas "avatars", font "13 px", material "add", material "test" (2 of them), `+
		`retained layer "map", sheet "atlas of a", sheet "loading", target "minimap"`)
	if after := glObjects(); after != before {
		t.Errorf("GL objects went from %v to %v", before, after)
	}
	for _, resource := range resources {
		resource.Release()
	}
	_, err := b.Upload(swatches("a", red))
	if !errors.Is(err, batch.ErrReleased) || !errors.Is(tryFrame(b, b.Flush), batch.ErrReleased) || b.Close() != nil {
		t.Errorf("a closed batch gave %v", err)
	}
}
