package gltest

import (
	"errors"
	"sync"
	"syscall/js"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

const advice = "try go test -exec with gltest/inchromium"

var canvas = sync.OnceValue(func() js.Value { return js.Global().Get("OffscreenCanvas").New(16, 16) })

func makeCurrent() error {
	if js.Global().Get("OffscreenCanvas").IsUndefined() {
		return errors.New("this is not a browser")
	}
	return gl.UseCanvas(canvas())
}

func detach() {}
