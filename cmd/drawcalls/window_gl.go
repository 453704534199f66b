//go:build !gles && !js

package main

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const api = "OpenGL 3.3"

var contextHints = map[glfw.Hint]int{
	glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
	glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
}

// batch.New has loaded the binding before these are called.

func (*window) renderer() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

func (w *window) readPixels(bottomUp []byte) {
	gl.ReadPixels(0, 0, int32(w.size.X), int32(w.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&bottomUp[0]))
}
