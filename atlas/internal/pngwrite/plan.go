package pngwrite

import "github.com/atlaspack/atlaspack/atlas/internal/pngfilter"

const (
	// A strip has about stripPixels, and at least leastStripRows, which keeps
	// its first row, that can refer to nothing above it, a small part of it.
	stripPixels    = 128 << 10
	leastStripRows = 64
)

// A plan is what an effort spends its time on. Every filter in it is tried on a
// sample of each strip, and the one that compresses best is used for the strip.
type plan struct {
	filters     []pngfilter.Filter
	sampleEvery int  // one row in this many is sampled
	singles     bool // whether a match may be as short as one pixel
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
	Fast: {filters: quickFilters, sampleEvery: 32},
	Good: {filters: goodFilters, sampleEvery: 32, singles: true, indexedDepth: 2},
	Best: {filters: allFilters, sampleEvery: 1, singles: true, byteDepth: 12, indexedDepth: 64},
}
