// Package pause lets long work share one thread with a game. WebAssembly never
// takes the thread from a goroutine, so the work has to offer it.
package pause

import "io"

// A Func is called between small steps of work. It blocks for as long as the
// thread is needed elsewhere, and ends the work with an error. Nil never does either.
type Func func() error

// StepBytes is how much to read or check between pauses.
const StepBytes = 64 << 10

// Now calls f, unless it is nil.
func (f Func) Now() error {
	if f == nil {
		return nil
	}
	return f()
}

// Reader returns a reader of r that pauses before each step.
func (f Func) Reader(r io.Reader) io.Reader {
	if f == nil {
		return r
	}
	return reader{r, f}
}

type reader struct {
	from  io.Reader
	pause Func
}

func (r reader) Read(p []byte) (int, error) {
	if err := r.pause(); err != nil {
		return 0, err
	}
	return r.from.Read(p[:min(len(p), StepBytes)])
}
