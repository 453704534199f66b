//go:build !gles && !js

package main

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func openWindow() {
	runtime.LockOSThread()
	check(glfw.Init())
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	must(glfw.CreateWindow(640, 480, "Game", nil, nil)).MakeContextCurrent()
}
