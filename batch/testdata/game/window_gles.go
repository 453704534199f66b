//go:build gles

package main

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func openWindow() {
	runtime.LockOSThread()
	check(glfw.Init())
	glfw.WindowHint(glfw.ClientAPI, glfw.OpenGLESAPI)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	must(glfw.CreateWindow(640, 480, "Game", nil, nil)).MakeContextCurrent()
}
