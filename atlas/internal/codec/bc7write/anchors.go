package bc7write

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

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
