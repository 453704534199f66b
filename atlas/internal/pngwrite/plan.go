package pngwrite

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

const (
	// A strip has about stripPixels, and at least leastStripRows, which keeps
	// its first row, that can refer to nothing above it, a small part of it.
	stripPixels    = 128 << 10
	leastStripRows = 64
)

// A plan is what an effort spends its time on. Every filter in it is tried on a
// sample of each strip, and the one that compresses best is used for the strip.
type plan struct {
	filters []pngfilter.Filter
	samples []int // the pixels of each sample, in turn
	singles bool  // whether a match may be as short as one pixel
	// byteDepth, unless it is 0, is how hard to search for matches that start
	// and end inside pixels, which takes ten times as long.
	byteDepth    int
	indexedDepth int // the same, in the indexes of a palette
}

var (
	quickFilters = []pngfilter.Filter{pngfilter.None, pngfilter.Up}
	// One of these two is nearly always the best of the five, or close to it.
	goodFilters = []pngfilter.Filter{pngfilter.None, pngfilter.Paeth}
	allFilters  = []pngfilter.Filter{pngfilter.None, pngfilter.Sub, pngfilter.Up, pngfilter.Average, pngfilter.Paeth}
)

var plans = [...]plan{
	Fast: {filters: quickFilters, samples: []int{4 << 10}},
	Good: {filters: goodFilters, samples: []int{4 << 10, 16 << 10}, singles: true, indexedDepth: 8},
	Best: {filters: allFilters, samples: []int{math.MaxInt}, singles: true, byteDepth: 12, indexedDepth: 64},
}
