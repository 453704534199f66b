//go:build !js

package gl

import (
	"errors"
	"fmt"
	"sync"
	"time"
	"unsafe"
)

// A Context stands for the context that was current at one time.
type Context struct{}

// Err reports whether the context's objects can no longer be used. Only WebGL
// can tell; elsewhere, calls fail as they are made.
func (*Context) Err() error { return nil }

var binding struct {
	sync.Mutex
	loaded bool
}

// load fills go-gl's function table, which all contexts share.
func load() error {
	binding.Lock()
	defer binding.Unlock()
	if !binding.loaded {
		if err := initBinding(); err != nil {
			return fmt.Errorf("the driver lacks %w, or %w", err, ErrNoContext)
		}
		binding.loaded = true
	}
	return nil
}

// Current returns the current context, if it is new enough. No other call may
// come before the first that succeeds.
func Current() (*Context, error) {
	if err := load(); err != nil {
		return nil, err
	}
	version := GetString(VERSION)
	if version == "" {
		return nil, ErrNoContext
	}
	var major, minor int
	if _, err := fmt.Sscanf(version, versionFormat, &major, &minor); err != nil || major*10+minor < leastVersion {
		return nil, fmt.Errorf("the context's version is %q; ask for %s", version, wanted)
	}
	return &Context{}, nil
}

// Has reports whether the driver has an extension, which may then be used.
func Has(extension string) bool {
	var count int32
	GetIntegerv(NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if goStr(getStringi(EXTENSIONS, i)) == extension {
			return true
		}
	}
	return false
}

// GetString returns "" if no context is current.
func GetString(name uint32) string { return goStr(getString(name)) }

// ProvokingVertex does nothing: only a browser pays for the default.
func ProvokingVertex(uint32) {}

// AllocateBuffer gives the bound ARRAY_BUFFER fresh storage.
func AllocateBuffer(bytes int, usage uint32) { bufferData(ARRAY_BUFFER, bytes, nil, usage) }

// WriteBuffer fills part of the bound ARRAY_BUFFER, which must not be being drawn from.
func WriteBuffer(offset int, data []byte) error {
	mapped := mapBufferRange(ARRAY_BUFFER, offset, len(data), MAP_WRITE_BIT|MAP_INVALIDATE_RANGE_BIT|MAP_UNSYNCHRONIZED_BIT)
	if mapped == nil {
		if GetString(VERSION) == "" {
			return ErrNoContext
		}
		return errors.New("the driver would not map a vertex buffer; is the batch's own context the current one?")
	}
	// Go copies 2 MiB or more past the cache, which measures slower here.
	const chunk = 256 << 10
	room := unsafe.Slice((*byte)(mapped), len(data))
	for i := 0; i < len(data); i += chunk {
		copy(room[i:min(i+chunk, len(room))], data[i:])
	}
	if !unmapBuffer(ARRAY_BUFFER) {
		return errors.New("the driver lost a vertex buffer, as it may when the display mode changes")
	}
	return nil
}

// A Fence marks a place among the commands. The zero Fence has been passed.
type Fence uintptr

// NewFence returns a fence after the commands given so far.
func NewFence() Fence { return Fence(fenceSync(SYNC_GPU_COMMANDS_COMPLETE, 0)) }

// Wait returns once the buffers that were drawn from before f may be written.
func (f Fence) Wait() {
	for f != 0 && clientWaitSync(uintptr(f), SYNC_FLUSH_COMMANDS_BIT, uint64(time.Second)) == TIMEOUT_EXPIRED {
		continue
	}
}

// Delete frees f.
func (f Fence) Delete() {
	if f != 0 {
		deleteSync(uintptr(f))
	}
}

// AllocateImage is TexImage2D or, for an array, TexImage3D, with no pixels.
func AllocateImage(target uint32, level, internal, width, height, layers int32, format, kind uint32) {
	if target == TEXTURE_2D {
		texImage2D(target, level, internal, width, height, 0, format, kind, nil)
	} else {
		texImage3D(target, level, internal, width, height, layers, 0, format, kind, nil)
	}
}

// TexSubImage2D fills an area of the bound TEXTURE_2D.
func TexSubImage2D(x, y, width, height int32, format, kind uint32, texels []byte) {
	texSubImage2D(TEXTURE_2D, 0, x, y, width, height, format, kind, unsafe.Pointer(&texels[0]))
}

// TexSubImage3D fills an area of the bound TEXTURE_2D_ARRAY with RGBA bytes.
func TexSubImage3D(level, x, y, layer, width, height int32, pix []byte) {
	texSubImage3D(TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, RGBA, UNSIGNED_BYTE, unsafe.Pointer(&pix[0]))
}

// CompressedTexSubImage3D is [TexSubImage3D] for blocks.
func CompressedTexSubImage3D(level, x, y, layer, width, height int32, format uint32, blocks []byte) {
	compressedTexSubImage3D(TEXTURE_2D_ARRAY, level, x, y, layer, width, height, 1, format, int32(len(blocks)), unsafe.Pointer(&blocks[0]))
}

// ReadPixels reads RGBA bytes from the origin of the framebuffer.
func ReadPixels(width, height int32, pix []byte) {
	readPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, unsafe.Pointer(&pix[0]))
}

// ShaderSource gives a shader its text.
func ShaderSource(shader uint32, source string) {
	text, free := strs(source + "\x00")
	defer free()
	shaderSource(shader, 1, text, nil)
}

// GetShaderInfoLog returns what the compiler said.
func GetShaderInfoLog(shader uint32) string { return infoLog(shader, getShaderInfoLog) }

// GetProgramInfoLog returns what the linker said.
func GetProgramInfoLog(program uint32) string { return infoLog(program, getProgramInfoLog) }

func infoLog(name uint32, get func(uint32, int32, *int32, *uint8)) string {
	var length int32
	log := make([]byte, 8<<10)
	get(name, int32(len(log)), &length, &log[0])
	return string(log[:length])
}

// GetActiveUniform describes a program's uniform.
func GetActiveUniform(program, index uint32) (name string, elements int32, kind uint32) {
	var length int32
	GetProgramiv(program, ACTIVE_UNIFORM_MAX_LENGTH, &length)
	text := make([]byte, length+1)
	getActiveUniform(program, index, int32(len(text)), &length, &elements, &kind, &text[0])
	return string(text[:length]), elements, kind
}

// GetUniformLocation returns -1 for a uniform that the program lacks.
func GetUniformLocation(program uint32, name string) int32 {
	return getUniformLocation(program, unsafe.StringData(name+"\x00"))
}
