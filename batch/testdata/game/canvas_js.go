package main

import (
	"syscall/js"

	"github.com/atlaspack/atlaspack/batch"
)

func openWindow() {
	document := js.Global().Get("document")
	canvas := document.Get("body").Call("appendChild", document.Call("createElement", "canvas"))
	check(batch.UseCanvas(canvas))
}
