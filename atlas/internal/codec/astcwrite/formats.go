package astcwrite

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A subset's ends take from one to four pairs of values.
const mostPairs = 4

// An option is a format for one subset.
type option struct {
	format astc.Format
	// err is what the format cannot express even with exact values, and noise is
	// the error to expect for each unit of a mode's colorNoise.
	err, noise float32
}

// A choice is a format for each subset of a layout, with the sums of their options.
type choice struct {
	formats    [3]astc.Format
	shape      shape
	err, noise float32
}

// An offset format halves the steps of every channel, and blue contraction those
// of red and green. These are about the shares of the noise that they leave.
const (
	offsetShare      = 0.3
	contractionShare = 0.5
)

// options estimates the formats for a subset, by their number of pairs less one.
// One that has alpha cannot do with one pair, and an opaque one has no use for four.
func options(y *linefit.Layout, subset int) [mostPairs]option {
	var pair linefit.Pair
	y.Pair(subset, &pair)
	if gray(&pair.Ends[0]) > gray(&pair.Ends[1]) {
		pair.Reverse()
	}
	noise := y.Lines.Noise(y.First + subset)
	if y.Planes() == 2 {
		noise += y.Lines.Noise(y.First + 1)
	}
	gray, scaled, direct := grayError(&pair), scaledError(&pair), noise
	if fitsOffset(&pair.Ends) {
		direct *= offsetShare
	} else if fitsContraction(&pair.Ends) {
		direct *= contractionShare
	}
	if pair.IsOpaque() {
		return [mostPairs]option{{astc.Gray, gray, noise}, {astc.RGBScaled, scaled, noise}, {astc.RGB, 0, direct}, {err: never}}
	}
	return [mostPairs]option{{err: never}, {astc.GrayAlpha, gray, noise}, {astc.RGBScaledAlpha, scaled, noise}, {astc.RGBA, 0, direct}}
}

// choices returns a layout's best choice for each number of values, if its error
// is under the bar. The most faithful is first. They are valid until the next call.
func (e *Encoder) choices(y *linefit.Layout, bar float32) []choice {
	var all [3][mostPairs]option
	subsets := all[:y.Subsets()]
	for s := range subsets {
		subsets[s] = options(y, s)
	}
	// The formats may differ by only one pair. So going down from the most, each
	// step takes a pair from the subset that misses it least, of those with the most.
	var at [3]int
	for s := range subsets {
		at[s] = mostPairs - 1
	}
	found := e.found[:0]
	for {
		var c choice
		pairs, mixed, next, loss := 0, false, 0, float32(math.MaxFloat32)
		most := max(at[0], at[1], at[2])
		for s := range subsets {
			o := &subsets[s][at[s]]
			c.formats[s], c.err, c.noise = o.format, c.err+o.err, c.noise+o.noise
			pairs, mixed = pairs+at[s]+1, mixed || o.format != c.formats[0]
			if at[s] == most && most > 0 && subsets[s][most-1].err-o.err < loss {
				next, loss = s, subsets[s][most-1].err-o.err
			}
		}
		if pairs < pairCounts && c.err < min(bar, never) {
			c.shape = shapeOf(len(subsets), y.Planes(), mixed, pairs)
			found = append(found, c)
		}
		if most == 0 || loss >= bar {
			return found
		}
		at[next]--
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

// fitsContraction reports whether blue contraction can about make both ends. It
// doubles how far red and green are stored from blue.
func fitsContraction(ends *[2][4]float32) bool {
	const middle, reach = 128, 136
	fits := func(end *[4]float32, c int) bool {
		fromMiddle := end[c] + end[c] - end[2] - middle
		return fromMiddle*fromMiddle < reach*reach
	}
	return fits(&ends[0], 0) && fits(&ends[0], 1) && fits(&ends[1], 0) && fits(&ends[1], 1)
}
