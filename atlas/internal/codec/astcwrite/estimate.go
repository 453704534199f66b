package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A candidate is a layout, and a way to store it.
type candidate struct {
	layout  *linefit.Layout
	mode    *mode
	formats [3]astc.Format
	mixed   bool
}

// measuredRanges is how many of the ranges of weights have their rounding
// measured. With so few levels it matters just where the texels lie: pixel art
// may fit three exactly. For finer ranges the average will do.
const measuredRanges = 6

var K2, K4, K5, K6, K7, K8 float32 = 0.75, 0.75, 0.75, 1, 1, 0.25

// estimate offers the ways to store some layouts, which were fitted together.
func (e *Encoder) estimate(layouts []linefit.Layout) {
	lines := layouts[0].Lines
	var rounded [measuredRanges]linefit.Vector
	for r := range astc.Range(e.measured()) {
		steps := linefit.Splat(float32(r.Levels() - 1))
		lines.Round(&steps)
		rounded[r] = lines.Error
	}
	for i := range layouts {
		y := &layouts[i]
		off := y.Sum(&lines.Off)
		if !e.candidates.Wants(off) {
			continue
		}
		var rounding [measuredRanges]float32
		for r := range rounding {
			rounding[r] = linefit.Mul(y.Sum(&rounded[r])-off, K2)
		}
		e.estimateLayout(y, off, rounding[:e.measured()])
	}
}

func (e *Encoder) measured() int {
	if e.side == 6 {
		return 4
	}
	return measuredRanges
}

// estimateLayout offers the best mode for each grid and number of values. Off is
// the error of the lines themselves, and rounding that of a full grid's weights.
func (e *Encoder) estimateLayout(y *linefit.Layout, off float32, rounding []float32) {
	var (
		subsets [3][mostPairs]option
		byPairs [astc.MaxValues/2 + 1]choice
		pair    linefit.Pair
	)
	for s := range y.Subsets() {
		y.Pair(s, &pair)
		if gray(&pair.Ends[0]) > gray(&pair.Ends[1]) {
			pair.Reverse()
		}
		noise := y.Lines.Noise(y.First + s)
		if y.OwnChannel != linefit.Shared {
			noise += y.Lines.Noise(y.First + 1)
		}
		subsets[s] = options(&pair, noise*K6)
	}
	choices(subsets[:y.Subsets()], &byPairs)

	var rough roughness
	var stakes float32
	for plane := range y.Planes() {
		stakes += e.plane.gather(y, plane, e.side)
		if len(e.grids) > 1 {
			rough.add(&e.plane, &e.bumps, e.side, stakes)
		}
	}
	for _, g := range e.grids {
		modes := g.modes[y.Planes()-1]
		gridError := off + K7*rough.of(g, &e.bumps)
		if len(modes) == 0 || !e.candidates.Wants(gridError) {
			continue
		}
		stakes := stakes * K4
		if !g.full {
			stakes *= K5 / K4
		}
		for pairs := range byPairs {
			c := &byPairs[pairs]
			if c.err >= never || !e.candidates.Wants(gridError+c.err) {
				continue
			}
			h := header(y.Subsets(), c.mixed)
			best, least := modes[0], float32(never)
			for _, m := range modes {
				err := linefit.Mul(m.weightNoise, stakes)
				if g.full && int(m.Range) < len(rounding) {
					err = rounding[m.Range]
				}
				if err += linefit.Mul(m.colorNoise[h][pairs], c.noise+1e-3); err < least && m.colorNoise[h][pairs] < never {
					best, least = m, err
				}
			}
			if least < never {
				e.candidates.Offer(candidate{y, best, c.formats, c.mixed}, gridError+c.err+least)
			}
		}
	}
}
