//go:build !amd64 || purego

package deflate

import "github.com/atlaspack/atlaspack/atlas/internal/entropy"

func (m *matcher) row(steps []step, data []byte, at, end, above int, singles bool) int {
	return m.rowPortable(steps, data, at, end, above, singles)
}

func spell(phrases []entropy.Phrase, steps []step, codes *lanes) {
	spellPortable(phrases, steps, codes)
}
