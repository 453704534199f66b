package gpu

import (
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// Host says how much of the context is the caller's to decide.
type Host struct {
	Viewport  bool // theirs is drawn in
	DepthTest bool // theirs is obeyed
	Restore   bool // all state is put back
}

// switches are the features that a device turns on or off for good.
var switches = append([]uint32{gl.BLEND, gl.DEPTH_TEST}, unwanted...)

// The settings of pixel storage that a device makes 0, to send pixels and to read them.
var (
	unpackStores = slices.Concat(
		[]uint32{gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES},
		gl.Desktop.Only(gl.UNPACK_SWAP_BYTES), gl.WebGL.Only(gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL))
	packStores = append(gl.Desktop.Only(gl.PACK_SWAP_BYTES), gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS)
)

// pixelStores are all such settings that a device changes.
var pixelStores = slices.Concat([]uint32{gl.UNPACK_ALIGNMENT, gl.PACK_ALIGNMENT}, unpackStores, packStores)

var buffers = [...]struct{ target, binding uint32 }{
	{gl.ARRAY_BUFFER, gl.ARRAY_BUFFER_BINDING},
	{gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING},
	{gl.PIXEL_PACK_BUFFER, gl.PIXEL_PACK_BUFFER_BINDING},
}

// callerState is all that a device changes, but for what it always puts back.
type callerState struct {
	guards int // that have not ended

	switches                            uint32 // a bit for each
	pixelStores                         []int32
	buffers                             [len(buffers)]uint32
	units                               [units]struct{ flat, array, sampler uint32 }
	viewport, scissor, colorMask        [4]int32
	factors                             [4]uint32
	equations                           [2]uint32
	program, vertexArray, unit, polygon uint32
	provokingVertex                     uint32
}

// A Guard puts the caller's GL state back, if the caller asked for that. Each
// method that changes state is guarded. Guards nest, and only the outermost costs anything.
type Guard struct{ device *Device }

// Guard notes the state, for [Guard.End].
func (d *Device) Guard() Guard {
	if !d.host.Restore {
		return Guard{}
	}
	d.callers.guards++
	if d.callers.guards == 1 {
		d.saveState()
	}
	return Guard{d}
}

// End puts the state back.
func (g Guard) End() {
	if g.device == nil {
		return
	}
	s := &g.device.callers
	s.guards--
	if s.guards == 0 {
		s.restore()
		g.device.setProvokingVertex(s.provokingVertex)
	}
}

func (d *Device) saveState() {
	s := &d.callers
	name := func(of uint32) uint32 { return uint32(d.integer(of)) }
	four := func(of uint32) [4]int32 {
		d.integer(of)
		return [4]int32(d.scratch.integers[:])
	}
	s.switches = 0
	for i, feature := range switches {
		if gl.IsEnabled(feature) {
			s.switches |= 1 << i
		}
	}
	s.pixelStores = s.pixelStores[:0]
	for _, setting := range pixelStores {
		s.pixelStores = append(s.pixelStores, d.integer(setting))
	}
	for i, buffer := range &buffers {
		s.buffers[i] = name(buffer.binding)
	}
	s.viewport, s.scissor, s.colorMask = four(gl.VIEWPORT), four(gl.SCISSOR_BOX), four(gl.COLOR_WRITEMASK)
	s.factors = [4]uint32{name(gl.BLEND_SRC_RGB), name(gl.BLEND_DST_RGB), name(gl.BLEND_SRC_ALPHA), name(gl.BLEND_DST_ALPHA)}
	s.equations = [2]uint32{name(gl.BLEND_EQUATION_RGB), name(gl.BLEND_EQUATION_ALPHA)}
	s.program, s.vertexArray = name(gl.CURRENT_PROGRAM), name(gl.VERTEX_ARRAY_BINDING)
	s.unit = name(gl.ACTIVE_TEXTURE)
	if gl.Built == gl.Desktop {
		s.polygon = name(gl.POLYGON_MODE)
	}
	if d.choosesVertex {
		s.provokingVertex = name(gl.PROVOKING_VERTEX)
	}
	for i := range s.units {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		unit := &s.units[i]
		unit.flat, unit.array, unit.sampler = name(gl.TEXTURE_BINDING_2D), name(gl.TEXTURE_BINDING_2D_ARRAY), name(gl.SAMPLER_BINDING)
	}
}

func (s *callerState) restore() {
	for i, feature := range switches {
		if s.switches>>i&1 != 0 {
			gl.Enable(feature)
		} else {
			gl.Disable(feature)
		}
	}
	for i, setting := range pixelStores {
		gl.PixelStorei(setting, s.pixelStores[i])
	}
	for i, buffer := range &buffers {
		gl.BindBuffer(buffer.target, s.buffers[i])
	}
	for i, unit := range &s.units {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		gl.BindTexture(gl.TEXTURE_2D, unit.flat)
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, unit.array)
		gl.BindSampler(uint32(i), unit.sampler)
	}
	gl.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	gl.Scissor(s.scissor[0], s.scissor[1], s.scissor[2], s.scissor[3])
	gl.ColorMask(s.colorMask[0] != 0, s.colorMask[1] != 0, s.colorMask[2] != 0, s.colorMask[3] != 0)
	gl.BlendFuncSeparate(s.factors[0], s.factors[1], s.factors[2], s.factors[3])
	gl.BlendEquationSeparate(s.equations[0], s.equations[1])
	gl.UseProgram(s.program)
	gl.BindVertexArray(s.vertexArray)
	gl.ActiveTexture(s.unit)
	gl.PolygonMode(gl.FRONT_AND_BACK, s.polygon)
}
