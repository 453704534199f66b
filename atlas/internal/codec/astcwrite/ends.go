package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// rounded is a subset's ends as they are stored.
type rounded struct {
	format         astc.Format
	stored, values [8]uint8
	// ends are what a decoder makes of the values, and cost is the error of their
	// not being the exact ones.
	ends [2][4]uint8
	cost float32
	// reversed says that the ends are swapped.
	reversed bool
}

// set stores the nearest level to a value, and returns that level's value.
func (r *rounded) set(i int, scale *linefit.Scale, value float32) float32 {
	level := scale.Nearest(value)
	r.stored[i&7], r.values[i&7] = level.Stored, level.Value
	return float32(level.Value)
}

// judge decodes the values, and finds their cost.
func (r *rounded) judge(p *linefit.Pair) {
	r.ends, r.cost = r.format.Ends(&r.values), 0
	for c := range 4 {
		r.cost += p.Inertia[c].Cost(float32(r.ends[0][c])-p.Ends[0][c], float32(r.ends[1][c])-p.Ends[1][c])
	}
	for end, pinned := range p.Pinned {
		if pinned && float32(r.ends[end][linefit.Alpha]) != p.Ends[end][linefit.Alpha] {
			r.cost = never
		}
	}
}

// roundEnds rounds a finalist's ends as its formats store them.
func (e *Encoder) roundEnds(f *finalist) {
	if f.Brighten() {
		f.guessed = false
	}
	subsets, colors := f.Subsets(), f.mode.colors
	mixed := f.formats[0] != f.formats[subsets/2] || f.formats[0] != f.formats[subsets-1]
	scale := e.colorScales[colors]
	var (
		pair    linefit.Pair
		offsets [3]rounded
		gain    float32
	)
	for s, format := range f.formats[:subsets] {
		f.Pair(s, &pair)
		r := &f.ends[s]
		r.format, r.reversed, offsets[s].cost = format, false, never
		switch format {
		case astc.Gray, astc.GrayAlpha:
			r.roundGray(&pair, scale)
		case astc.RGBScaled, astc.RGBScaledAlpha:
			r.roundScaled(&pair, scale)
		default:
			r.roundDirect(&pair, scale)
			if colors < astc.Ranges-1 {
				r.tryContracted(&pair, scale)
				offsets[s].roundOffset(format+1, &pair, scale)
			}
		}
		gain += r.cost - offsets[s].cost
	}
	for s := range subsets {
		// Subsets whose formats are equal must stay so, or the range would change.
		if mixed && offsets[s].cost < f.ends[s].cost || !mixed && gain > 0 && gain < never/2 {
			f.ends[s] = offsets[s]
		}
		f.SetEnds(s, &f.ends[s].ends)
		f.guessed = f.guessed && !f.ends[s].reversed
	}
}

// roundChannel stores a channel of both ends as the pair of values from i on.
func (r *rounded) roundChannel(i int, p *linefit.Pair, c int, scale *linefit.Scale) {
	first := r.set(i, scale, p.Ends[0][c])
	r.set(i+1, scale, p.Second(c, first-p.Ends[0][c]))
}

func (r *rounded) roundGray(p *linefit.Pair, scale *linefit.Scale) {
	r.set(0, scale, gray(&p.Ends[0]))
	r.set(1, scale, gray(&p.Ends[1]))
	r.roundChannel(2, p, linefit.Alpha, scale)
	r.ends = r.format.Ends(&r.values)
	r.cost = 0
}

func (r *rounded) roundScaled(p *linefit.Pair, scale *linefit.Scale) {
	bright, _ := bestShade(p)
	var overlap, length float32
	for c, value := range bright {
		value = r.set(c, scale, value)
		// The decoder rounds the darker end down, by a half on average.
		in := &p.Inertia[c]
		pull := linefit.Mul(in.First, p.Ends[0][c]+0.5) + linefit.Mul(in.Both, p.Ends[1][c]-value)
		overlap, length = overlap+linefit.Mul(pull, value), length+linefit.Mul(in.First*value, value)
	}
	r.set(3, scale, min(256*overlap/(length+1e-6), 255))
	r.roundChannel(4, p, linefit.Alpha, scale)
	r.ends = r.format.Ends(&r.values)
	r.cost = 0
}

func (r *rounded) roundDirect(p *linefit.Pair, scale *linefit.Scale) {
	for c := range 4 {
		r.roundChannel(2*c, p, c, scale)
	}
	r.reversed = r.brightening() < 0
	if !r.reversed {
		r.judge(p)
		return
	}
	// Rounding made the second end the darker, which would mean blue contraction.
	// So the line is stored the other way round.
	for i := 0; i < len(r.stored); i += 2 {
		r.stored[i], r.stored[i+1], r.values[i], r.values[i+1] = r.stored[i+1], r.stored[i], r.values[i+1], r.values[i]
	}
	reversed := *p
	reversed.Reverse()
	r.judge(&reversed)
}

// brightening returns how much brighter the second of each pair of values is.
func (r *rounded) brightening() (sum int) {
	for c := range 3 {
		sum += int(r.values[2*c+1]) - int(r.values[2*c])
	}
	return sum
}

// tryContracted replaces direct values with blue-contracted ones, if those are better.
func (r *rounded) tryContracted(p *linefit.Pair, scale *linefit.Scale) {
	if !fitsContraction(&p.Ends) {
		return
	}
	other := rounded{format: r.format}
	for end := range 2 {
		at, from := 1-end, &p.Ends[end]
		blue := other.set(4+at, scale, from[2])
		other.set(at, scale, from[0]+from[0]+0.5-blue)
		other.set(2+at, scale, from[1]+from[1]+0.5-blue)
		other.set(6+at, scale, from[linefit.Alpha])
	}
	if other.judge(p); other.cost < r.cost {
		*r = other
	}
}

// roundOffset stores the ends in an offset format, if they fit one.
func (r *rounded) roundOffset(format astc.Format, p *linefit.Pair, scale *linefit.Scale) {
	if !fitsOffset(&p.Ends) {
		return
	}
	r.format = format
	for c := range 4 {
		r.setBaseAndStep(c, p.Ends[0][c], p.Ends[1][c], scale)
	}
	r.judge(p)
	if !fitsContraction(&p.Ends) {
		return
	}
	other := rounded{format: format}
	blue1, blue0 := other.setBaseAndStep(2, p.Ends[1][2], p.Ends[0][2], scale)
	for c := range 2 {
		other.setBaseAndStep(c, 2*p.Ends[1][c]+0.5-blue1, 2*p.Ends[0][c]+0.5-blue0, scale)
	}
	other.setBaseAndStep(linefit.Alpha, p.Ends[1][linefit.Alpha], p.Ends[0][linefit.Alpha], scale)
	if other.judge(p); other.cost < r.cost {
		*r = other
	}
}

// setBaseAndStep stores a channel for [astc.BaseAndStep], and returns its two values.
func (r *rounded) setBaseAndStep(c int, from, to float32, scale *linefit.Scale) (first, second float32) {
	var top float32
	if from >= 127.5 {
		top = 128
	}
	r.set(2*c, scale, 2*(from-top)+0.5)
	step := linefit.Clamp(to-top-float32(r.values[2*c]>>1), -32, 31)
	if step < -0.5 {
		step += 64
	}
	r.set(2*c+1, scale, top+linefit.Clamp(step+step+0.5, 0, 127))
	base, stored := astc.BaseAndStep(r.values[2*c], r.values[2*c+1])
	return float32(base), float32(base + stored)
}
