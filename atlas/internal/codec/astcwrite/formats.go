package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A subset's ends take from one to four pairs of values.
const mostPairs = 4

// The direct format for each number of pairs, less one. A subset that has alpha
// cannot do with one pair, and an opaque one has no use for four.
var (
	opaqueFormats = [mostPairs]astc.Format{astc.Gray, astc.RGBScaled, astc.RGB}
	alphaFormats  = [mostPairs]astc.Format{1: astc.GrayAlpha, astc.RGBScaledAlpha, astc.RGBA}
)

// A choice is a format for each subset of a layout.
type choice struct {
	formats [3]astc.Format
	mixed   bool
	// err is what the formats cannot express even with exact values, and noise
	// is the error to expect for each unit of a mode's colorNoise.
	err, noise float32
}

// An option is a format for one subset. Its fields are those of a choice.
type option struct {
	format     astc.Format
	err, noise float32
}

var KOffset, KContract, KScale, KFormat float32 = 0.3, 0.55, 1, 1

// options estimates the formats for a subset, by their number of pairs less one.
func options(pair *linefit.Pair, noise float32) (all [mostPairs]option) {
	gray, scaled := KFormat*grayError(pair), KFormat*scaledError(pair)
	direct := noise
	if fitsOffset(&pair.Ends) {
		direct *= KOffset
	} else if _, fits := expandBlue(&pair.Ends); fits {
		direct *= KContract
	}
	if pair.IsOpaque() {
		return [mostPairs]option{{astc.Gray, gray, noise}, {astc.RGBScaled, scaled, noise * KScale}, {astc.RGB, 0, direct}, {err: never}}
	}
	return [mostPairs]option{{err: never}, {astc.GrayAlpha, gray, noise}, {astc.RGBScaledAlpha, scaled, noise * KScale}, {astc.RGBA, 0, direct}}
}

// choices returns the best choice for each total number of pairs.
func choices(subsets [][mostPairs]option, best *[astc.MaxValues/2 + 1]choice) {
	for i := range best {
		best[i].err = never
	}
	// Subsets may differ by only one pair.
	for least := range mostPairs {
		for more := range 1<<len(subsets) - 1 {
			if least == mostPairs-1 && more > 0 {
				break
			}
			var c choice
			pairs := 0
			for s := range subsets {
				n := least + more>>s&1
				o := &subsets[s][n]
				c.formats[s], c.err, c.noise, pairs = o.format, c.err+o.err, c.noise+o.noise, pairs+n+1
				c.mixed = c.mixed || o.format != c.formats[0]
			}
			if pairs < len(best) && c.err < best[pairs].err {
				best[pairs] = c
			}
		}
	}
}

func gray(end *[4]float32) float32 { return linefit.Mul(end[0]+end[1]+end[2], 1.0/3) }

// grayError returns the cost of making both ends grey.
func grayError(p *linefit.Pair) (cost float32) {
	first, second := gray(&p.Ends[0]), gray(&p.Ends[1])
	for c := range 3 {
		cost += p.Inertia[c].Cost(first-p.Ends[0][c], second-p.Ends[1][c])
	}
	return cost
}

// scaledError returns the cost of making the first end a darker shade of the second.
func scaledError(p *linefit.Pair) (cost float32) {
	bright, factor := bestShade(p)
	for c, value := range bright {
		cost += p.Inertia[c].Cost(linefit.Mul(value, factor)-p.Ends[0][c], value-p.Ends[1][c])
	}
	return cost
}

// bestShade returns the second end, and the factor that makes the first of it,
// that together stray least from a pair.
func bestShade(p *linefit.Pair) (bright [3]float32, factor float32) {
	dark, light := &p.Ends[0], &p.Ends[1]
	var both, second float32
	for c := range bright {
		hue := dark[c] + light[c]
		both, second = both+linefit.Mul(dark[c], hue), second+linefit.Mul(light[c], hue)
	}
	factor = linefit.Clamp(both/(second+1), 0, 255.0/256)
	for c := range bright {
		in := &p.Inertia[c]
		onFirst, onSecond := linefit.Mul(in.First, factor)+in.Both, linefit.Mul(in.Both, factor)+in.Second
		bright[c] = (linefit.Mul(onFirst, dark[c]) + linefit.Mul(onSecond, light[c])) / (linefit.Mul(onFirst, factor) + onSecond + 1e-6)
	}
	return bright, factor
}

// fitsOffset reports whether the ends are near enough for an offset format.
func fitsOffset(ends *[2][4]float32) bool {
	for c := range 4 {
		if step := ends[1][c] - ends[0][c]; step*step > 33*33 {
			return false
		}
	}
	return true
}

// expandBlue returns the values that blue contraction turns into the ends, and
// whether they are about in range. The format stores them swapped.
func expandBlue(ends *[2][4]float32) (wide [2][4]float32, fits bool) {
	const slack = 8
	wide = *ends
	for end := range wide {
		for c := range 2 {
			value := ends[end][c] + ends[end][c] - ends[end][2]
			if value < -slack || value > 255+slack {
				return wide, false
			}
			wide[end][c] = value
		}
	}
	return wide, true
}
