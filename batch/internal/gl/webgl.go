//go:build js

package gl

import (
	"errors"
	"fmt"
	"syscall/js"
	"unsafe"
)

// Built is the API in this program.
const Built = WebGL

const noContext = "the batch's canvas is not the one in use; call batch.UseCanvas with it"

// A Context is a canvas's context from when it is made, or restored, until it is lost.
type Context struct {
	canvas, value js.Value
	lost          bool
	// methods are bound once, since a call by name decodes the name each time.
	methods map[string]js.Value
}

var (
	current  *Context
	contexts []*Context // one for each canvas that has been used
)

// UseCanvas makes a canvas's context current, and creates it if need be.
func UseCanvas(canvas js.Value) error {
	if canvas.Type() != js.TypeObject || canvas.Get("getContext").Type() != js.TypeFunction {
		return fmt.Errorf("%v is not a canvas", canvas)
	}
	for _, c := range contexts {
		if c.canvas.Equal(canvas) {
			current = c
			return nil
		}
	}
	// Sprites smooth their own edges, so multisampling would only cost.
	value := canvas.Call("getContext", "webgl2", map[string]any{"antialias": false, "depth": false})
	if value.IsNull() {
		return errors.New("the canvas gives no WebGL 2 context: the browser lacks it or has it turned off, or the canvas already has another kind")
	}
	current = &Context{canvas: canvas, value: value, methods: map[string]js.Value{}}
	index := len(contexts)
	contexts = append(contexts, current)
	canvas.Call("addEventListener", "webglcontextlost", js.FuncOf(func(_ js.Value, event []js.Value) any {
		event[0].Call("preventDefault") // or the browser would never restore it
		contexts[index] = contexts[index].lose()
		return nil
	}))
	return nil
}

// lose ends c, and returns the context that takes its place.
func (c *Context) lose() *Context {
	next := *c
	c.lost = true
	forgetObjectsOf(c)
	if current == c {
		current = &next
	}
	return &next
}

// Current returns the context of the last [UseCanvas].
func Current() (*Context, error) {
	if current == nil {
		return nil, ErrNoContext
	}
	return current, current.Err()
}

// Err reports whether the context's objects can no longer be used.
func (c *Context) Err() error {
	switch {
	case c.lost:
		return ErrContextLost
	case c != current:
		return ErrNoContext
	case call("isContextLost").Bool(): // the event comes later
		return ErrContextLost
	}
	return nil
}

// call calls a method of the current context.
func call(name string, args ...any) js.Value {
	method, bound := current.methods[name]
	if !bound {
		method = current.value.Get(name).Call("bind", current.value)
		current.methods[name] = method
	}
	return method.Invoke(args...)
}

// number reads an answer that may also be a bool, or null once the context is lost.
func number(v js.Value) float64 {
	switch {
	case v.Type() == js.TypeNumber:
		return v.Float()
	case v.Truthy():
		return 1
	}
	return 0
}

// text reads an answer that may be null.
func text(v js.Value) string {
	if v.IsNull() {
		return ""
	}
	return v.String()
}

// store puts an answer of one value or an array where GL would.
func store[T int32 | float32](answer js.Value, to *T) {
	if answer.Type() != js.TypeObject {
		*to = T(number(answer))
		return
	}
	values := unsafe.Slice(to, answer.Length())
	for i := range values {
		values[i] = T(number(answer.Index(i)))
	}
}
