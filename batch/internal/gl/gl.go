// Package gl is the part of OpenGL that package batch uses, on each of three
// APIs. The build picks one:
//
//	desktop.go  OpenGL 3.3 core
//	es.go       OpenGL ES 3.0, with -tags gles
//	webgl.go    WebGL 2, with GOOS=js
//
// All three export the same names. A function that is named after one of GL's
// does what that does, with go-gl's signature, except that strings and pixels
// are Go strings and slices. native.go documents the other functions.
package gl

import "errors"

// An API is a kind of OpenGL. The constant Built is the one in this program.
type API int

// The APIs.
const (
	Desktop API = iota
	ES
	WebGL
)

// ErrNoContext is the error for a call that went nowhere.
var ErrNoContext = errors.New(noContext)

// ErrContextLost is the error for using a context whose objects the browser has thrown away.
var ErrContextLost = errors.New("the browser has lost the WebGL context, and with it all that was in video memory; " +
	"close the batch, and make a new one after the canvas's webglcontextrestored event")

// Only returns names if this program is built for the API, or else none.
func (api API) Only(names ...uint32) []uint32 {
	if api != Built {
		return nil
	}
	return names
}
