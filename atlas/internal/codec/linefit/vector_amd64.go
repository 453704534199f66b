//go:build !purego

package linefit

import "golang.org/x/sys/cpu"

// useVectors is a variable so that tests can compare both ways.
var useVectors = cpu.X86.HasAVX2

// constants are for the assembly, which names them in vector_amd64.h.
var constants = [...]float32{tiny, 1, 0.5, 64, 255, fullSay, shortest, leastSpread} //nolint:unused // see above

// Each of these is the twin of the function whose name it starts with.

//go:noescape
func weighVector(l *Lines, texels []Texel)

//go:noescape
func aimVector(l *Lines, texels []Texel)

//go:noescape
func projectVector(l *Lines, texels []Texel)

//go:noescape
func stretchVector(l *Lines, texels []Texel)

//go:noescape
func roundVector(l *Lines, texels int, steps *Vector)

//go:noescape
func solveVector(l *Lines, texels []Texel)

//go:noescape
func sumVector(sums *momentSums, texels []moments, members *Members)

//go:noescape
func addScatterVector(errors *Vector, outer, inner *momentSums, share float32)

//go:noescape
func findBestVector(s *sieve, best *[Lanes]uint32, groups []subsetGroup, subsets int, share float32)

//go:noescape
func addLinesVector(b *Bumps, costs *Vector, p *Plane, give *[MaxTexels]float32, side, step, lineStep int)

//go:noescape
func addRoundingVector(p *Plane, costs *Vector, texels int, steps *Vector)
