package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"os"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atlaspack/atlaspack/batch"
)

type window struct{ *glfw.Window }

// openWindow makes a context current, without vsync, which would hide what a frame costs.
func openWindow(title string) (w window, err error) {
	// Without a display, GLFW's Init logs and succeeds, and its next call panics.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = errors.New("there is no display; on a server, run it under xvfb-run")
		}
	}()
	if err := glfw.Init(); err != nil {
		return w, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Resizable, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	if w.Window, err = glfw.CreateWindow(width, height, title, nil, nil); err != nil {
		return w, fmt.Errorf("no window with OpenGL 3.3; update the graphics driver, or install Mesa: %w", err)
	}
	w.MakeContextCurrent()
	glfw.SwapInterval(0)
	return w, gl.Init()
}

func (w window) close() { glfw.Terminate() }

func (w window) renderer() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

func cameraFor(framebuffer image.Point) batch.Camera {
	return batch.Screen(framebuffer.X, framebuffer.Y).Fit(width, height)
}

// capture reads what has been drawn and not yet swapped.
func capture(m *image.RGBA) {
	for y := range m.Rect.Dy() {
		gl.ReadPixels(0, int32(m.Rect.Dy()-1-y), int32(m.Rect.Dx()), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&m.Pix[y*m.Stride]))
	}
}

// save leaves an earlier file as it was if encode fails.
func save(file string, encode func(io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

func savePNG(file string, m image.Image) error {
	return save(file, func(w io.Writer) error { return png.Encode(w, m) })
}
