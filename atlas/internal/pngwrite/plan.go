package pngwrite

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// leastStripRows keeps a strip's first row, which can refer to nothing above
// it, a small part of the whole.
const leastStripRows = 64

// A plan is what an effort spends its time on. Every filter in it is tried on a
// sample of each strip, and the one that compresses best is used for the strip.
type plan struct {
	stripPixels  int
	sampleEvery  int // one pixel in this many is sampled,
	sampleWidth  int // in blocks at most this wide
	filters      []pngfilter.Filter
	trial        levels
	final        []levels // the smallest result is kept
	indexedDepth int      // how hard to search for matches in the indexes of a palette
}

// levels are levels of deflate. Pixel art does best unfiltered and repays a
// harder search for matches; filtered painting has few matches to find.
type levels struct{ unfiltered, filtered int }

func (l levels) of(f pngfilter.Filter) int {
	if f == pngfilter.None {
		return l.unfiltered
	}
	return l.filtered
}

var (
	// One of these two is nearly always the best of the five, or close to it.
	twoFilters = []pngfilter.Filter{pngfilter.None, pngfilter.Paeth}
	allFilters = []pngfilter.Filter{pngfilter.None, pngfilter.Sub, pngfilter.Up, pngfilter.Average, pngfilter.Paeth}
)

// Level 8 loses to level 4 on dithered art. Level 9 is left out: it gains 1 or
// 2%, and on some art takes many times as long.
var plans = [...]plan{
	Fast: {
		stripPixels: 128 << 10, sampleEvery: 128, sampleWidth: 64,
		filters: twoFilters, trial: levels{1, 1}, final: []levels{{1, 1}}, indexedDepth: 0,
	},
	Good: {
		stripPixels: 128 << 10, sampleEvery: 64, sampleWidth: 64,
		filters: twoFilters, trial: levels{4, 2}, final: []levels{{4, 2}}, indexedDepth: 2,
	},
	Best: {
		stripPixels: 512 << 10, sampleEvery: 4, sampleWidth: math.MaxInt,
		filters: allFilters, trial: levels{4, 2}, final: []levels{{8, 8}, {4, 2}}, indexedDepth: 64,
	},
}
