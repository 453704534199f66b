//go:build !amd64 || purego

package linefit

var useVectors = false

// These are never called.
var (
	weighVector, aimVector, projectVector, stretchVector, solveVector func(*Lines, []Texel)

	roundVector      func(*Lines, int, *Vector)
	sumVector        func(*momentSums, []moments, *Members)
	addScatterVector func(errors *Vector, outer, inner *momentSums, share float32)
)
