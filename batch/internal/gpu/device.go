// Package gpu makes every GL call of package batch. It assumes nothing about
// the state that other code left in the context.
package gpu

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// ErrNoContext is the error for a GL call that went nowhere.
var ErrNoContext = errors.New("no OpenGL context is current on this thread; " +
	"call runtime.LockOSThread, make a 3.3 core context current, and use the batch only from that goroutine")

// A Device is one batch's share of a context.
type Device struct {
	// MaxSide and MaxLayers are the driver's limits on a texture.
	MaxSide, MaxLayers int
	// Binds and Bytes count texture binds for drawing and bytes sent. The
	// owner resets them.
	Binds, Bytes int

	host        Host
	callers     callerState
	dialect     dialect
	shaders     []*Shader
	drawsParts  bool
	vertexArray uint32
	ring        ring
	rows, cells table
	pass        pass
	debugDepth  int32 // how many debug groups the driver can nest; 0 without KHR_debug
	openGroups  int32
	queries     []Timer // free for reuse

	// Whatever GL is given a pointer to escapes to the heap, so it lives here.
	scratch *scratch
}

type scratch struct {
	integers [4 * maxSlots]int32
	floats   [4 * maxSlots]float32
	name     uint32
	elapsed  uint64
	label    [MaxLabel + 1]byte
}

var loading struct {
	sync.Mutex
	done bool
}

// load fills go-gl's function table, which all contexts share.
func load() error {
	loading.Lock()
	defer loading.Unlock()
	if !loading.done {
		if err := gl.Init(); err != nil {
			return fmt.Errorf("the driver lacks %w, or %w", err, ErrNoContext)
		}
		loading.done = true
	}
	return nil
}

// Open returns a device on the current context.
func Open(host Host) (*Device, error) {
	if err := load(); err != nil {
		return nil, err
	}
	version := gl.GetString(gl.VERSION)
	if version == nil {
		return nil, ErrNoContext
	}
	var major, minor int
	if _, err := fmt.Sscanf(gl.GoStr(version), "%d.%d", &major, &minor); err != nil || major*10+minor < 33 {
		return nil, fmt.Errorf("the context is OpenGL %q; ask for version 3.3 or later with the core profile", gl.GoStr(version))
	}
	d := &Device{host: host, dialect: dialect{version: desktopGLSL}, scratch: new(scratch)}
	defer d.Guard().End()
	d.MaxSide = int(d.integer(gl.MAX_TEXTURE_SIZE))
	d.MaxLayers = int(d.integer(gl.MAX_ARRAY_TEXTURE_LAYERS))
	for i := range uint32(d.integer(gl.NUM_EXTENSIONS)) {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) {
		case "GL_KHR_debug":
			d.debugDepth = d.integer(gl.MAX_DEBUG_GROUP_STACK_DEPTH)
		case "GL_ARB_gpu_shader5":
			d.dialect.indexed = strings.HasPrefix(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe")
		}
	}
	d.vertexArray = d.generate(gl.GenVertexArrays)
	gl.BindVertexArray(d.vertexArray)
	for location := range uint32(attributes) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, 1)
	}
	gl.BindVertexArray(0)
	return d, nil
}

// Close deletes the device's own objects.
func (d *Device) Close() {
	d.closeRing()
	d.delete(gl.DeleteVertexArrays, d.vertexArray)
	d.delete(gl.DeleteTextures, d.rows.name)
	d.delete(gl.DeleteTextures, d.cells.name)
	for _, query := range d.queries {
		d.delete(gl.DeleteQueries, uint32(query))
	}
}

func (d *Device) integer(name uint32) int32 {
	d.scratch.integers[0] = 0
	gl.GetIntegerv(name, &d.scratch.integers[0])
	return d.scratch.integers[0]
}

// generate returns 0 if no context is current.
func (d *Device) generate(gen func(int32, *uint32)) uint32 {
	d.scratch.name = 0
	gen(1, &d.scratch.name)
	return d.scratch.name
}

func (d *Device) delete(del func(int32, *uint32), name uint32) {
	d.scratch.name = name
	del(1, &d.scratch.name)
}

// dropErrors clears GL's error flags, since older errors are not ours.
func dropErrors() {
	const errorFlags = 8
	for range errorFlags {
		if gl.GetError() == gl.NO_ERROR {
			break
		}
	}
}

// allocate reports whether the driver refused the GL calls that do makes.
func allocate(bytes int64, do func()) error {
	dropErrors()
	do()
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("the driver refused %d MiB of video memory (GL error %#x); release something or use less", bytes>>20, code)
	}
	return nil
}
