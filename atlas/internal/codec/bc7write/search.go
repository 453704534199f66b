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

// search leaves the most promising candidates for a block in e.candidates.
func (e *Encoder) search(block *linefit.Block) {
	e.candidates.Reset(e.finalists)
	opaque := block.IsOpaque()
	e.estimate(e.survey.Whole(block), opaque)
	if e.candidates.Errors[0] <= e.twoAbove {
		return
	}
	e.splitter.Reset(block)
	if opaque {
		e.divide(e.tables.twos, e.twos, 7, opaque)
	} else {
		e.divide(e.tables.twos, e.twos, 3, opaque)
	}
	if opaque && e.candidates.Errors[0] > e.threeAbove {
		e.divide(e.tables.threes, e.threes, 3, opaque)
	}
}

// divide estimates the n partitions that look best, for lines of so many steps.
func (e *Encoder) divide(partitions []*linefit.Partition, n int, steps float32, opaque bool) {
	e.partitions.Reset(n)
	e.splitter.Rank(partitions, K1/(steps*steps), &e.partitions)
	for rest := e.partitions.Items; len(rest) > 0; {
		layouts := e.survey.Divided(rest)
		e.estimate(layouts, opaque)
		rest = rest[len(layouts):]
	}
}

var K1, K2 float32 = 0.6, 0.75

// estimate offers each variant of some layouts, which were fitted together.
func (e *Encoder) estimate(layouts []linefit.Layout, opaque bool) {
	lines := layouts[0].Lines
	var errors [5]linefit.Vector // by the bits of an index
	for bits := 2; bits <= 4-min(layouts[0].Count-1, 1); bits++ {
		steps := linefit.Splat(float32(int(1)<<bits - 1))
		lines.Round(&steps)
		errors[bits] = lines.Error
	}
	for i := range layouts {
		y := &layouts[i]
		for _, v := range variantsFor(y, opaque) {
			var sum float32
			for n := range y.Count {
				lane, kind := y.First+n, 0
				if y.OwnChannel != linefit.Shared {
					kind = n
				}
				rounding := errors[v.indexBits[kind]][lane] - lines.Off[lane]
				sum += lines.Off[lane] + linefit.Mul(rounding, K2) + linefit.Mul(v.noise[kind], lines.Noise(lane))
			}
			e.candidates.Offer(candidate{y, v}, sum)
		}
	}
}
