// Package gltest gives tests a real OpenGL 3.3 core context to draw on. It is
// for tests only, and needs a display such as Xvfb.
package gltest

import (
	"errors"
	"image"
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// One hidden window serves all tests, one at a time.
var (
	window = sync.OnceValues(openWindow)
	inUse  sync.Mutex
	size   image.Point
)

func openWindow() (w *glfw.Window, err error) {
	if runtime.GOOS == "darwin" {
		return nil, errors.New("macOS opens windows only on the main thread, where tests do not run")
	}
	// Without a display, Init logs and succeeds, and the next call panics.
	defer func() {
		if failure, ok := recover().(error); ok {
			err = failure
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	if w, err = glfw.CreateWindow(16, 16, "gltest", nil, nil); err != nil {
		return nil, err
	}
	w.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	return w, gl.Init()
}

// Context makes a context current on the test's goroutine until the test ends,
// with a clear framebuffer of the given size bound. A GL error left at the end
// fails the test. Without GL the test is skipped, or fails if CI is set.
//
// Subtests run on goroutines of their own, so each calls Context, and their
// parent does not.
func Context(t testing.TB, width, height int) {
	t.Helper()
	inUse.Lock()
	runtime.LockOSThread()
	t.Cleanup(func() {
		runtime.UnlockOSThread()
		inUse.Unlock()
	})
	w, err := window()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("no OpenGL 3.3: %v", err)
	} else if err != nil {
		t.Skipf("no OpenGL 3.3 (try xvfb-run): %v", err)
	}
	w.MakeContextCurrent()
	size = image.Pt(width, height)
	var framebuffer, pixels uint32
	gl.GenRenderbuffers(1, &pixels)
	gl.BindRenderbuffer(gl.RENDERBUFFER, pixels)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, int32(width), int32(height))
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixels)
	gl.ClearBufferfv(gl.COLOR, 0, &new([4]float32)[0])
	t.Cleanup(func() {
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("GL error %#x", code)
		}
		gl.DeleteFramebuffers(1, &framebuffer)
		gl.DeleteRenderbuffers(1, &pixels)
		glfw.DetachCurrentContext()
	})
}

// Pixels returns what is on the framebuffer that [Context] made.
func Pixels() *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		gl.ReadPixels(0, int32(size.Y-1-y), int32(size.X), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.Pix[y*m.Stride:]))
	}
	return m
}
