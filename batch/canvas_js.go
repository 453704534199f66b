package batch

import (
	"syscall/js"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// UseCanvas makes the WebGL 2 context of a canvas, or of an OffscreenCanvas,
// the current one. Call it before [New], and again to change between canvases.
//
// If the canvas has no context yet, it gets one without multisampling or a
// depth buffer; for other attributes, call its getContext first. The browser
// is asked to restore the context if it is ever lost: see [ErrContextLost].
func UseCanvas(canvas js.Value) error { return gl.UseCanvas(canvas) }

// GLNameOf returns a name for a WebGLTexture, to pass at once to
// [Texture.CopyFromGL] or [Texture.CopyToGL].
func GLNameOf(texture js.Value) uint32 { return gl.Name(texture) }

// WebGLTexture returns the object that [Texture.GLName] stands for.
func (t *Texture) WebGLTexture() js.Value { return gl.Object(t.GLName()) }
