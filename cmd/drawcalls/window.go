//go:build !js

package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const keyHints = "1 2 3  mode        ↑ ↓  sprites        Esc  quit"

// GLFW must be called on the main thread.
func init() { runtime.LockOSThread() }

// A window is GLFW's. The one in window_js.go has the same methods.
type window struct {
	glfw *glfw.Window
	size image.Point // of the framebuffer
}

// openWindow makes a context current, without vsync, which would hide what a frame costs.
func openWindow(s *scene) (w *window, err error) {
	// Without a display, GLFW's Init logs and succeeds, and its next call panics.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = errors.New("there is no display; on a server, run it under xvfb-run")
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	for hint, value := range contextHints {
		glfw.WindowHint(hint, value)
	}
	glfw.WindowHint(glfw.Resizable, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	w = &window{}
	if w.glfw, err = glfw.CreateWindow(width, height, "drawcalls: "+s.name, nil, nil); err != nil {
		return nil, fmt.Errorf("no window with %s; update the graphics driver, or install Mesa: %w", api, err)
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(0)
	w.size = image.Pt(w.glfw.GetFramebufferSize())
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) { w.size = image.Pt(x, y) })
	return w, nil
}

var keyNames = map[glfw.Key]string{
	glfw.Key1: "1", glfw.Key2: "2", glfw.Key3: "3", glfw.KeySpace: keyNext, glfw.KeyUp: keyMore, glfw.KeyDown: keyFewer,
}

// onKey has press called for each key, during awaitFrame.
func (w *window) onKey(press func(key string)) {
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key == glfw.KeyEscape {
			w.glfw.SetShouldClose(true)
		} else if action == glfw.Press {
			press(keyNames[key])
		}
	})
}

// showChoice has nothing to add to the overlay.
func (*window) showChoice(mode, int) {}

func (*window) awaitFrame()    { glfw.PollEvents() }
func (w *window) swap()        { w.glfw.SwapBuffers() }
func (w *window) closed() bool { return w.glfw.ShouldClose() }
func (*window) close()         { glfw.Terminate() }

// mended reports whether what made the demo fail has passed.
func mended(error) bool { return false }
