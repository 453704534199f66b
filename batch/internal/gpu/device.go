// Package gpu makes every GL call of package batch, through package gl. It
// assumes nothing about the state that other code left in the context.
package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A Device is one batch's share of a context.
type Device struct {
	// MaxSide and MaxLayers are the driver's limits on a texture.
	MaxSide, MaxLayers int
	// Binds and Bytes count texture binds for drawing and bytes sent. The
	// owner resets them.
	Binds, Bytes int

	context     *gl.Context
	host        Host
	callers     callerState
	dialect     dialect
	shaders     []*Shader
	drawsParts  bool
	vertexArray uint32
	ring        ring
	rows, cells table
	pass        pass
	openGroups  int32
	queries     []Timer // free for reuse

	// What extensions bring.
	debugDepth    int32 // how many debug groups the driver can nest
	hasTimers     bool
	choosesVertex bool // that flat values come from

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

// Open returns a device on the current context.
func Open(host Host) (*Device, error) {
	context, err := gl.Current()
	if err != nil {
		return nil, err
	}
	d := &Device{context: context, host: host, dialect: dialect{version: embeddedGLSL}, scratch: new(scratch)}
	defer d.Guard().End()
	d.MaxSide = int(d.integer(gl.MAX_TEXTURE_SIZE))
	d.MaxLayers = int(d.integer(gl.MAX_ARRAY_TEXTURE_LAYERS))
	if gl.Has("GL_KHR_debug") {
		d.debugDepth = d.integer(gl.MAX_DEBUG_GROUP_STACK_DEPTH)
	}
	d.hasTimers = gl.Built == gl.Desktop || slices.ContainsFunc(timerExtensions, gl.Has)
	d.choosesVertex = gl.Built == gl.WebGL && gl.Has("WEBGL_provoking_vertex")
	if gl.Built == gl.Desktop {
		d.dialect.version = desktopGLSL
		d.dialect.indexed = gl.Has("GL_ARB_gpu_shader5") && strings.HasPrefix(gl.GetString(gl.RENDERER), "llvmpipe")
	}
	d.dialect.subpixelBits = d.integer(gl.SUBPIXEL_BITS)
	d.vertexArray = d.generate(gl.GenVertexArrays)
	gl.BindVertexArray(d.vertexArray)
	for location := range uint32(attributes) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, 1)
	}
	gl.BindVertexArray(0)
	return d, nil
}

// Err reports a context that is known to be lost, or not to be the current one.
func (d *Device) Err() error { return d.context.Err() }

// noContext explains why GL made no object.
func (d *Device) noContext() error { return cmp.Or(d.Err(), gl.ErrNoContext) }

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

// generate returns 0 if the context cannot be used.
func (d *Device) generate(gen func(int32, *uint32)) uint32 {
	d.scratch.name = 0
	if d.Err() == nil {
		gen(1, &d.scratch.name)
	}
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
func (d *Device) allocate(bytes int64, do func()) error {
	dropErrors()
	do()
	if code := gl.GetError(); code != gl.NO_ERROR {
		return cmp.Or(d.Err(), fmt.Errorf("the driver refused %d MiB of video memory (GL error %#x); release something or use less", bytes>>20, code))
	}
	return nil
}
