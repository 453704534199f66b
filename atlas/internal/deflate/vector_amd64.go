//go:build !purego

package deflate

import (
	"golang.org/x/sys/cpu"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// Every CPU that has BMI2 has LZCNT too.
var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (m *matcher) row(steps []step, data []byte, at, end, above int, singles bool) int {
	if !hasVectors {
		return m.rowPortable(steps, data, at, end, above, singles)
	}
	_, _ = steps[(end-at)/pixelBytes-1], data[end+Padding-1]
	return rowAVX2(m, &steps[0], &data[0], at, end, above, singles)
}

func spell(phrases []entropy.Phrase, steps []step, codes *lanes) {
	if !hasVectors {
		spellPortable(phrases, steps, codes)
		return
	}
	spellBMI2(&phrases[:len(steps)][0], &steps[0], len(steps), codes)
}

//go:noescape
func rowAVX2(m *matcher, steps *step, data *byte, at, end, above int, singles bool) (n int)

//go:noescape
func spellBMI2(phrases *entropy.Phrase, steps *step, n int, codes *lanes)
