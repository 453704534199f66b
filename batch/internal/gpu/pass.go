package gpu

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Camera maps the world to pixels: Axis × (world − Focus) + Centre, where
// the product is of complex numbers.
type Camera struct {
	Focus, Centre, Axis queue.Vec
	Snap, _             float32
}

// An Image is a texture and how to filter it.
type Image struct {
	Texture *Texture
	Nearest bool
}

// A Slot is an image that a call's sprites may come from.
type Slot struct {
	Image
	ID int32
	// Companions says how many layers after a page's own each of the material's
	// companion maps lies; 0 if the atlas lacks it.
	Companions [4]int32
}

type slotValues struct {
	id         int32
	image      [4]float32
	companions [4]int32
}

// A Call is all that one draw call needs.
type Call struct {
	Records    Records
	Start, End int32
	Shader     *Shader
	Values     []float32 // of Shader.Uniforms
	Extras     []Image   // of Shader.Textures
	Slots      []Slot
	Cameras    []Camera
	Blend      uint32
	Clip       queue.Clip
}

// The blend modes, all for premultiplied colour.
const (
	BlendNormal = iota
	BlendAdd
	BlendMultiply
	BlendScreen
	Blends
)

// blendFactors are for the source and destination colour, then alpha.
var blendFactors = [Blends][4]uint32{
	BlendNormal:   {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	BlendAdd:      {gl.ONE, gl.ONE, gl.ZERO, gl.ONE},
	BlendMultiply: {gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE},
	BlendScreen:   {gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
}

// unwanted are the features that would spoil the picture if other code left
// them on. GL 3.3 lets primitive restart cut a draw call that has no indexes,
// and clips at random by a distance that the shader does not write.
var unwanted = [...]uint32{
	gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.CULL_FACE, gl.COLOR_LOGIC_OP,
	gl.POLYGON_SMOOTH, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.PRIMITIVE_RESTART,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
}

// pass is what is known of the context between BeginPass and EndPass.
type pass struct {
	size      image.Point
	offscreen bool
	callers   uint32 // the framebuffer to go back to
	program   *program
	blend     uint32
	clip      queue.Clip
	bound     [extraUnit + MaxExtras]uint32
	integers  []int32
}

// BeginPass gets ready to draw on target or, if it is nil, on the bound framebuffer.
func (d *Device) BeginPass(target *Texture, size image.Point) {
	d.pass = pass{size: size, offscreen: target != nil, blend: Blends, clip: queue.NoClip, integers: d.pass.integers}
	if target != nil {
		d.pass.callers = uint32(d.integer(gl.DRAW_FRAMEBUFFER_BINDING))
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer)
	}
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	resetOutput()
	for _, feature := range &unwanted {
		gl.Disable(feature)
	}
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.Enable(gl.BLEND)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BindVertexArray(d.vertexArray)
	gl.ActiveTexture(gl.TEXTURE0 + tableUnit)
	gl.BindTexture(gl.TEXTURE_2D, d.table.name)
	gl.BindSampler(tableUnit, 0)
}

func resetOutput() {
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.ColorMask(true, true, true, true)
}

// EndPass leaves nothing of ours where the caller's GL could change it.
func (d *Device) EndPass() {
	d.SetClip(queue.NoClip)
	gl.BindVertexArray(0)
	gl.BindBuffer(gl.ARRAY_BUFFER, 0)
	gl.UseProgram(0)
	gl.ActiveTexture(gl.TEXTURE0)
	if d.pass.offscreen {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, d.pass.callers)
	}
}

// Clear fills the clip area with a colour.
func (d *Device) Clear(color [4]float32) {
	copy(d.scratch.floats[:], color[:])
	gl.ClearBufferfv(gl.COLOR, 0, &d.scratch.floats[0])
}

// SetClip limits the rest of the pass to an area.
func (d *Device) SetClip(clip queue.Clip) {
	if clip == d.pass.clip {
		return
	}
	if d.pass.clip = clip; clip == queue.NoClip {
		gl.Disable(gl.SCISSOR_TEST)
		return
	}
	y := int32(d.pass.size.Y) - int32(clip.Bottom)
	if d.pass.offscreen {
		y = int32(clip.Top)
	}
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(clip.Left), y, int32(clip.Right-clip.Left), int32(clip.Bottom-clip.Top))
}

// Draw makes one draw call.
func (d *Device) Draw(c *Call) error {
	p, slots, err := c.Shader.program(len(c.Slots))
	if err != nil {
		return err
	}
	if d.pass.program != p {
		d.pass.program = p
		gl.UseProgram(p.name)
	}
	if d.pass.blend != c.Blend {
		d.pass.blend = c.Blend
		f := &blendFactors[c.Blend]
		gl.BlendFuncSeparate(f[0], f[1], f[2], f[3])
	}
	d.SetClip(c.Clip)
	d.setView(p, c.Cameras)
	d.setSlots(p, c.Slots, slots)
	d.setUniforms(c.Shader, p, c.Values)
	for i, extra := range c.Extras {
		d.bind(extraUnit+i, extra)
	}
	point(c.Records, c.Start)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, c.End-c.Start)
	return nil
}

func (d *Device) setView(p *program, cameras []Camera) {
	// A target is drawn upside down, so that its first row is its top, as in
	// every other texture.
	surface := [4]float32{2 / float32(d.pass.size.X), -2 / float32(d.pass.size.Y), -1, 1}
	if d.pass.offscreen {
		surface[1], surface[3] = -surface[1], -1
	}
	if surface != p.lastSurface {
		p.lastSurface = surface
		gl.Uniform4f(p.surface, surface[0], surface[1], surface[2], surface[3])
	}
	if !slices.Equal(cameras, p.lastCameras) {
		p.lastCameras = append(p.lastCameras[:0], cameras...)
		gl.Uniform4fv(p.cameras, int32(2*len(cameras)), &p.lastCameras[0].Focus.X)
	}
}

func (d *Device) setSlots(p *program, used []Slot, slots int) {
	var values [maxSlots]slotValues
	for i := range slots {
		values[i].id = -1
	}
	for i, slot := range used {
		d.bind(i, slot.Image)
		size := slot.Texture.Size
		values[i] = slotValues{slot.ID, [4]float32{1 / float32(size.X), 1 / float32(size.Y), 0, 0}, slot.Companions}
		if slot.Nearest {
			values[i].image[2] = 1
		}
	}
	// A spare slot may still hold the target, which must not be both read and drawn on.
	for i := len(used); i < slots && d.pass.offscreen; i++ {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, 0)
		d.pass.bound[i] = 0
	}
	if values == p.lastSlots {
		return
	}
	p.lastSlots = values
	floats, integers := &d.scratch.floats, &d.scratch.integers
	for i := range slots {
		integers[i] = values[i].id
		copy(floats[4*i:], values[i].image[:])
	}
	gl.Uniform1iv(p.ids, int32(slots), &integers[0])
	gl.Uniform4fv(p.slots, int32(slots), &floats[0])
	if p.companions >= 0 {
		for i := range slots {
			copy(integers[4*i:], values[i].companions[:])
		}
		gl.Uniform4iv(p.companions, int32(slots), &integers[0])
	}
}

func (d *Device) bind(unit int, image Image) {
	t := image.Texture
	if d.pass.bound[unit] == t.name {
		return
	}
	if d.pass.bound[unit] == 0 {
		gl.BindSampler(uint32(unit), 0)
	}
	d.pass.bound[unit] = t.name
	d.Binds++
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, t.name)
	if t.nearest != image.Nearest {
		t.setFilter(image.Nearest)
	}
}
