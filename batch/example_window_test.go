//go:build !js

package batch_test

import (
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

// A whole program. Here and below, must and check stop at an error.
func Example() {
	runtime.LockOSThread() // on macOS, do this in init
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	win := must(glfw.CreateWindow(640, 480, "Game", nil, nil))
	win.MakeContextCurrent()

	a := must(atlas.Load(os.DirFS("out"), "game.atlas.json"))
	b := must(batch.New(nil))
	sheet := must(b.Upload(a))
	hero := must(sheet.Sprite("hero/idle"))
	for !win.ShouldClose() {
		b.Begin(batch.Screen(win.GetFramebufferSize()))
		b.Clear(batch.RGB(20, 24, 40))
		b.Draw(hero, batch.At(320, 240).Rotate(0.3))
		check(b.End())
		log.Println(b.Stats().DrawCalls) // 1
		win.SwapBuffers()
		glfw.PollEvents()
	}
	sheet.Release()
	check(b.Close())
}
