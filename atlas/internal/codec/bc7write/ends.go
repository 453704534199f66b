package bc7write

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// pBitChoices lists the p-bits that two ends can have, by a mode's PBits.
var pBitChoices = [3][][2]uint8{
	{{noPBit, noPBit}},
	{{0, 0}, {1, 1}},
	{{0, 0}, {0, 1}, {1, 0}, {1, 1}},
}

// roundEnds rounds a finalist's ends as its mode stores them.
func (e *Encoder) roundEnds(f *finalist) {
	m := &bc7.Modes[f.mode]
	// The block stores a channel with its own indexes in alpha's place.
	slots := [4]int{0, 1, 2, 3}
	if f.OwnChannel != linefit.Shared {
		slots[f.OwnChannel], slots[linefit.Alpha] = linefit.Alpha, f.OwnChannel
	}
	var scales [4]*[3]*linefit.Scale
	for c, slot := range slots {
		scales[c] = &e.tables.scales[m.ChannelBits(slot)]
	}
	channels := 3 + min(m.AlphaBits, 1)
	var pair linefit.Pair
	for subset := range m.Subsets {
		f.Pair(subset, &pair)
		var best [2][4]linefit.Level
		least := float32(math.MaxFloat32)
		for _, p := range pBitChoices[m.PBits] {
			if channels == 4 && m.PBits > 0 && !keepsPins(&pair, p) {
				continue
			}
			var levels [2][4]linefit.Level
			var cost float32
			for c := range channels {
				inertia := pair.Inertia[c]
				first := scales[c][p[0]].Nearest(pair.Ends[0][c])
				miss := float32(first.Value) - pair.Ends[0][c]
				second := scales[c][p[1]].Nearest(pair.Second(c, miss))
				levels[0][c], levels[1][c] = first, second
				cost += inertia.Cost(miss, float32(second.Value)-pair.Ends[1][c])
			}
			if cost < least {
				best, least = levels, cost
			}
		}
		var values [2][4]uint8
		for c, slot := range slots {
			values[0][c], values[1][c] = best[0][c].Value, best[1][c].Value
			f.ends[subset][0][slot], f.ends[subset][1][slot] = best[0][c].Stored, best[1][c].Stored
		}
		f.SetEnds(subset, &values)
	}
}

// keepsPins reports whether p-bits let pinned ends be exactly clear or opaque.
func keepsPins(pair *linefit.Pair, p [2]uint8) bool {
	keeps := func(end int) bool { return !pair.Pinned[end] || p[end] == uint8(pair.Ends[end][linefit.Alpha])&1 }
	return keeps(0) && keeps(1)
}
