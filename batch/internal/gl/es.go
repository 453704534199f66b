//go:build gles && !js

package gl

import "github.com/go-gl/gl/v3.0/gles2"

// Built is the API in this program.
const Built = ES

const (
	versionFormat = "OpenGL ES %d.%d"
	leastVersion  = 30
	wanted        = "OpenGL ES 3.0 or later (for desktop OpenGL, build without -tags gles)"
	noContext     = "no OpenGL ES context is current on this thread; " +
		"call runtime.LockOSThread, make an ES 3.0 context current, and use the batch only from that goroutine"
)

// The calls of EXT_disjoint_timer_query and KHR_debug.
var (
	GetQueryObjectui64v = gles2.GetQueryObjectui64vEXT
	PopDebugGroup       = gles2.PopDebugGroupKHR
	PushDebugGroup      = gles2.PushDebugGroupKHR
)

// PolygonMode does nothing: ES always fills.
func PolygonMode(_, _ uint32) {}
