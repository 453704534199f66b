package batch

import (
	"fmt"
	"math"
	"math/cmplx"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/strip"
)

// A GlyphRun is text that has been laid out. Its lengths are in the world's units.
type GlyphRun struct {
	Glyphs []Glyph
	// Box is the size that an op's origin is a share of.
	Box Vec
	// Size is the side of the em, and Reach the farthest that any glyph's ink
	// lies from its pen.
	Size, Reach float32
	// Outline is the width of a line around the glyphs; 0 for none.
	Outline      float32
	OutlineColor Color
	// Err says why the text could not be laid out, and fails the frame.
	Err error
}

// A Glyph is a glyph of a [GlyphRun].
type Glyph struct {
	ID uint32
	// Pen is on the baseline, counted from the top left of the run's box.
	Pen   Vec
	Color Color
}

// Sizes of the em on screen, in pixels.
const (
	// Up to here a glyph is placed to a quarter of a pixel, and above to a whole one.
	largestShiftedGlyph = 32
	// Up to here every size has glyphs that match the screen pixel for pixel.
	// Larger ones are too slow to draw again at each step of a zoom.
	largestFittedGlyph = 64
	// Beyond this, glyphs are magnified.
	largestGlyph = 512
)

// DrawGlyphs draws a run with glyphs of the size that it has on screen, under
// the op and the camera. The op's tint multiplies the glyphs' colours; the
// outline, and glyphs with colours of their own, take only its opacity.
func (b *Batch) DrawGlyphs(set *GlyphSet, run *GlyphRun, op Op) {
	if !b.inFrame("DrawGlyphs") {
		return
	}
	if set == nil || set.rasterise == nil || set.batch != b {
		b.fail(fmt.Errorf("text was drawn with a font that is nil, has no face, belongs to another batch or has been %w", ErrReleased))
		return
	}
	if run.Err != nil {
		b.fail(fmt.Errorf("font %q: %w", set.name, run.Err))
		return
	}
	p := glyphPlacer{set: set, run: run, op: op}
	if !p.plan() {
		return
	}
	// Every outline lies under every glyph, so that joined letters stay joined.
	if outline := float64(run.Outline) * p.texels; outline > 0 {
		p.draw(newGlyphKey(p.em, max(outline, 1.0/glyphSteps)), true)
	}
	p.draw(newGlyphKey(p.em, 0), false)
}

// A glyphPlacer takes a run's glyphs to the screen. Points of the screen are
// complex numbers.
type glyphPlacer struct {
	set *GlyphSet
	run *GlyphRun
	op  Op // scaled so that it takes texels, not the run's units

	origin       queue.Vec  // in the run
	anchor       complex128 // the origin on screen
	across, down complex128 // the run's axes on screen
	low, high    complex128 // a pen outside this box inks nothing in view

	em, texels float64 // the glyphs' texels to the em, and to a unit of the run
	fitted     bool    // each texel is a pixel of the screen
}

// plan reports whether the run is large enough to show.
func (p *glyphPlacer) plan() bool {
	b, run, pose := p.set.batch, p.run, &p.op.pose
	camera := b.view.camera
	if b.retaining {
		camera = Screen(0, 0) // the real one is not known yet
	}
	// Under a matrix the size on screen is not known either, and the zoom stands for it.
	projected := camera.projected
	camera.projected = false
	turn := camera.axis()
	if pose.Finish.Angle != 0 {
		turn *= cmplx.Rect(1, float64(pose.Finish.Angle))
	}
	p.origin, p.anchor = p.op.originIn(run.Box, Vec{}), camera.ToScreen(Vec(pose.Position)).complex()
	p.across, p.down = turn*complex(float64(pose.Scale.X), 0), turn*complex(0, float64(pose.Scale.Y))

	zoom := cmplx.Abs(turn) * float64(max(pose.Scale.X, -pose.Scale.X, pose.Scale.Y, -pose.Scale.Y))
	size, reach := float64(run.Size), float64(run.Reach)
	if run.Outline > 0 {
		reach += float64(run.Outline)
	}
	upright := !projected && pose.Scale.X == pose.Scale.Y && math.Abs(imag(p.across)) < 1e-6*real(p.across)
	p.em, p.fitted = glyphEm(size*zoom, upright)
	if most := min(largestGlyph, math.Floor(glyphPageSide/4*size/reach)); p.em > most {
		p.em, p.fitted = most, false
	}
	p.texels = p.em / size
	if p.fitted {
		p.texels = zoom
	}
	pose.Scale.X /= float32(p.texels)
	pose.Scale.Y /= float32(p.texels)

	margin := 1.5*reach*zoom + 2 // a diagonal is the farthest that turned ink goes
	if b.retaining || projected {
		margin = math.Inf(1)
	}
	p.low = complex(-margin, -margin)
	p.high = complex(float64(b.view.size.X)+margin, float64(b.view.size.Y)+margin)
	return size*zoom >= 1.0/glyphSteps && p.em > 0
}

// glyphEm returns the size to rasterise text at that has the given size on
// screen. There are few such sizes, so a zooming camera finds most of them kept.
func glyphEm(pixels float64, upright bool) (em float64, fitted bool) {
	if halves := math.Round(2 * pixels); upright && math.Abs(halves-2*pixels) < 1e-3 {
		return halves / 2, true
	}
	if upright && pixels <= largestFittedGlyph {
		step := glyphStep(pixels, 32) // so the error is too small to see
		return math.Round(pixels/step) * step, true
	}
	// These will be filtered, which blurs less if they have texels to spare.
	pixels *= 1.25
	step := glyphStep(pixels, 4)
	return math.Ceil(pixels/step) * step, false
}

// glyphStep divides the octave that a size is in.
func glyphStep(pixels, steps float64) float64 {
	_, exponent := math.Frexp(pixels)
	return max(math.Ldexp(0.5, exponent)/steps, 1.0/glyphSteps)
}

func (p *glyphPlacer) draw(key glyphKey, outline bool) {
	op, tint := p.op, p.op.pose.Finish.Tint
	for i := range p.run.Glyphs {
		glyph := &p.run.Glyphs[i]
		x, y := float64(glyph.Pen.X-p.origin.X), float64(glyph.Pen.Y-p.origin.Y)
		pen := p.anchor + complex(x*real(p.across)+y*real(p.down), x*imag(p.across)+y*imag(p.down))
		inView := real(pen) > real(p.low) && real(pen) < real(p.high) && imag(pen) > imag(p.low) && imag(pen) < imag(p.high)
		if !inView {
			continue
		}
		// From here on, x and y are texels from the anchor.
		x, y = x*p.texels, y*p.texels
		shift := 0
		if p.fitted {
			x, shift = p.column(real(pen))
			x, y = x-real(p.anchor), math.Floor(imag(pen)+0.5)-imag(p.anchor)
		}
		g := p.set.glyph(key.of(glyph.ID, shift))
		if g.page == nil {
			continue
		}
		op.pose.Origin = queue.Vec(Vec{-float32(x) - float32(g.corner.X), -float32(y) - float32(g.corner.Y)})
		color := multiplyColors(glyph.Color.bits, tint)
		switch {
		case outline:
			color = strip.Scale(p.run.OutlineColor.bits, color>>24)
		case g.colored:
			color = strip.Scale(white, color>>24)
		}
		op.pose.Finish.Tint = color
		p.set.batch.drawGlyph(&g.sprite, op)
	}
}

// column splits an x on screen into a whole pixel and steps past it.
func (p *glyphPlacer) column(x float64) (pixel float64, shift int) {
	if p.em > largestShiftedGlyph {
		return math.Floor(x + 0.5), 0
	}
	x += 0.5 / glyphSteps
	pixel = math.Floor(x)
	return pixel, int((x-pixel)*glyphSteps) % glyphSteps
}

func multiplyColors(a, b uint32) (product uint32) {
	if a == white || b == white {
		return a & b
	}
	for shift := 0; shift < 32; shift += 8 {
		product |= (a>>shift&0xff*(b>>shift&0xff) + 127) / 255 << shift
	}
	return product
}
