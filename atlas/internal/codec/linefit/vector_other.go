//go:build !amd64 || purego

package linefit

var useVectors = false

// These are never called.
var (
	weighVector, aimVector, projectVector, stretchVector, solveVector func(*Lines, []Texel)

	roundVector       func(*Lines, int, *Vector)
	sumVector         func(*momentSums, []moments, *Members)
	addScatterVector  func(errors *Vector, outer, inner *momentSums, share float32)
	findBestVector    func(*sieve, *[Lanes]uint32, []subsetGroup, int, float32)
	addRoundingVector func(*Plane, *Vector, int, *Vector)
	addLinesVector    func(b *Bumps, costs *Vector, p *Plane, give *[MaxTexels]float32, side, step, lineStep int)
)
