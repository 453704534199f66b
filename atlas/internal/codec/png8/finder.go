package png8

import (
	"cmp"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// A finder finds the nearest of some of a palette's entries. Of two that are
// equally near, it takes the earlier.
type finder struct {
	// bySum has the entries in the order of the sums of their channels.
	bySum []candidate
	// vectors holds them again for this CPU's vector code, if it has any.
	vectors vectors
}

type candidate struct {
	point color
	sum   int16
	index uint8
}

func channelSum(c color) int16 { return int16(c&255 + c>>8&255 + c>>16&255 + c>>24) }

// newFinder returns a finder of those of n entries that are allowed, or nil if none is.
func newFinder(n int, entry func(i int) (point color, allowed bool)) *finder {
	var f finder
	for i := range n {
		if point, allowed := entry(i); allowed {
			f.bySum = append(f.bySum, candidate{point, channelSum(point), uint8(i)})
		}
	}
	if len(f.bySum) == 0 {
		return nil
	}
	slices.SortFunc(f.bySum, func(a, b candidate) int { return cmp.Compare(a.sum, b.sum) })
	f.vectors = newVectors(f.bySum)
	return &f
}

// nearest returns the index of the nearest entry, and its squared distance.
func (f *finder) nearest(c color) (index uint8, distance int32) {
	best := f.score(c)
	return uint8(best), best >> 8
}

// scorePortable returns the least distance×256 + index. It searches outwards
// from the entries with c's own sum: a squared distance is at least a quarter
// of the squared difference of the sums, so it can soon stop.
func (f *finder) scorePortable(c color) int32 {
	sum, best := channelSum(c), int32(math.MaxInt32)
	start, _ := slices.BinarySearchFunc(f.bySum, sum, func(e candidate, sum int16) int { return int(e.sum - sum) })
	try := func(i int) (inReach bool) {
		if uint(i) >= uint(len(f.bySum)) {
			return false
		}
		e := f.bySum[i]
		best = min(best, codec.SquaredError(c, e.point)<<8|int32(e.index))
		apart := int32(e.sum - sum)
		return apart*apart<<6 <= best
	}
	for step, up, down := 0, true, true; up || down; step++ {
		up, down = up && try(start+step), down && try(start-1-step)
	}
	return best
}
