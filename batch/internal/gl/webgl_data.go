//go:build js

package gl

import (
	"syscall/js"
	"unsafe"
)

// staging is where data crosses into JavaScript, which cannot see Go's memory.
// Its fields are views of one buffer.
var staging struct {
	size                       int
	bytes, floats, ints, uints js.Value
}

func reserve(bytes int) {
	if bytes <= staging.size {
		return
	}
	staging.size = (bytes + bytes/4 + 1024) &^ 3
	buffer := js.Global().Get("ArrayBuffer").New(staging.size)
	view := func(kind string) js.Value { return js.Global().Get(kind).New(buffer) }
	staging.bytes, staging.floats = view("Uint8Array"), view("Float32Array")
	staging.ints, staging.uints = view("Int32Array"), view("Uint32Array")
}

// stage copies data to the start of staging, and returns the view for a kind of number.
func stage(data []byte, kind uint32) js.Value {
	reserve(len(data))
	js.CopyBytesToJS(staging.bytes, data)
	switch kind {
	case FLOAT:
		return staging.floats
	case INT:
		return staging.ints
	case UNSIGNED_INT:
		return staging.uints
	}
	return staging.bytes
}

// stageNumbers is stage for count numbers of a kind.
func stageNumbers[T int32 | float32](first *T, count int32, kind uint32) js.Value {
	return stage(unsafe.Slice((*byte)(unsafe.Pointer(first)), 4*count), kind)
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
