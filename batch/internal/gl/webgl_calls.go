//go:build js

package gl

import (
	"syscall/js"
	"unsafe"
)

// The calls that pass only numbers.
var (
	ActiveTexture          = func(unit uint32) { call("activeTexture", unit) }
	BlendEquationSeparate  = func(color, alpha uint32) { call("blendEquationSeparate", color, alpha) }
	BlendFuncSeparate      = func(a, b, c, d uint32) { call("blendFuncSeparate", a, b, c, d) }
	CheckFramebufferStatus = func(target uint32) uint32 { return uint32(number(call("checkFramebufferStatus", target))) }
	ColorMask              = func(r, g, b, a bool) { call("colorMask", r, g, b, a) }
	CullFace               = func(face uint32) { call("cullFace", face) }
	Disable                = func(feature uint32) { call("disable", feature) }
	DrawArraysInstanced    = func(mode uint32, first, count, instances int32) {
		call("drawArraysInstanced", mode, first, count, instances)
	}
	Enable                  = func(feature uint32) { call("enable", feature) }
	EnableVertexAttribArray = func(index uint32) { call("enableVertexAttribArray", index) }
	EndQuery                = func(target uint32) { call("endQuery", target) }
	Finish                  = func() { call("finish") }
	GetError                = func() uint32 { return uint32(number(call("getError"))) }
	IsEnabled               = func(feature uint32) bool { return call("isEnabled", feature).Truthy() }
	PixelStorei             = func(setting uint32, value int32) { call("pixelStorei", setting, value) }
	Scissor                 = func(x, y, width, height int32) { call("scissor", x, y, width, height) }
	TexParameteri           = func(target, setting uint32, value int32) { call("texParameteri", target, setting, value) }
	VertexAttribDivisor     = func(index, divisor uint32) { call("vertexAttribDivisor", index, divisor) }
	Viewport                = func(x, y, width, height int32) { call("viewport", x, y, width, height) }

	BlitFramebuffer = func(x0, y0, x1, y1, toX0, toY0, toX1, toY1 int32, mask, filter uint32) {
		call("blitFramebuffer", x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter)
	}
	RenderbufferStorageMultisample = func(target uint32, samples int32, format uint32, width, height int32) {
		call("renderbufferStorageMultisample", target, samples, format, width, height)
	}
	TexStorage3D = func(target uint32, levels int32, format uint32, width, height, layers int32) {
		call("texStorage3D", target, levels, format, width, height, layers)
	}
	VertexAttribIPointerWithOffset = func(index uint32, size int32, kind uint32, stride int32, offset uintptr) {
		call("vertexAttribIPointer", index, size, kind, stride, offset)
	}
	VertexAttribPointerWithOffset = func(index uint32, size int32, kind uint32, normalized bool, stride int32, offset uintptr) {
		call("vertexAttribPointer", index, size, kind, normalized, stride, offset)
	}
)

// The calls that make, use and delete objects.
var (
	GenBuffers       = generator("createBuffer")
	GenFramebuffers  = generator("createFramebuffer")
	GenQueries       = generator("createQuery")
	GenRenderbuffers = generator("createRenderbuffer")
	GenSamplers      = generator("createSampler")
	GenTextures      = generator("createTexture")
	GenVertexArrays  = generator("createVertexArray")

	DeleteBuffers       = deleter("deleteBuffer")
	DeleteFramebuffers  = deleter("deleteFramebuffer")
	DeleteQueries       = deleter("deleteQuery")
	DeleteRenderbuffers = deleter("deleteRenderbuffer")
	DeleteSamplers      = deleter("deleteSampler")
	DeleteTextures      = deleter("deleteTexture")
	DeleteVertexArrays  = deleter("deleteVertexArray")

	IsBuffer      = recogniser("WebGLBuffer")
	IsFramebuffer = recogniser("WebGLFramebuffer")
	IsProgram     = recogniser("WebGLProgram")
	IsQuery       = recogniser("WebGLQuery")
	IsShader      = recogniser("WebGLShader")
	IsTexture     = recogniser("WebGLTexture")
	IsVertexArray = recogniser("WebGLVertexArrayObject")

	CreateProgram = func() uint32 { return own(call("createProgram")) }
	CreateShader  = func(stage uint32) uint32 { return own(call("createShader", stage)) }
	DeleteProgram = func(program uint32) { disown("deleteProgram", program) }
	DeleteShader  = func(shader uint32) { disown("deleteShader", shader) }

	BeginQuery       = binder("beginQuery")
	BindBuffer       = binder("bindBuffer")
	BindFramebuffer  = binder("bindFramebuffer")
	BindRenderbuffer = binder("bindRenderbuffer")
	BindSampler      = binder("bindSampler")
	BindTexture      = binder("bindTexture")
	BindVertexArray  = func(array uint32) { call("bindVertexArray", Object(array)) }
	UseProgram       = func(program uint32) { call("useProgram", Object(program)) }

	AttachShader  = func(program, shader uint32) { call("attachShader", Object(program), Object(shader)) }
	CompileShader = func(shader uint32) { call("compileShader", Object(shader)) }
	LinkProgram   = func(program uint32) { call("linkProgram", Object(program)) }
	ShaderSource  = func(shader uint32, source string) { call("shaderSource", Object(shader), source) }

	FramebufferRenderbuffer = func(target, attachment, kind, buffer uint32) {
		call("framebufferRenderbuffer", target, attachment, kind, Object(buffer))
	}
	FramebufferTexture2D = func(target, attachment, kind, texture uint32, level int32) {
		call("framebufferTexture2D", target, attachment, kind, Object(texture), level)
	}
	FramebufferTextureLayer = func(target, attachment, texture uint32, level, layer int32) {
		call("framebufferTextureLayer", target, attachment, Object(texture), level, layer)
	}
)

func generator(method string) func(int32, *uint32) {
	return func(count int32, first *uint32) {
		for i := range count {
			unsafe.Slice(first, count)[i] = own(call(method))
		}
	}
}

func deleter(method string) func(int32, *uint32) {
	return func(count int32, first *uint32) {
		for _, name := range unsafe.Slice(first, count) {
			disown(method, name)
		}
	}
}

func recogniser(class string) func(uint32) bool {
	return func(name uint32) bool {
		object, exists := objects[name]
		return exists && object.value.InstanceOf(js.Global().Get(class))
	}
}

func binder(method string) func(target, name uint32) {
	return func(target, name uint32) { call(method, target, Object(name)) }
}

// The calls that ask.
var (
	GetProgramInfoLog = func(program uint32) string { return text(call("getProgramInfoLog", Object(program))) }
	GetProgramiv      = func(program, what uint32, to *int32) { store(call("getProgramParameter", Object(program), what), to) }
	GetQueryiv        = func(target, what uint32, to *int32) { *to = int32(Name(call("getQuery", target, what))) }
	GetShaderInfoLog  = func(shader uint32) string { return text(call("getShaderInfoLog", Object(shader))) }
	GetShaderiv       = func(shader, what uint32, to *int32) { store(call("getShaderParameter", Object(shader), what), to) }
	GetString         = func(what uint32) string { return text(call("getParameter", what)) }
	Has               = func(extension string) bool { return call("getExtension", extension).Truthy() }

	// A query's result is 0 until the browser has had a turn: nothing can wait for it.
	GetQueryObjectuiv   = queryParameter[uint32]
	GetQueryObjectui64v = queryParameter[uint64]

	GetUniformfv = func(program uint32, location int32, to *float32) {
		store(call("getUniform", Object(program), Object(uint32(location))), to)
	}
	GetActiveUniform = func(program, index uint32) (name string, elements int32, kind uint32) {
		info := call("getActiveUniform", Object(program), index)
		if info.IsNull() {
			return "", 0, 0
		}
		return info.Get("name").String(), int32(info.Get("size").Int()), uint32(info.Get("type").Int())
	}
	GetIntegerv = func(what uint32, to *int32) {
		answer := call("getParameter", what)
		if answer.Type() == js.TypeObject && answer.Get("length").IsUndefined() {
			*to = int32(Name(answer))
		} else {
			store(answer, to)
		}
	}
)

func queryParameter[T uint32 | uint64](query, what uint32, to *T) {
	*to = 0
	if object := Object(query); !object.IsNull() {
		*to = T(number(call("getQueryParameter", object, what)))
	}
}

// ProvokingVertex needs WEBGL_provoking_vertex, which a lost context no longer has.
func ProvokingVertex(convention uint32) {
	if extension := call("getExtension", "WEBGL_provoking_vertex"); extension.Truthy() {
		extension.Call("provokingVertexWEBGL", convention)
	}
}

// The calls that WebGL lacks.
var (
	PolygonMode    = func(_, _ uint32) {}
	PopDebugGroup  = func() {}
	PushDebugGroup = func(_, _ uint32, _ int32, _ *uint8) {}
)

// A Fence has nothing to do, since the browser puts writes after earlier draws.
type Fence uintptr

// NewFence returns the zero Fence.
func NewFence() Fence { return 0 }

// Wait does nothing.
func (Fence) Wait() {}

// Delete does nothing.
func (Fence) Delete() {}
