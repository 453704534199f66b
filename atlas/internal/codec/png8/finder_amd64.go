//go:build !purego

package png8

import (
	"golang.org/x/sys/cpu"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

const lanes = 16

// vectors is nil on a CPU without AVX2.
type vectors []vector

// A vector is entries laid out to be scored together. For an entry e and a
// colour c, distance×256 + index is (|e|²×256 + index) + 128e·(−4c) + |c|²×256,
// where the factors of the middle term fit 16 bits and the last is the same for all.
type vector struct {
	redGreen, blueAlpha [lanes][2]int16
	constant            [lanes]int32
}

func newVectors(entries []candidate) vectors {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	all := make(vectors, (len(entries)+lanes-1)/lanes)
	for i := range lanes * len(all) {
		e, v, lane := entries[min(i, len(entries)-1)], &all[i/lanes], i%lanes
		c := channels(e.point)
		v.redGreen[lane] = [2]int16{int16(128 * c[0]), int16(128 * c[1])}
		v.blueAlpha[lane] = [2]int16{int16(128 * c[2]), int16(128 * c[3])}
		v.constant[lane] = codec.SquaredError(e.point, 0)<<8 | int32(e.index)
	}
	return all
}

// score is scorePortable, by trying every entry at once.
func (f *finder) score(c color) int32 {
	if f.vectors == nil {
		return f.scorePortable(c)
	}
	return leastScoreAVX2(f.vectors, c) + codec.SquaredError(c, 0)<<8
}

//go:noescape
func leastScoreAVX2(entries []vector, c uint32) int32
