//go:build !js

package gltest

import (
	"errors"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

const advice = "try xvfb-run"

var window = sync.OnceValues(func() (w *glfw.Window, err error) {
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
	if gl.Built == gl.ES {
		glfw.WindowHint(glfw.ClientAPI, glfw.OpenGLESAPI)
	} else {
		glfw.WindowHint(glfw.ContextVersionMinor, 3)
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	}
	return glfw.CreateWindow(16, 16, "gltest", nil, nil)
})

func makeCurrent() error {
	w, err := window()
	if err == nil {
		w.MakeContextCurrent()
	}
	return err
}

func detach() { glfw.DetachCurrentContext() }
