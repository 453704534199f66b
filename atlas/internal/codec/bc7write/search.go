package bc7write

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A candidate is a layout, and a way to store it.
type candidate struct {
	layout *linefit.Layout
	*variant
}

// A variant is a mode, with the choice that mode 4 has of where its finer indexes go.
type variant struct {
	mode        int
	swapIndexes bool
	// indexBits and noise are for the channels that share indexes, and then for
	// one with its own. The noise is the mean squared error of a rounded end.
	indexBits [2]int
	noise     [2]float32
}

func newVariant(mode int, swapIndexes bool) *variant {
	m := &bc7.Modes[mode]
	v := &variant{mode: mode, swapIndexes: swapIndexes, indexBits: [2]int{m.IndexBits, m.SecondIndexBits}}
	if swapIndexes {
		v.indexBits = [2]int{m.SecondIndexBits, m.IndexBits}
	}
	// A p-bit serves several channels, and so is worth about half a bit to each.
	for i, bits := range [2]int{m.ColorBits, m.AlphaBits} {
		step := 256 >> bits
		v.noise[i] = float32(step*step*(4-m.PBits)) / (12 * 4)
	}
	return v
}

// The variants that can store each kind of layout.
var (
	forOneLine    = []*variant{newVariant(6, false)}
	forOwnChannel = []*variant{newVariant(5, false), newVariant(4, false), newVariant(4, true)}
	forTwo        = []*variant{newVariant(7, false)}
	forOpaqueTwo  = []*variant{newVariant(1, false), newVariant(3, false)}
	forThree      = []*variant{newVariant(2, false), newVariant(0, false)}
)

func variantsFor(y *linefit.Layout, opaque bool) []*variant {
	switch {
	case y.Count == 1:
		return forOneLine
	case y.OwnChannel != linefit.Shared:
		return forOwnChannel
	case y.Count == 3 && y.Partition >= 1<<bc7.Modes[0].PartitionBits:
		return forThree[:1]
	case y.Count == 3:
		return forThree
	case opaque:
		return forOpaqueTwo
	}
	return forTwo
}

const (
	// Estimates are rough, so a candidate within this factor of the best may win.
	closeCandidate = 2
	// Rounding the places costs less in the end than it first seems to, since the
	// ends then move to make up for it. This is the share that is left.
	roundingShare = 0.7
	// The shares of a line's spread that are lost to indexes of 2 and 3 bits.
	coarseRounding, fineRounding = 1.0 / 64, 1.0 / 256
)

// search leaves the most promising candidates for a block in e.candidates.
func (e *Encoder) search(block *linefit.Block) {
	e.candidates.Reset(e.finalists, closeCandidate)
	opaque := block.IsOpaque()
	e.estimate(e.survey.Whole(block), opaque)
	if e.candidates.Errors[0] <= e.twoAbove {
		return
	}
	e.splitter.Reset(block)
	if !opaque {
		e.divide(e.splitter.Best(e.tables.twoWays, e.twos, e.care, coarseRounding), opaque)
		return
	}
	e.divide(e.splitter.Best(e.tables.twoWays, e.twos, e.care, fineRounding), opaque)
	if e.candidates.Errors[0] > e.threeAbove {
		e.divide(e.splitter.Best(e.tables.threeWays, e.threes, e.care, coarseRounding), opaque)
	}
}

// divide fits some partitions, and estimates them.
func (e *Encoder) divide(partitions []*linefit.Partition, opaque bool) {
	for len(partitions) > 0 {
		layouts := e.survey.Divided(partitions)
		e.estimate(layouts, opaque)
		partitions = partitions[len(layouts):]
	}
}

// estimate offers each variant of some layouts, which were fitted together. The
// error of each is taken as the sum of those of its lines, places and ends.
func (e *Encoder) estimate(layouts []linefit.Layout, opaque bool) {
	lines, mostBits := layouts[0].Lines, 3
	if layouts[0].Count == 1 {
		mostBits = 4
	}
	var rounded [5]linefit.Vector // by the bits of an index
	for bits := 2; bits <= mostBits; bits++ {
		steps := linefit.Splat(stepsOf(bits))
		lines.Round(&steps)
		rounded[bits] = lines.Error
	}
	for i := range layouts {
		y := &layouts[i]
		variants := variantsFor(y, opaque)
		var sums [3]float32
		for n := range y.Count {
			lane, plane := y.First+n, y.PlaneOf(n)
			off, noise := lines.Off[lane], lines.Noise(lane)
			for k, v := range variants {
				sums[k] += off + linefit.Mul(rounded[v.indexBits[plane]][lane]-off, roundingShare) + linefit.Mul(v.noise[plane], noise)
			}
		}
		for k, v := range variants {
			e.candidates.Offer(candidate{y, v}, sums[k])
		}
	}
}

// stepsOf returns one less than the number of indexes of so many bits.
func stepsOf(bits int) float32 { return float32(int(1)<<bits - 1) }
