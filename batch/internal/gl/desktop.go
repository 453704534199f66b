//go:build !gles && !js

package gl

import "github.com/go-gl/gl/v3.3-core/gl"

// The two bindings have the same calls, but an import serves only its own file.
//go:generate sh -c "sed -f es_binding.sed desktop_binding.go >es_binding.go"

// Built is the API in this program.
const Built = Desktop

const (
	versionFormat = "%d.%d"
	leastVersion  = 33
	wanted        = "OpenGL 3.3 or later with the core profile (for OpenGL ES, build with -tags gles)"
	noContext     = "no OpenGL context is current on this thread; " +
		"call runtime.LockOSThread, make a 3.3 core context current, and use the batch only from that goroutine"
)

// The calls that the other APIs lack, or have as extensions.
var (
	GetQueryObjectui64v = gl.GetQueryObjectui64v
	PolygonMode         = gl.PolygonMode
	PopDebugGroup       = gl.PopDebugGroup
	PushDebugGroup      = gl.PushDebugGroup
)
