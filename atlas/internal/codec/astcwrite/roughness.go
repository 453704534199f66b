package astcwrite

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// Along a row of texels, a grid with fewer points can make only some patterns of
// weights. The bumps of that grid are unit patterns at right angles to all those,
// and to each other: one for each point that it lacks. Whatever a row has of a
// bump is lost.
type bumps struct {
	// shapes has a bump in each lane, by texel, and squares their squares.
	shapes, squares [astc.MaxSide]linefit.Vector
	// lanes gives the first lane and the end of each number of points.
	lanes [astc.MaxSide + 1][2]int
}

func newBumps(side int) (b bumps) {
	lane := 0
	for points := side - 1; points >= fewestPoints; points-- {
		// Gram-Schmidt: first the patterns of the points, then single texels.
		patterns := make([][astc.MaxSide]float32, points+side)
		for x, tap := range astc.Taps(side, points, side)[:side] {
			for corner, share := range tap.Shares[:2] {
				patterns[tap.Points[corner]][x] += float32(share)
			}
			patterns[points+x][x] = 1
		}
		b.lanes[points] = [2]int{lane, lane + side - points}
		for _, bump := range orthonormal(patterns)[points:] {
			for x, height := range bump {
				b.shapes[x][lane], b.squares[x][lane] = height, height*height
			}
			lane++
		}
	}
	return b
}

// orthonormal returns what each pattern adds to those before it, if anything,
// scaled to a length of 1.
func orthonormal(patterns [][astc.MaxSide]float32) (basis [][astc.MaxSide]float32) {
	dot := func(a, b [astc.MaxSide]float32) (sum float32) {
		for x := range a {
			sum += linefit.Mul(a[x], b[x])
		}
		return sum
	}
	for _, p := range patterns {
		for _, unit := range basis {
			overlap := dot(p, unit)
			for x := range p {
				p[x] -= linefit.Mul(overlap, unit[x])
			}
		}
		if length := float32(math.Sqrt(float64(dot(p, p)))); length > 0.01 {
			for x := range p {
				p[x] /= length
			}
			basis = append(basis, p)
		}
	}
	return basis
}

// A roughness is the error of losing each bump: from all the rows, and from all
// the columns.
type roughness [2]linefit.Vector

var KEps float32 = 0.1

// add includes a plane. A bump is shed most cheaply by moving the texels with the
// least at stake, so it is weighted by a harmonic mean of the stakes.
func (r *roughness) add(p *plane, b *bumps, side int, stakes float32) {
	var give [astc.MaxTexels]float32
	floor := p.stakes*KEps/float32(side*side) + 1e-6
	for i := range side * side {
		give[i] = 1 / (p.stake[i] + floor)
	}
	for way, step := range [2][2]int{{1, side}, {side, 1}} {
		for line := range side {
			for lane := range 6 {
				var height, soft float32
				for x := range side {
					i := line*step[1] + x*step[0]
					height += b.shapes[x][lane] * p.ideal[i]
					soft += b.squares[x][lane] * give[i]
				}
				r[way][lane] += height * height / (soft + 1e-30)
			}
		}
	}
}

// of returns the error of a grid.
func (r *roughness) of(g *grid, b *bumps) float32 {
	var across, down float32
	for _, err := range r[0][b.lanes[g.columns][0]:b.lanes[g.columns][1]] {
		across += err
	}
	for _, err := range r[1][b.lanes[g.rows][0]:b.lanes[g.rows][1]] {
		down += err
	}
	return across + down - linefit.Mul(min(across, down), K8)
}
