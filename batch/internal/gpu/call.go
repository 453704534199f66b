package gpu

import (
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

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

// A Call is all that one draw call needs.
type Call struct {
	Records    Records
	Start, End int32
	// Needs are the features of the records; those of the slots are added to them.
	Needs   queue.Features
	Slots   []Slot
	Cameras []queue.Camera
	// Style is for the records that have none, and its clip is for all.
	Style queue.Style

	// The material.
	Shader    *Shader
	Values    []float32 // of Shader.Uniforms
	Extras    []Image   // of Shader.Textures
	Blend     uint32
	AddsLight bool // whatever Blend is
	ShadesAll bool // and not only the records that say so
}

// The blend modes, all for premultiplied colour.
const (
	BlendNormal = iota
	BlendMultiply
	BlendScreen
	Blends
)

// blendFactors are for the source and destination colour, then alpha.
var blendFactors = [Blends][4]uint32{
	BlendNormal:   {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	BlendMultiply: {gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE},
	BlendScreen:   {gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
}

// callValues is ap_call of shaders/sprite.vert.
type callValues struct {
	surface, window, data, flash       [4]float32
	depth, allShaded, opacity, overlap float32
	cutout                             [4]float32
}

type slotValues struct {
	id         int32
	image      [4]float32
	companions [4]int32
}

// Draw makes one draw call.
func (d *Device) Draw(c *Call) error {
	p, err := d.program(c.Shader, d.needs(c), len(c.Slots))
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
	d.setClip(c.Style.Clip)
	d.setCall(p, c)
	d.setSlots(p, c.Slots)
	d.setUniforms(c.Shader, p, c.Values)
	for i, extra := range c.Extras {
		d.bind(extraUnit+i, extra)
	}
	point(c.Records, c.Start)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, c.End-c.Start)
	return nil
}

func (d *Device) needs(c *Call) queue.Features {
	needs := c.Needs
	if d.pass.depthTested || c.Style.Flash != 0 || c.AddsLight {
		needs |= queue.Effects
	}
	for i := range c.Slots {
		slot := &c.Slots[i]
		if slot.Nearest {
			needs |= queue.Nearest
		}
		if slot.Texture.Straight || slot.Texture.MipLevels > 0 {
			needs |= queue.Effects
		}
	}
	return needs
}

func (d *Device) setCall(p *program, c *Call) {
	values := callValues{
		surface: [4]float32{2 / float32(d.pass.size.X), -2 / float32(d.pass.size.Y), -1, 1}, window: d.pass.window,
		data: c.Style.Data, flash: Channels(c.Style.Flash), depth: c.Style.Depth,
		allShaded: number(c.ShadesAll), opacity: number(!c.AddsLight),
	}
	if d.pass.offscreen {
		values.surface[1], values.surface[3] = -values.surface[1], -1
	}
	if d.pass.depthTested { // so that what is clear hides nothing
		values.cutout[0] = 0.5 / 255
	}
	if p.features&queue.Parts != 0 {
		// GL may move a corner by a sixteenth of a pixel. With several samples
		// to a pixel, the part that owns its centre must cover them all.
		values.overlap = 1.0/8 + number(d.integer(gl.SAMPLES) > 1)/2
	}
	if values != p.lastCall {
		p.lastCall = values
		gl.Uniform4fv(p.call, 6, &p.lastCall.surface[0])
	}
	if !slices.Equal(c.Cameras, p.lastCameras) {
		p.lastCameras = append(p.lastCameras[:0], c.Cameras...)
		gl.Uniform4fv(p.cameras, int32(2*len(c.Cameras)), &p.lastCameras[0].Focus.X)
	}
}

// Channels unpacks a colour that has red in its low byte.
func Channels(color uint32) (channels [4]float32) {
	for i := range channels {
		channels[i] = float32(color>>(8*i)&0xff) / 255
	}
	return channels
}

func number(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func (d *Device) setSlots(p *program, used []Slot) {
	var values [maxSlots]slotValues
	for i := range p.slots {
		values[i].id = -1
	}
	for i, slot := range used {
		d.bind(i, slot.Image)
		size, flags := slot.Texture.Size, number(slot.Texture.Straight)+2*number(slot.Texture.MipLevels > 0)
		values[i] = slotValues{slot.ID, [4]float32{1 / float32(size.X), 1 / float32(size.Y), number(slot.Nearest), flags}, slot.Companions}
	}
	for unit := len(used); unit < p.slots; unit++ {
		d.clearSpare(unit)
	}
	if values == p.lastSlots {
		return
	}
	p.lastSlots = values
	floats, integers := &d.scratch.floats, &d.scratch.integers
	for i := range p.slots {
		integers[i] = values[i].id
		copy(floats[4*i:], values[i].image[:])
	}
	gl.Uniform1iv(p.ids, int32(p.slots), &integers[0])
	gl.Uniform4fv(p.images, int32(p.slots), &floats[0])
	if p.companions >= 0 {
		for i := range p.slots {
			copy(integers[4*i:], values[i].companions[:])
		}
		gl.Uniform4iv(p.companions, int32(p.slots), &integers[0])
	}
}

func (d *Device) bind(unit int, image Image) {
	t := image.Texture
	if d.pass.bound[unit] == t.name {
		return
	}
	d.bindName(unit, t.name)
	d.Binds++
	if t.nearest != image.Nearest {
		t.setFilter(image.Nearest)
	}
}

// clearSpare empties a unit that the shader has but the call does not use,
// unless this pass has filled it. It may hold the target, which must not be both
// read and drawn on, or a texture of the caller's for which WebGL would refuse the call.
func (d *Device) clearSpare(unit int) {
	if !d.pass.claimed[unit] {
		d.bindName(unit, 0)
	}
}

// bindName leaves the unit active.
func (d *Device) bindName(unit int, name uint32) {
	if !d.pass.claimed[unit] {
		gl.BindSampler(uint32(unit), 0)
	}
	d.pass.claimed[unit], d.pass.bound[unit] = true, name
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, name)
}
