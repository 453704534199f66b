package browser

import (
	"errors"
	"io"
	"syscall/js"
)

// Await blocks until a promise is settled. Inside a callback from JavaScript it never returns.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// A Reader copies an ArrayBuffer into Go's memory.
type Reader struct {
	bytes js.Value
	read  int
}

// NewReader returns a reader of buffer.
func NewReader(buffer js.Value) *Reader {
	return &Reader{bytes: js.Global().Get("Uint8Array").New(buffer)}
}

func (r *Reader) Read(p []byte) (int, error) {
	n := js.CopyBytesToGo(p, r.bytes.Call("subarray", r.read))
	r.read += n
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n, nil
}
