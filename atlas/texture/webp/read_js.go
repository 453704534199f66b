package webp

import (
	_ "embed"
	"image"
	"io"
	"slices"
	"sync"
	"syscall/js"

	"github.com/atlaspack/atlaspack/atlas/internal/browser"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
)

//go:embed worker.js
var workerSource string

var workerURL = sync.OnceValue(func() js.Value {
	blob := js.Global().Get("Blob").New([]any{workerSource}, map[string]any{"type": "text/javascript"})
	return js.Global().Get("URL").Call("createObjectURL", blob)
})

// decode has the browser decode a file in a worker if it is to pause, which our
// own decoder cannot. That one is for when the browser will not: it explains a
// damaged file, and reads a page that is past the limits of WebGL.
func decode(file []byte, pace pngread.Pace, p pause.Func) (m *image.NRGBA, err error) {
	size, err := webpread.Size(file)
	if p == nil || err != nil || !js.Global().Get("Worker").Truthy() {
		return webpread.DecodePaced(file, pace)
	}
	err = pace.Run(size.X*size.Y, func() (err error) {
		m, err = decodeInBrowser(file, size, p)
		return err
	})
	return m, err
}

func decodeInBrowser(file []byte, size image.Point, p pause.Func) (*image.NRGBA, error) {
	bytes := js.Global().Get("Uint8Array").New(len(file))
	done := 0
	for step := range slices.Chunk(file, pause.StepBytes) {
		done += js.CopyBytesToJS(bytes.Call("subarray", done), step)
		if err := p(); err != nil {
			return nil, err
		}
	}
	pixels := inWorker(bytes)
	if err := p(); err != nil {
		return nil, err
	}
	if !pixels.Truthy() || pixels.Get("byteLength").Int() != 4*size.X*size.Y {
		return webpread.Decode(file)
	}
	m := image.NewNRGBA(image.Rectangle{Max: size})
	_, err := io.ReadFull(p.Reader(browser.NewReader(pixels)), m.Pix)
	return m, err
}

// inWorker returns the ArrayBuffer of a file's pixels, or else null or undefined.
func inWorker(file js.Value) js.Value {
	answer := make(chan js.Value, 1)
	listener := js.FuncOf(func(_ js.Value, event []js.Value) any {
		answer <- event[0].Get("data") // an error event has none
		return nil
	})
	defer listener.Release()
	worker := js.Global().Get("Worker").New(workerURL())
	defer worker.Call("terminate")
	worker.Set("onmessage", listener)
	worker.Set("onerror", listener)
	worker.Call("postMessage", file, []any{file.Get("buffer")})
	return <-answer
}
