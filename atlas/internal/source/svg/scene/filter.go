package scene

import (
	"image"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A Filter replaces a node's content with the result of its last step.
type Filter struct {
	Region vector.Rect
	Steps  []Step
}

// A Step applies an effect to earlier results.
type Step struct {
	Effect Effect
	// Inputs count from 1 for the first step's result. The node's content is 0.
	Inputs []int
	// Region is what the step keeps.
	Region vector.Rect
	// Linear says that the effect works on light, not on sRGB levels.
	Linear bool
}

// An Effect makes a picture from others of the same bounds.
type Effect interface {
	// apply fills out, which is clear. The matrix maps the effect's lengths to pixels.
	apply(r *renderer, out *image.RGBA, in []*image.RGBA, m vector.Matrix)
}

// A mover is an effect whose pixels depend on others, up to so many pixels away.
type mover interface{ reach(m vector.Matrix) int }

// drawFiltered returns a layer that is right inside area.
func (r *renderer) drawFiltered(n *Node, m vector.Matrix, area image.Rectangle) *image.RGBA {
	reach := 0
	for _, step := range n.Filter.Steps {
		if effect, moves := step.Effect.(mover); moves {
			reach += effect.reach(m)
		}
	}
	area = area.Inset(-reach).Intersect(r.page).Intersect(n.Filter.Region.Under(m).Pixels())

	// results holds each one as sRGB levels, as light, or as both.
	const levels, light = 0, 1
	results := [][2]*image.RGBA{{levels: r.newLayer(area)}}
	result := func(i, space int) *image.RGBA {
		if results[i][space] == nil {
			results[i][space] = r.newLayer(area)
			recolor(results[i][space], results[i][1-space], gammaCurves()[space].recolor)
		}
		return results[i][space]
	}
	r.drawContent(results[0][levels], n, m, 1)
	for _, step := range n.Filter.Steps {
		space := levels
		if step.Linear {
			space = light
		}
		in, out := make([]*image.RGBA, len(step.Inputs)), r.newLayer(area)
		for i, input := range step.Inputs {
			in[i] = result(input, space)
		}
		if r.spend(pixelsIn(area) * int64(4+len(in))) {
			step.Effect.apply(r, out, in, m)
		}
		var made [2]*image.RGBA
		made[space] = r.keepOnly(out, step.Region.Under(m).Pixels())
		results = append(results, made)
	}
	last := result(len(results)-1, levels)
	for _, made := range results {
		for _, layer := range made {
			if layer != nil && layer != last {
				r.free(layer)
			}
		}
	}
	return last
}

// keepOnly returns a layer, in place of the one given, that is clear outside area.
func (r *renderer) keepOnly(layer *image.RGBA, area image.Rectangle) *image.RGBA {
	if layer.Rect.In(area) {
		return layer
	}
	kept := r.newLayer(layer.Rect)
	eachRow(area, kept, layer, copyRow)
	r.free(layer)
	return kept
}

func copyRow(dst, src []byte) { copy(dst, src) }

// gammaCurves lead from light to sRGB levels, and back.
var gammaCurves = sync.OnceValue(func() *[2]Curves {
	var curves [2]Curves
	for i := range 256 {
		x := float64(i) / 255
		toLevel, toLight := vector.Mul(1.055, vector.Power(x, 1/2.4))-0.055, vector.Power((x+0.055)/1.055, 2.4)
		if x <= 0.0031308 {
			toLevel = x * 12.92
		}
		if x <= 0.04045 {
			toLight = x / 12.92
		}
		for space, y := range [2]float64{toLevel, toLight} {
			c := &curves[space]
			c[0][i], c[1][i], c[2][i], c[3][i] = byte(level(y)), byte(level(y)), byte(level(y)), byte(i)
		}
	}
	return &curves
})

// Curves is the effect that looks up each of R, G, B and A in a table of its own.
type Curves [4][256]byte

func (c *Curves) recolor(in blend.Color) blend.Color {
	return blend.RGBA(int32(c[0][in.R()]), int32(c[1][in.G()]), int32(c[2][in.B()]), int32(c[3][in.A()]))
}

func (c *Curves) apply(_ *renderer, out *image.RGBA, in []*image.RGBA, _ vector.Matrix) {
	recolor(out, in[0], c.recolor)
}

// A ColorMatrix is the effect that makes each channel from R, G, B, A and 1.
type ColorMatrix [4][5]float64

func (c *ColorMatrix) apply(_ *renderer, out *image.RGBA, in []*image.RGBA, _ vector.Matrix) {
	recolor(out, in[0], func(color blend.Color) blend.Color {
		channel := func(weights *[5]float64) int32 {
			sum := 0.5
			for i, value := range [5]int32{color.R(), color.G(), color.B(), color.A(), 255} {
				sum += vector.Mul(weights[i], float64(value))
			}
			return int32(vector.Clamp(sum, 0, 255))
		}
		return blend.RGBA(channel(&c[0]), channel(&c[1]), channel(&c[2]), channel(&c[3]))
	})
}

// As an effect, a colour floods its region.
func (s Solid) apply(_ *renderer, out *image.RGBA, _ []*image.RGBA, _ vector.Matrix) {
	color := premultiplied(s.color())
	for row := out.Pix; len(row) > 0; row = row[4:] {
		store(row, color)
	}
}

// A Merge is the effect that lays each input on those before it.
type Merge blend.Mode

func (mode Merge) apply(_ *renderer, out *image.RGBA, in []*image.RGBA, _ vector.Matrix) {
	for _, layer := range in {
		blendRow(out.Pix, layer.Pix, 255, blend.Mode(mode))
	}
}

// A Composite is the effect that gives each channel of two inputs, a and b, as
// K[0] × a × b + K[1] × a + K[2] × b + K[3], less a × Hide[0] × b's alpha and
// b × Hide[1] × a's alpha. That covers Porter and Duff's operators.
type Composite struct {
	K    [4]float64
	Hide [2]float64
}

func (c Composite) apply(_ *renderer, out *image.RGBA, in []*image.RGBA, _ vector.Matrix) {
	for at := 0; at < len(out.Pix); at += 4 {
		first, second := in[0].Pix[at:at+4], in[1].Pix[at:at+4]
		ofFirst, ofSecond := c.K[1]-c.Hide[0]*float64(second[3])/255, c.K[2]-c.Hide[1]*float64(first[3])/255
		most := 255
		for channel := 3; channel >= 0; channel-- {
			a, b := float64(first[channel]), float64(second[channel])
			sum := c.K[0]*a*b/255 + vector.Mul(ofFirst, a) + vector.Mul(ofSecond, b) + vector.Mul(c.K[3], 255)
			out.Pix[at+channel] = byte(vector.Clamp(sum+0.5, 0, most))
			most = int(out.Pix[at+3])
		}
	}
}
