package batch_test

import (
	"syscall/js"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/store/webfs"
	"github.com/atlaspack/atlaspack/batch"
)

// A whole program for a browser.
func ExampleUseCanvas() {
	check(batch.UseCanvas(js.Global().Get("document").Call("querySelector", "canvas")))
	b := must(batch.New(nil))
	sheet := must(b.Upload(must(atlas.Load(webfs.New("out"), "game.atlas.json"))))
	hero := must(sheet.Sprite("hero/idle"))

	frames := make(chan struct{}, 1)
	wake := js.FuncOf(func(js.Value, []js.Value) any { frames <- struct{}{}; return nil })
	for {
		js.Global().Call("requestAnimationFrame", wake)
		<-frames
		b.Begin(batch.Screen(640, 480))
		b.Clear(batch.RGB(20, 24, 40))
		b.Draw(hero, batch.At(320, 240))
		check(b.End())
	}
}
