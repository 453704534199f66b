//go:build gles && !js

package main

import (
	"github.com/go-gl/gl/v3.0/gles2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const api = "OpenGL ES 3.0"

var contextHints = map[glfw.Hint]int{glfw.ClientAPI: glfw.OpenGLESAPI, glfw.ContextVersionMajor: 3}

// batch.New has loaded the binding before these are called.

func (*window) renderer() string { return gles2.GoStr(gles2.GetString(gles2.RENDERER)) }

func (w *window) readPixels(bottomUp []byte) {
	gles2.ReadPixels(0, 0, int32(w.size.X), int32(w.size.Y), gles2.RGBA, gles2.UNSIGNED_BYTE, gles2.Ptr(&bottomUp[0]))
}
