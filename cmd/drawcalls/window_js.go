package main

import (
	"errors"
	"image"
	"sync"
	"syscall/js"
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

const keyHints = "1 2 3  mode        ↑ ↓  sprites"

var document = js.Global().Get("document")

// canvas is the page's, or a new one on a page that has none.
var canvas = sync.OnceValue(func() js.Value {
	element := document.Call("querySelector", "canvas")
	if element.IsNull() {
		element = document.Get("body").Call("appendChild", document.Call("createElement", "canvas"))
	}
	element.Set("width", width)
	element.Set("height", height)
	return element
})

func webGL() js.Value { return canvas().Call("getContext", "webgl2") }

// A window is the canvas. It talks to web/page.js in events: it hears each
// "press" of a key or a button, and says what it is "showing".
type window struct {
	size         image.Point
	scene        *scene
	frames       chan struct{}
	wake, listen js.Func
}

func openWindow(s *scene) (*window, error) {
	if err := batch.UseCanvas(canvas()); err != nil {
		return nil, err
	}
	w := &window{size: image.Pt(width, height), scene: s, frames: make(chan struct{}, 1)}
	w.wake = js.FuncOf(func(js.Value, []js.Value) any {
		w.frames <- struct{}{}
		return nil
	})
	return w, nil
}

func (w *window) onKey(press func(key string)) {
	w.listen = js.FuncOf(func(_ js.Value, event []js.Value) any {
		press(event[0].Get("detail").String())
		return nil
	})
	canvas().Call("addEventListener", "press", w.listen)
}

func (w *window) showChoice(current mode, sprites int) {
	var names, modes []any
	for _, s := range scenes {
		names = append(names, s.name)
	}
	for _, m := range w.scene.modes() {
		modes = append(modes, string(m))
	}
	showing := map[string]any{
		"scenes": names, "scene": w.scene.name, "about": w.scene.about,
		"modes": modes, "mode": string(current), "sprites": sprites, "renderer": w.renderer(),
	}
	canvas().Call("dispatchEvent", js.Global().Get("CustomEvent").New("showing", map[string]any{"detail": showing}))
}

// awaitFrame returns inside the browser's callback, which lasts until Go next waits.
func (w *window) awaitFrame() {
	js.Global().Call("requestAnimationFrame", w.wake)
	<-w.frames
}

// swap leaves that to the browser, so a frame's time here is the page's share alone.
func (*window) swap() {}

func (*window) closed() bool { return false }

func (w *window) close() {
	if w.listen.Truthy() {
		canvas().Call("removeEventListener", "press", w.listen)
	}
	w.listen.Release()
	w.wake.Release()
}

func (*window) renderer() string {
	gl := webGL()
	name := gl.Get("RENDERER")
	if info := gl.Call("getExtension", "WEBGL_debug_renderer_info"); info.Truthy() {
		name = info.Get("UNMASKED_RENDERER_WEBGL")
	}
	return gl.Call("getParameter", name).String()
}

func (*window) readPixels(bottomUp []byte) {
	gl, read := webGL(), js.Global().Get("Uint8Array").New(len(bottomUp))
	gl.Call("readPixels", 0, 0, width, height, gl.Get("RGBA"), gl.Get("UNSIGNED_BYTE"), read)
	js.CopyBytesToGo(bottomUp, read)
}

// mended waits for a lost context to be restored.
func mended(err error) bool {
	if !errors.Is(err, batch.ErrContextLost) {
		return false
	}
	for webGL().Call("isContextLost").Bool() {
		time.Sleep(100 * time.Millisecond)
	}
	return true
}
