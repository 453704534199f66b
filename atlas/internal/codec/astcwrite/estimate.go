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
}

// With few levels of weight it matters just where the texels lie: pixel art may
// fit three exactly. So the rounding of a full grid is measured for the first
// eight ranges, which have these steps. For the rest an average will do.
var measuredSteps = linefit.Vector{1, 2, 3, 4, 5, 7, 9, 11}

// Rounding costs less in the end than it first seems to, since the ends and the
// weights then move to make up for each other. These are the shares that are left.
const (
	measuredShare = 0.7
	noiseShare    = 0.6
)

// estimate offers the best mode for a layout with each grid and number of values.
// The error of each is taken as the sum of those of its parts.
func (e *Encoder) estimate(y *linefit.Layout) {
	off, stakes := y.Sum(&y.Lines.Off), y.Sum(&y.Lines.Stakes)
	if off >= e.candidates.Bar {
		return
	}
	var (
		rounding linefit.Vector
		rough    roughness
	)
	for plane := range y.Planes() {
		y.GatherFromDark(plane, &e.plane)
		e.plane.AddRounding(&rounding, e.side*e.side, &measuredSteps)
		e.bumps.shapes.AddCost((*[2]linefit.Vector)(&rough), &e.plane, e.side)
	}
	choices, lost := e.choices(y, e.candidates.Bar-off), rough.lostTo(&e.bumps)
	for _, g := range e.grids {
		gridError := off + lost[0][g.columns] + lost[1][g.rows]
		for i := 0; i < len(choices) && gridError+choices[i].err < e.candidates.Bar; i++ {
			c := &choices[i]
			if m, err := bestMode(g, c, stakes, &rounding); m != nil {
				e.candidates.Offer(candidate{y, m, c.formats}, gridError+c.err+err)
			}
		}
	}
}

// bestMode returns the mode that best divides the bits between weights and
// values, if any fits, and the error of rounding both.
func bestMode(g *grid, c *choice, stakes float32, measured *linefit.Vector) (best *mode, least float32) {
	modes := g.modes[c.shape]
	least = never
	for i := range modes {
		m := &modes[i]
		err := linefit.Mul(m.colorNoise, c.noise)
		if err >= least {
			break // the values only get coarser
		}
		if m.isMeasured() {
			err += linefit.Mul(measured[m.Range], measuredShare)
		} else {
			err += linefit.Mul(m.weightNoise, stakes)
		}
		if err < least {
			best, least = m, err
		}
	}
	return best, least
}
