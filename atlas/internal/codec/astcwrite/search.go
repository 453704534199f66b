package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

var K1 float32 = 0.04
var Exhaust = 0

// search leaves the most promising candidates for a block in e.candidates.
func (e *Encoder) search(block *linefit.Block) {
	e.candidates.Reset(e.finalists)
	e.estimate(e.survey.Whole(block))
	texels := float32(len(block.Texels))
	if e.candidates.Errors[0] <= e.twoAbove*texels {
		return
	}
	e.splitter.Reset(block)
	e.divide(&e.tables.twos, e.budget.twos)
	if e.candidates.Errors[0] > e.threeAbove*texels {
		e.divide(&e.tables.threes, e.budget.threes)
	}
}

// divide estimates the n partitions of a set that look best.
func (e *Encoder) divide(set *partitionSet, n int) {
	e.alike.Reset(e.ranked)
	set.findAlike(e.splitter.Points[:e.side*e.side], &e.alike)
	e.partitions.Reset(n)
	if Exhaust >= set.subsets {
		e.splitter.Rank(set.all, K1, &e.partitions)
	} else {
		e.splitter.Rank(e.alike.Items, K1, &e.partitions)
	}
	for rest := e.partitions.Items; len(rest) > 0; {
		layouts := e.survey.Divided(rest)
		e.estimate(layouts)
		rest = rest[len(layouts):]
	}
}
