package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

const (
	// The share of a line's spread that rounding its places usually loses, and
	// the like for the sum of its stakes. They serve to compare layouts of one kind.
	spreadRounding = 1.0 / 64
	stakeRounding  = 1.0 / 512
	// Estimates are rough, so whatever is within these factors of the best may win.
	closeLayout, closeCandidate = 1.5, 1.3
)

// search leaves the most promising candidates for a block in e.candidates. It
// reports whether the block is easy, and so not worth much refining.
func (e *Encoder) search(block *linefit.Block) (easy bool) {
	within := func(limit float32) bool { return e.candidates.Errors[0] <= limit*e.errorScale }
	easyUpTo, twoAbove := e.easyUpTo, e.twoAbove
	if block.Clear != 0 && e.side == 4 {
		// An end that is pinned to clear cannot move to make up for rounding, so
		// the error is more than it seems. Glyphs are little but such blocks.
		easyUpTo, twoAbove = easyUpTo/4, twoAbove/10
	}
	e.candidates.Reset(e.finalists, closeCandidate)
	whole := e.survey.Whole(block)
	e.estimate(&whole[0])
	if within(easyUpTo) {
		return true
	}
	e.estimateBest(whole[1:])
	if within(twoAbove) {
		return false
	}
	e.splitter.Reset(block)
	e.divide(e.twoWays, e.twos)
	if !within(e.threeAbove) {
		e.divide(e.threeWays, e.threes)
	}
	return false
}

// divide fits the n partitions of a set that look best, and estimates the best of those.
func (e *Encoder) divide(set *linefit.PartitionSet, n int) {
	for rest := e.splitter.Best(set, n, e.care, spreadRounding); len(rest) > 0; {
		layouts := e.survey.Divided(rest)
		e.estimateBest(layouts)
		rest = rest[len(layouts):]
	}
}

// estimateBest estimates the best of some layouts of one kind.
func (e *Encoder) estimateBest(layouts []linefit.Layout) {
	e.layouts.Reset(e.estimated, closeLayout)
	for i := range layouts {
		y := &layouts[i]
		e.layouts.Offer(y, y.Sum(&y.Lines.Off)+linefit.Mul(y.Sum(&y.Lines.Stakes), stakeRounding))
	}
	for _, y := range e.layouts.Items {
		e.estimate(y)
	}
}
