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
	GenBuffers, DeleteBuffers, IsBuffer                = objectCalls("Buffer")
	GenFramebuffers, DeleteFramebuffers, IsFramebuffer = objectCalls("Framebuffer")
	GenQueries, DeleteQueries, IsQuery                 = objectCalls("Query")
	GenRenderbuffers, DeleteRenderbuffers, _           = objectCalls("Renderbuffer")
	GenSamplers, DeleteSamplers, _                     = objectCalls("Sampler")
	GenTextures, DeleteTextures, IsTexture             = objectCalls("Texture")
	GenVertexArrays, DeleteVertexArrays, IsVertexArray = objectCalls("VertexArray")
	_, _, IsProgram                                    = objectCalls("Program")
	_, _, IsShader                                     = objectCalls("Shader")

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

func objectCalls(kind string) (generate, remove func(int32, *uint32), is func(uint32) bool) {
	generate = func(count int32, first *uint32) {
		for i := range count {
			unsafe.Slice(first, count)[i] = own(call("create" + kind))
		}
	}
	remove = func(count int32, first *uint32) {
		for _, name := range unsafe.Slice(first, count) {
			disown("delete"+kind, name)
		}
	}
	is = func(name uint32) bool {
		object, exists := objects[name]
		return exists && object.value.Get("constructor").Get("name").String() == webGLClass(kind)
	}
	return generate, remove, is
}

func webGLClass(kind string) string {
	if kind == "VertexArray" {
		return "WebGLVertexArrayObject"
	}
	return "WebGL" + kind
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

// The calls that set uniforms.
var (
	Uniform1i        = func(location, value int32) { call("uniform1i", Object(uint32(location)), value) }
	Uniform1iv       = vectors[int32]("uniform1iv", 1, INT)
	Uniform2iv       = vectors[int32]("uniform2iv", 2, INT)
	Uniform3iv       = vectors[int32]("uniform3iv", 3, INT)
	Uniform4iv       = vectors[int32]("uniform4iv", 4, INT)
	Uniform1fv       = vectors[float32]("uniform1fv", 1, FLOAT)
	Uniform2fv       = vectors[float32]("uniform2fv", 2, FLOAT)
	Uniform3fv       = vectors[float32]("uniform3fv", 3, FLOAT)
	Uniform4fv       = vectors[float32]("uniform4fv", 4, FLOAT)
	UniformMatrix2fv = matrices("uniformMatrix2fv", 4)
	UniformMatrix3fv = matrices("uniformMatrix3fv", 9)
	UniformMatrix4fv = matrices("uniformMatrix4fv", 16)
)

func vectors[T int32 | float32](method string, size int32, kind uint32) func(int32, int32, *T) {
	return func(location, count int32, first *T) {
		call(method, Object(uint32(location)), stageNumbers(first, count*size, kind), 0, count*size)
	}
}

func matrices(method string, size int32) func(int32, int32, bool, *float32) {
	return func(location, count int32, transpose bool, first *float32) {
		call(method, Object(uint32(location)), transpose, stageNumbers(first, count*size, FLOAT), 0, count*size)
	}
}

// The calls that move buffers and pixels, each with one copy between Go and JavaScript.
var (
	AllocateBuffer = func(bytes int, usage uint32) { call("bufferData", ARRAY_BUFFER, bytes, usage) }
	WriteBuffer    = func(offset int, data []byte) error {
		call("bufferSubData", ARRAY_BUFFER, offset, stage(data, UNSIGNED_BYTE), 0, len(data))
		return nil
	}
	AllocateImage = func(target uint32, level, internal, width, height, layers int32, format, kind uint32) {
		if target == TEXTURE_2D {
			call("texImage2D", target, level, internal, width, height, 0, format, kind, nil)
		} else {
			call("texImage3D", target, level, internal, width, height, layers, 0, format, kind, nil)
		}
	}
	TexSubImage2D = func(x, y, width, height int32, format, kind uint32, texels []byte) {
		call("texSubImage2D", TEXTURE_2D, 0, x, y, width, height, format, kind, stage(texels, kind), 0)
	}
	TexSubImage3D = func(level, x, y, layer, width, height int32, pix []byte) {
		call("texSubImage3D", TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, RGBA, UNSIGNED_BYTE, stage(pix, UNSIGNED_BYTE), 0)
	}
	CompressedTexSubImage3D = func(level, x, y, layer, width, height int32, format uint32, blocks []byte) {
		call("compressedTexSubImage3D", TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, format, stage(blocks, UNSIGNED_BYTE), 0, len(blocks))
	}
	ClearBufferfv = func(buffer uint32, index int32, first *float32) {
		count := int32(1)
		if buffer == COLOR {
			count = 4
		}
		call("clearBufferfv", buffer, index, stageNumbers(first, count, FLOAT))
	}
	ReadPixels = func(width, height int32, pix []byte) {
		read := js.Global().Get("Uint8Array").New(len(pix))
		call("readPixels", 0, 0, width, height, RGBA, UNSIGNED_BYTE, read)
		js.CopyBytesToGo(pix, read)
	}
)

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
