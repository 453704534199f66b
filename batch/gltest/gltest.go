// Package gltest gives tests a real context to draw on, of the API that package
// batch is built for. It is for tests only. OpenGL 3.3 and ES 3.0 need a display
// such as Xvfb; for WebGL 2, run the tests with the command in inchromium.
package gltest

import (
	"image"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// One context serves all tests, one at a time.
var (
	inUse sync.Mutex
	size  image.Point
)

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
	err := makeCurrent()
	if err == nil {
		t.Cleanup(detach)
		_, err = gl.Current()
	}
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("no GL: %v", err)
	} else if err != nil {
		t.Skipf("no GL (%s): %v", advice, err)
	}
	size = image.Pt(width, height)
	var framebuffer, pixels uint32
	gl.GenRenderbuffers(1, &pixels)
	gl.BindRenderbuffer(gl.RENDERBUFFER, pixels)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, 0, gl.RGBA8, int32(width), int32(height))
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
	})
}

// Pixels returns what is on the framebuffer that [Context] made.
func Pixels() *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: size})
	bottomUp := make([]byte, len(m.Pix))
	gl.ReadPixels(int32(size.X), int32(size.Y), bottomUp)
	end := len(m.Pix)
	for row := range slices.Chunk(bottomUp, m.Stride) {
		end -= copy(m.Pix[end-m.Stride:], row)
	}
	return m
}
