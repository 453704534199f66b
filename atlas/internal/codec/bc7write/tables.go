package bc7write

import (
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// tables are made when the first block is encoded, and then shared.
type tables struct {
	// twoWays and threeWays are the partitions into so many subsets.
	twoWays, threeWays *linefit.PartitionSet
	// scales are by a channel's bits, and by its p-bit or noPBit.
	scales [9][3]*linefit.Scale
	// solids gives, for each value, the ends in mode 5 that make it at index 1.
	solids [256][2]uint8
}

const noPBit = 2

var sharedTables = sync.OnceValue(func() *tables {
	t := &tables{twoWays: partitions(2), threeWays: partitions(3)}
	for bits := 5; bits <= 8; bits++ {
		t.scales[bits] = [3]*linefit.Scale{newScale(bits, 0, 2), newScale(bits, 1, 2), noPBit: newScale(bits, 0, 1)}
	}
	for first := range uint8(128) {
		for second := max(first, 2) - 2; second <= min(first+2, 127); second++ {
			value := (43*int(bc7.Widen(first, 7)) + 21*int(bc7.Widen(second, 7)) + 32) >> 6
			if first == second || t.solids[value] == [2]uint8{} && value != 0 {
				t.solids[value] = [2]uint8{first, second}
			}
		}
	}
	return t
})

func partitions(subsets int) *linefit.PartitionSet {
	var all []*linefit.Partition
	for number, p := range bc7.Partitions(subsets) {
		all = append(all, linefit.NewPartition(number, subsets, p.Subset[:]))
	}
	return linefit.NewPartitionSet(all)
}

// newScale returns the scale of every stride'th level of so many bits, from first on.
func newScale(bits, first, stride int) *linefit.Scale {
	var levels []linefit.Level
	for stored := first; stored < 1<<bits; stored += stride {
		levels = append(levels, linefit.Level{Stored: uint8(stored), Value: bc7.Widen(uint8(stored), bits)})
	}
	return linefit.NewScale(levels)
}
