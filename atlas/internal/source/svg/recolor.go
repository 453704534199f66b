package svg

import (
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// colorMatrix reads an <feColorMatrix>. The numbers are the standard's.
func colorMatrix(e *element) *scene.ColorMatrix {
	m := &scene.ColorMatrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	// Turning the hue and fading the colour both move each channel about the grey.
	mix := func(kept, turned float64) {
		gray := [3]float64{0.213, 0.715, 0.072}
		turn := [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
		for row := range 3 {
			for column := range 3 {
				m[row][column] = gray[column] + vector.Mul(kept, m[row][column]-gray[column]) + vector.Mul(turned, turn[row][column])
			}
		}
	}
	switch values := numbers(e.attr("values")); {
	case e.attr("type") == "saturate":
		mix(e.number("values", 1), 0)
	case e.attr("type") == "hueRotate":
		angle := vector.Direction(e.number("values", 0))
		mix(angle.X, angle.Y)
	case e.attr("type") == "luminanceToAlpha":
		return &scene.ColorMatrix{3: {0.2125, 0.7154, 0.0721}}
	case len(values) == 20:
		for row := range m {
			m[row] = [5]float64(values[5*row:])
		}
	}
	return m
}

// curves reads an <feComponentTransfer>.
func (b *builder) curves(e *element) *scene.Curves {
	const elementsWorth = 32
	var curves scene.Curves
	for channel, name := range []string{"feFuncR", "feFuncG", "feFuncB", "feFuncA"} {
		f := &element{}
		if i := slices.IndexFunc(e.children, func(child *element) bool { return child.name == name }); i >= 0 {
			f = e.children[i]
		}
		b.charge(elementsWorth + f.weight + len(e.children))
		curve := transferCurve(f)
		for i := range 256 {
			curves[channel][i] = byte(vector.Clamp(vector.Mul(curve(float64(i)/255), 255)+0.5, 0, 255))
		}
	}
	return &curves
}

func transferCurve(e *element) func(float64) float64 {
	table := numbers(e.attr("tableValues"))
	last := len(table) - 1
	switch kind := e.attr("type"); {
	case kind == "table" && last >= 0:
		return func(x float64) float64 {
			i, part := math.Modf(vector.Mul(x, float64(last)))
			return table[int(i)] + vector.Mul(part, table[min(int(i)+1, last)]-table[int(i)])
		}
	case kind == "discrete" && last >= 0:
		return func(x float64) float64 { return table[min(int(x*float64(last+1)), last)] }
	case kind == "linear":
		slope, intercept := e.number("slope", 1), e.number("intercept", 0)
		return func(x float64) float64 { return vector.Mul(slope, x) + intercept }
	case kind == "gamma":
		amplitude, exponent, offset := e.number("amplitude", 1), e.number("exponent", 1), e.number("offset", 0)
		return func(x float64) float64 { return vector.Mul(amplitude, vector.Power(x, exponent)) + offset }
	}
	return func(x float64) float64 { return x }
}
