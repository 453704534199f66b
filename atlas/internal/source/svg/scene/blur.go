package scene

import (
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// farthest bounds, in pixels, how far an effect moves or spreads a colour.
const farthest = 1 << 16

// An Offset is the effect that moves its input.
type Offset vector.Point

func (o Offset) reach(m vector.Matrix) int {
	return vector.Clamp(m.Turn(vector.Point(o)).Length(), 0, farthest) + 2
}

func (o Offset) apply(_ *renderer, out *image.RGBA, in []*image.RGBA, m vector.Matrix) {
	by := m.Turn(vector.Point(o))
	fineX, fineY := floor(vector.Mul(by.X, 256)+0.5), floor(vector.Mul(by.Y, 256)+0.5)
	moved := *in[0]
	moved.Rect = moved.Rect.Add(image.Pt(fineX>>8, fineY>>8))
	eachRow(out.Rect, out, &moved, copyRow)
	eachLine(out, func(line, spare []texel, axis int) []texel {
		part, before := uint32([2]int{fineX, fineY}[axis]&255), texel(0)
		for i, color := range line {
			spare[i], before = between(color, before, part), color
		}
		return spare
	})
}

// eachLine replaces each row of a layer, as axis 0, and then each column. The
// function may write to both of its slices, and returns one of them.
func eachLine(layer *image.RGBA, f func(line, spare []texel, axis int) []texel) {
	size := [2]int{layer.Rect.Dx(), layer.Rect.Dy()}
	steps := [2]int{4, layer.Stride}
	for axis, length := range size {
		line, spare := make([]texel, length), make([]texel, length)
		for n := range size[1-axis] {
			pixels, seen := layer.Pix[n*steps[1-axis]:], texel(0)
			for i := range line {
				line[i] = load(pixels[i*steps[axis]:])
				seen |= line[i]
			}
			if seen == 0 {
				continue
			}
			for i, color := range f(line, spare, axis) {
				store(pixels[i*steps[axis]:], color)
			}
		}
	}
}

// spreadOf returns the pixels across and down that an ellipse with the given radii reaches.
func spreadOf(radii vector.Point, m vector.Matrix) [2]float64 {
	x, y := m.X.Times(radii.X), m.Y.Times(radii.Y)
	return [2]float64{vector.Point{X: x.X, Y: y.X}.Length(), vector.Point{X: x.Y, Y: y.Y}.Length()}
}

// A Blur is the Gaussian effect, given by its standard deviations.
type Blur vector.Point

func (b Blur) reach(m vector.Matrix) int {
	deviations := spreadOf(vector.Point(b), m)
	return vector.Clamp(3*max(deviations[0], deviations[1]), 0, farthest) + 2
}

func (b Blur) apply(r *renderer, out *image.RGBA, in []*image.RGBA, m vector.Matrix) {
	// From this deviation on, the standard has three boxes stand for the bell.
	const wide, boxPerDeviation = 2, 1.8799712059732503
	if !r.spend(16 * pixelsIn(out.Rect)) {
		return
	}
	deviations := spreadOf(vector.Point(b), m)
	weights := [2][]uint64{bell(min(deviations[0], wide)), bell(min(deviations[1], wide))}
	copy(out.Pix, in[0].Pix)
	eachLine(out, func(line, spare []texel, axis int) []texel {
		if deviations[axis] < wide {
			convolve(spare, line, weights[axis])
			return spare
		}
		width := vector.Clamp(vector.Mul(deviations[axis], boxPerDeviation)+0.5, 1, farthest)
		boxBlur(spare, line, width/2, (width-1)/2)
		boxBlur(line, spare, (width-1)/2, width/2)
		boxBlur(spare, line, width/2, width/2)
		return spare
	})
}

// A total holds a weighted sum of texels, with 32 bits for each channel.
type total struct{ redBlue, greenAlpha uint64 }

// totalUnit is the sum of the weights.
const totalUnit = 1 << 23

func (s total) plus(t texel, weight uint64) total {
	const lanes = 0x000000ff000000ff
	wide := uint64(t) | uint64(t>>16)<<32
	return total{s.redBlue + wide&lanes*weight, s.greenAlpha + wide>>8&lanes*weight}
}

func (s total) texel() texel {
	const lanes, half = 0x000000ff000000ff, totalUnit/2<<32 | totalUnit/2
	wide := (s.redBlue+half)/totalUnit&lanes | (s.greenAlpha+half)/totalUnit&lanes<<8
	return texel(wide) | texel(wide>>32)<<16
}

// bell returns an odd number of weights, each the mean of the Gaussian over its pixel.
func bell(deviation float64) []uint64 {
	const samples = 8
	if !(deviation > 0.05) {
		return []uint64{totalUnit}
	}
	radius := int(math.Ceil(3 * deviation))
	heights, sum := make([]float64, 2*radius+1), 0.0
	for i := range samples * len(heights) {
		x := ((float64(i)+0.5)/samples - 0.5 - float64(radius)) / deviation
		height := vector.Power(1/math.E, x*x/2)
		heights[i/samples] += height
		sum += height
	}
	weights := make([]uint64, len(heights))
	for i, height := range heights {
		weights[i] = uint64(height / sum * totalUnit)
	}
	return weights
}

func convolve(dst, src []texel, weights []uint64) {
	radius := len(weights) / 2
	for i := range dst {
		var sum total
		for j := max(i-radius, 0); j < min(i+radius+1, len(src)); j++ {
			sum = sum.plus(src[j], weights[j-i+radius])
		}
		dst[i] = sum.texel()
	}
}

// boxBlur gives each texel the mean of itself and so many before and after it.
func boxBlur(dst, src []texel, before, after int) {
	var sum total
	weight := uint64(totalUnit / (before + 1 + after))
	for _, color := range src[:min(after, len(src))] {
		sum = sum.plus(color, weight)
	}
	for i := range dst {
		if i+after < len(src) {
			sum = sum.plus(src[i+after], weight)
		}
		dst[i] = sum.texel()
		if i >= before {
			sum = sum.plus(src[i-before], -weight)
		}
	}
}

// A Morphology is the effect that gives each channel its least value nearby, or its greatest.
type Morphology struct {
	Radii  vector.Point
	Dilate bool
}

func (e Morphology) reach(m vector.Matrix) int {
	radii := spreadOf(e.Radii, m)
	return vector.Clamp(max(radii[0], radii[1]), 0, farthest) + 1
}

func (e Morphology) apply(r *renderer, out *image.RGBA, in []*image.RGBA, m vector.Matrix) {
	if !r.spend(16 * pixelsIn(out.Rect) * int64(e.reach(m))) {
		return
	}
	radii := spreadOf(e.Radii, m)
	// The least level is the inverse of the greatest inverse.
	invert := ^texel(0)
	if e.Dilate {
		invert = 0
	}
	copy(out.Pix, in[0].Pix)
	eachLine(out, func(line, spare []texel, axis int) []texel {
		radius := vector.Clamp(radii[axis]+0.5, 0, farthest)
		for i := range line {
			var most texel
			for _, color := range line[max(i-radius, 0):min(i+radius+1, len(line))] {
				color ^= invert
				most = max(most&0xff, color&0xff) | max(most&0xff00, color&0xff00) | max(most&0xff0000, color&0xff0000) | max(most>>24, color>>24)<<24
			}
			spare[i] = most ^ invert
		}
		return spare
	})
}
