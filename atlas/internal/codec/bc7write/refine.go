package bc7write

import (
	"math/bits"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A finalist is a candidate that is being worked out in full.
type finalist struct {
	linefit.Layout
	*variant
	// ends are by subset, end and channel, as they are stored.
	ends [3][2][4]uint8
}

// stillClose is the most that a finalist's error can be, over the best, for it
// to be given another round.
const stillClose = 1.1

// refine works out the first of the candidates, as many as there are lanes for,
// and returns how many. It keeps the best block.
func (e *Encoder) refine(block *linefit.Block, candidates []candidate) (taken int) {
	var (
		all   [linefit.Lanes]finalist
		steps = linefit.Splat(1)
		lines = &e.finals
	)
	lines.Reset(block)
	for ; taken < len(candidates) && candidates[taken].layout.Count <= lines.Room(); taken++ {
		f := &all[taken]
		f.Layout, f.variant = candidates[taken].layout.CopyTo(lines), candidates[taken].variant
		for n := range f.Count {
			steps[f.First+n] = stepsOf(f.indexBits[f.PlaneOf(n)])
		}
	}
	finalists := all[:taken]
	lines.Weigh()
	place := func() {
		lines.Project()
		lines.Round(&steps)
	}
	place()
	rounds := 1
	if e.candidates.Errors[0] > e.roundsAbove {
		lines.Solve()
		place()
		rounds = e.rounds
	}
	for round := 0; round < rounds && len(finalists) > 0; round++ {
		lines.Solve()
		for i := range finalists {
			e.roundEnds(&finalists[i])
		}
		place()
		for i := range finalists {
			if err := finalists[i].Sum(&lines.Error); err < e.bestError {
				e.bestError = err
				finalists[i].store(&e.best)
			}
		}
		finalists = slices.DeleteFunc(finalists, func(f finalist) bool { return f.Sum(&lines.Error) > stillClose*e.bestError })
	}
	return taken
}

// store fills b with the finalist, as its texels now lie.
func (f *finalist) store(b *bc7.Block) {
	b.Mode, b.Partition, b.SwapIndexes, b.Ends, b.Rotation = f.mode, f.Partition, f.swapIndexes, f.ends, 0
	if f.OwnChannel != linefit.Shared {
		b.Rotation = (f.OwnChannel + 1) % 4
	}
	for n := range f.Count {
		indexes := &b.Indexes[0]
		if (f.PlaneOf(n) == 1) != f.swapIndexes {
			indexes = &b.Indexes[1]
		}
		lane, steps := (f.First+n)%linefit.Lanes, stepsOf(f.indexBits[f.PlaneOf(n)])
		for rest := uint16(f.Lines.Members(lane)); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest) % bc7.Texels
			indexes[i] = uint8(linefit.Mul(f.Lines.Texels[i].Place[lane], steps) + 0.5)
		}
	}
}
