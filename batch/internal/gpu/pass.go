package gpu

import (
	"image"
	"math"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// unwanted are the features that would spoil the picture if other code left
// them on. GL 3.3 lets primitive restart cut a draw call that has no indexes,
// and clips at random by a distance that the shader does not write.
var unwanted = append(gl.Desktop.Only(
	gl.COLOR_LOGIC_OP, gl.POLYGON_SMOOTH, gl.PRIMITIVE_RESTART,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
), gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD, gl.CULL_FACE, gl.SAMPLE_ALPHA_TO_COVERAGE)

// pass is what is known of the context between BeginPass and EndPass.
type pass struct {
	guard    Guard
	size     image.Point     // of the surface, as cameras count it
	viewport image.Rectangle // in GL's terms
	// window takes the surface's pixels to GL's: scale, then offset.
	window      [4]float32
	offscreen   bool
	depthTested bool

	// What to go back to.
	framebuffer    uint32
	callerViewport image.Rectangle // if the caller's is used
	sRGB           bool

	program  *program
	blend    uint32
	clip     queue.Clip
	claimed  [units]bool // the unit holds nothing of the caller's
	bound    [units]uint32
	integers []int32
}

// BeginPass gets ready to draw on target or, if it is nil, on the bound framebuffer.
func (d *Device) BeginPass(target *Texture, size image.Point) {
	d.pass = pass{
		guard: d.Guard(), size: size, viewport: image.Rectangle{Max: size}, offscreen: target != nil,
		blend: Blends, clip: queue.NoClip, integers: d.pass.integers,
	}
	p := &d.pass
	if p.offscreen {
		p.framebuffer = uint32(d.integer(gl.DRAW_FRAMEBUFFER_BINDING))
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer)
	}
	d.chooseViewport()
	if d.host.DepthTest {
		p.depthTested = !p.offscreen && gl.IsEnabled(gl.DEPTH_TEST)
	} else {
		gl.Disable(gl.DEPTH_TEST)
	}
	p.sRGB = suspendSRGB()
	resetOutput()
	for _, feature := range unwanted {
		gl.Disable(feature)
	}
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	// Flat values are the same at every corner. Metal and Direct3D take them from
	// the first, and a browser must rewrite each call to take them from the last.
	d.setProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	gl.Enable(gl.BLEND)
	gl.BlendEquationSeparate(gl.FUNC_ADD, gl.FUNC_ADD)
	gl.BindVertexArray(d.vertexArray)
	d.rows.bind(rowsUnit)
	if d.drawsParts {
		d.cells.bind(cellsUnit)
	}
}

func (d *Device) chooseViewport() {
	p := &d.pass
	if d.host.Viewport {
		d.integer(gl.VIEWPORT)
		box := &d.scratch.integers
		p.callerViewport = image.Rect(0, 0, int(box[2]), int(box[3])).Add(image.Pt(int(box[0]), int(box[1])))
		if !p.offscreen {
			p.viewport = p.callerViewport
		}
	}
	setViewport(p.viewport)
	x, y := float32(p.viewport.Dx())/float32(p.size.X), float32(p.viewport.Dy())/float32(p.size.Y)
	p.window = [4]float32{x, -y, float32(p.viewport.Min.X), float32(p.viewport.Max.Y)}
	if p.offscreen { // drawn upside down, so that its first row is its top, as in every other texture
		p.window = [4]float32{1, 1, 0, 0}
	}
}

func (d *Device) setProvokingVertex(convention uint32) {
	if d.choosesVertex {
		gl.ProvokingVertex(convention)
	}
}

func setViewport(r image.Rectangle) {
	gl.Viewport(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
}

// suspendSRGB stops GL from encoding colours, which art and tints already are.
// It reports whether [resumeSRGB] has anything to undo. Only desktop GL has the switch.
func suspendSRGB() bool {
	on := gl.Built == gl.Desktop && gl.IsEnabled(gl.FRAMEBUFFER_SRGB)
	if on {
		gl.Disable(gl.FRAMEBUFFER_SRGB)
	}
	return on
}

func resumeSRGB(on bool) {
	if on {
		gl.Enable(gl.FRAMEBUFFER_SRGB)
	}
}

func resetOutput() {
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.ColorMask(true, true, true, true)
}

// EndPass leaves nothing of ours where the caller's GL could change it.
func (d *Device) EndPass() {
	p := &d.pass
	d.setClip(queue.NoClip)
	d.setProvokingVertex(gl.LAST_VERTEX_CONVENTION)
	gl.BindVertexArray(0)
	gl.BindBuffer(gl.ARRAY_BUFFER, 0)
	gl.UseProgram(0)
	gl.ActiveTexture(gl.TEXTURE0)
	resumeSRGB(p.sRGB)
	if p.offscreen {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, p.framebuffer)
		if d.host.Viewport {
			setViewport(p.callerViewport)
		}
	}
	p.guard.End()
}

// ClearArea fills an area of the pass's surface with a colour.
func (d *Device) ClearArea(clip queue.Clip, color [4]float32) {
	if d.host.Viewport { // which does not limit a clear
		const most = 0xffff
		clip = clip.Intersect(queue.Clip{Right: uint16(min(d.pass.size.X, most)), Bottom: uint16(min(d.pass.size.Y, most))})
	}
	d.setClip(clip)
	d.Clear(color)
}

// Clear fills the scissor box of the bound framebuffer with a colour.
func (d *Device) Clear(color [4]float32) {
	copy(d.scratch.floats[:], color[:])
	gl.ClearBufferfv(gl.COLOR, 0, &d.scratch.floats[0])
}

func (d *Device) setClip(clip queue.Clip) {
	p := &d.pass
	if clip == p.clip {
		return
	}
	p.clip = clip
	if clip == queue.NoClip {
		gl.Disable(gl.SCISSOR_TEST)
		return
	}
	// A pixel is inside if its centre is, as in the shader.
	edge := func(at uint16, scale, offset float32) int {
		return int(math.Ceil(float64(float32(at)*scale+offset) - 0.5))
	}
	w := &p.window
	box := image.Rect(edge(clip.Left, w[0], w[2]), edge(clip.Top, w[1], w[3]), edge(clip.Right, w[0], w[2]), edge(clip.Bottom, w[1], w[3]))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(box.Min.X), int32(box.Min.Y), int32(box.Dx()), int32(box.Dy()))
}
