package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// weights are those of one plane's grid points: as they are stored, and as they
// count, from 0 to 64.
type weights struct{ stored, values [astc.MaxWeights]uint8 }

// set gives a point the nearest weight to a place, and returns that weight's place.
func (w *weights) set(point int, scale *linefit.Scale, place float32) float32 {
	level := scale.Nearest(64 * place)
	w.stored[point], w.values[point] = level.Stored, level.Value
	return placeOf(level.Value)
}

func placeOf(weight uint8) float32 { return linefit.Mul(float32(weight), 1.0/64) }

// faint stands in for a stake of 0.
const faint = 1e-6

// guess gives each point the mean place of the texels around it. For a full grid
// that is the best.
func (w *weights) guess(g *grid, p *linefit.Plane, scale *linefit.Scale) {
	for point, shares := range g.points {
		sum, total := float32(0), float32(faint)
		for _, s := range shares {
			pull := linefit.Mul(p[s.texel].Stake, s.part)
			sum, total = sum+linefit.Mul(pull, p[s.texel].Ideal), total+pull
		}
		w.set(point, scale, sum/total)
	}
}

// improve moves one point after another to its best weight, given all the others.
// So each makes up for the rounding of those before it.
func (w *weights) improve(g *grid, p *linefit.Plane, scale *linefit.Scale) {
	var misses [astc.MaxTexels]float32
	for i := range g.taps {
		misses[i] = p[i].Ideal - placeOf(g.taps[i].Mix(&w.values))
	}
	for _, point := range g.order {
		shares := g.points[point]
		force, stiffness := float32(0), float32(faint)
		for _, s := range shares {
			pull := p[s.texel].Stake * s.part
			force, stiffness = force+linefit.Mul(pull, misses[s.texel]), stiffness+linefit.Mul(pull, s.part)
		}
		was := placeOf(w.values[point])
		move := w.set(point, scale, was+force/stiffness) - was
		for _, s := range shares {
			misses[s.texel] -= linefit.Mul(move, s.part)
		}
	}
}

// spread fills in the place that the weights give each texel, and returns the
// error of that.
func (w *weights) spread(g *grid, p *linefit.Plane, places *[astc.MaxTexels]float32) (err float32) {
	for i := range g.taps {
		places[i] = placeOf(g.taps[i].Mix(&w.values))
		miss := places[i] - p[i].Ideal
		err += linefit.Mul(miss*miss, p[i].Stake)
	}
	return err
}
