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
	shapes linefit.Bumps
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
				b.shapes[x][lane] = height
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

// lostTo returns the error that a grid of each number of points would make, across
// and then down.
func (r *roughness) lostTo(b *bumps) (lost [2][astc.MaxSide + 1]float32) {
	for points := fewestPoints; points < astc.MaxSide; points++ {
		for lane := b.lanes[points][0]; lane < b.lanes[points][1]; lane++ {
			lost[0][points], lost[1][points] = lost[0][points]+r[0][lane], lost[1][points]+r[1][lane]
		}
	}
	return lost
}
