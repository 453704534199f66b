package astcwrite

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A plane is what one grid of weights must express: where each texel would best
// lie on its line, and what is at stake if it does not. The arrays are longer
// than a block so that indexes need no checks.
type plane struct {
	ideal, stake [64]float32
	stakes       float32
}

// lanes returns the first of the lines whose texels a plane serves, and the end.
func lanes(y *linefit.Layout, plane int) (first, end int) {
	return y.First + plane, y.First + plane + y.Subsets()
}

// gather fills the plane from a layout, and returns the sum of the stakes. Places
// count from each line's darker end, as most formats require.
func (p *plane) gather(y *linefit.Layout, plane, side int) (stakes float32) {
	for lane, end := lanes(y, plane); lane < end; lane++ {
		start, sign := float32(0), float32(1)
		if side > 0 && y.Lines.Descends(lane) {
			start, sign = 1, -1
		}
		for rest := y.Lines.Members(lane); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) & 63
			on := &y.Lines.Texels[i]
			p.ideal[i], p.stake[i] = start+linefit.Mul(sign, on.Ideal[lane&7]), on.Stake[lane&7]
			stakes += p.stake[i]
		}
	}
	p.stakes = stakes
	return stakes
}

// weights are those of a grid's points, as they are stored and as they count.
type weights struct{ stored, values [astc.MaxWeights]uint8 }

var Sweeps, QSweeps, Warm = 1, 1, 1
var Over float32 = 1.2

// fit finds weights for the plane.
func (p *plane) fit(g *grid, scale *linefit.Scale, w *weights, warm bool) {
	if g.full {
		for i := range g.taps {
			level := scale.Nearest(64 * p.ideal[i&63])
			w.stored[i&63], w.values[i&63] = level.Stored, level.Value
		}
		return
	}
	var value, perStiffness, miss [64]float32
	for j, shares := range g.points {
		var sum, total, stiffness float32
		for _, s := range shares {
			pull := linefit.Mul(p.stake[s.texel&63], s.part)
			sum, total, stiffness = sum+linefit.Mul(pull, p.ideal[s.texel&63]), total+pull, stiffness+linefit.Mul(pull, s.part)
		}
		perStiffness[j&63], value[j&63] = 1/(stiffness+1e-6), 64*sum/(total+1e-6)
		if warm && Warm > 0 {
			value[j&63] = float32(w.values[j&63])
		}
	}
	for i := range g.taps {
		miss[i&63] = 64 * p.ideal[i&63]
	}
	for j, shares := range g.points {
		for _, s := range shares {
			miss[s.texel&63] -= linefit.Mul(value[j&63], s.part)
		}
	}
	first := -Sweeps
	if warm && Warm > 0 {
		first = 0
	}
	for sweep := first; sweep < QSweeps; sweep++ {
		for j, shares := range g.points {
			var pull float32
			for _, s := range shares {
				pull += linefit.Mul(miss[s.texel&63]*p.stake[s.texel&63], s.part)
			}
			move := linefit.Mul(pull, perStiffness[j&63])
			var next float32
			if sweep < 0 {
				next = linefit.Clamp(value[j&63]+linefit.Mul(move, Over), 0, 64)
			} else {
				level := scale.Nearest(value[j&63] + move)
				w.stored[j&63], w.values[j&63], next = level.Stored, level.Value, float32(level.Value)
			}
			move, value[j&63] = next-value[j&63], next
			for _, s := range shares {
				miss[s.texel&63] -= linefit.Mul(move, s.part)
			}
		}
	}
}

// place puts a layout's texels where the weights say, and returns the error of that.
func (p *plane) place(y *linefit.Layout, plane int, g *grid, w *weights) (err float32) {
	for lane, end := lanes(y, plane); lane < end; lane++ {
		for rest := y.Lines.Members(lane); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) & 63
			weight := w.values[i]
			if !g.full {
				weight = g.taps[i].Mix(&w.values)
			}
			place := linefit.Mul(float32(weight), 1.0/64)
			y.Lines.Texels[i].Place[lane&7] = place
			miss := place - p.ideal[i]
			err += linefit.Mul(miss*miss, p.stake[i])
		}
	}
	return err
}
