package bc7write

import (
	"math/bits"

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

var K3 float32 = 1.3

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
			steps[f.First+n] = f.steps(n)
		}
	}
	finalists := all[:taken]
	lines.Weigh()
	lines.Project()
	lines.Round(&steps)
	lines.Solve()
	lines.Project()
	lines.Round(&steps)
	for range e.rounds {
		// A finalist whose error is too great with exact ends drops out.
		lines.Solve()
		finalists = e.contenders(finalists)
		for i := range finalists {
			e.roundEnds(&finalists[i])
		}
		lines.Project()
		lines.Round(&steps)
		for i := range finalists {
			if err := finalists[i].Sum(&lines.Error); err < e.bestError {
				e.bestError = err
				finalists[i].store(&e.best)
			}
		}
	}
	return taken
}

// contenders returns the finalists that may yet be the best.
func (e *Encoder) contenders(finalists []finalist) []finalist {
	bar := e.bestError
	for i := range finalists {
		bar = min(bar, finalists[i].Sum(&e.finals.Error)*K3+64)
	}
	kept := finalists[:0]
	for i := range finalists {
		if finalists[i].Sum(&e.finals.Error)*0.9 <= bar {
			kept = append(kept, finalists[i])
		}
	}
	return kept
}

// steps returns one less than the number of indexes on the layout's nth line.
func (f *finalist) steps(n int) float32 {
	if f.OwnChannel == linefit.Shared {
		n = 0
	}
	return float32(int(1)<<f.indexBits[n] - 1)
}

// store fills b with the finalist, as its texels now lie.
func (f *finalist) store(b *bc7.Block) {
	b.Mode, b.Partition, b.SwapIndexes, b.Ends, b.Rotation = f.mode, f.Partition, f.swapIndexes, f.ends, 0
	if f.OwnChannel != linefit.Shared {
		b.Rotation = (f.OwnChannel + 1) % 4
	}
	for n := range f.Count {
		indexes := &b.Indexes[0]
		if f.OwnChannel != linefit.Shared && (n == 1) != f.swapIndexes {
			indexes = &b.Indexes[1]
		}
		lane, steps := (f.First+n)%linefit.Lanes, f.steps(n)
		for rest := uint16(f.Lines.Members(lane)); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest) % bc7.Texels
			indexes[i] = uint8(linefit.Mul(f.Lines.Texels[i].Place[lane], steps) + 0.5)
		}
	}
}

// fixAnchors reverses each line whose anchor has an index in the upper half,
// which cannot be stored. The texels stay as they were.
func fixAnchors(b *bc7.Block) {
	m := &bc7.Modes[b.Mode]
	partition := &bc7.Partitions(m.Subsets)[b.Partition]
	reverse := func(indexes *[bc7.Texels]uint8, indexBits int, channels linefit.Channels) {
		var flip [4]uint8 // by subset
		for rest := partition.Anchors; rest != 0; rest &= rest - 1 {
			anchor := bits.TrailingZeros16(rest)
			if indexes[anchor]>>(indexBits-1) == 0 {
				continue
			}
			subset := partition.Subset[anchor]
			flip[subset] = 1<<indexBits - 1
			for c, ends := 0, &b.Ends[subset]; c < 4; c++ {
				if channels.Has(c) {
					ends[0][c], ends[1][c] = ends[1][c], ends[0][c]
				}
			}
		}
		for i, subset := range partition.Subset {
			indexes[i] ^= flip[subset&3]
		}
	}
	if m.SecondIndexBits == 0 {
		reverse(&b.Indexes[0], m.IndexBits, linefit.RGBA)
		return
	}
	first := linefit.RGB
	if b.SwapIndexes {
		first = 1 << linefit.Alpha
	}
	reverse(&b.Indexes[0], m.IndexBits, first)
	reverse(&b.Indexes[1], m.SecondIndexBits, linefit.RGBA&^first)
}
