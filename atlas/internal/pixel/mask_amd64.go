//go:build !purego

package pixel

func maskVisible(row []byte, mask []uint64) {
	groups := len(row) / 32
	if groups > 0 {
		maskVisibleSSE2(&row[0], &mask[0], groups)
	}
	maskVisiblePortable(row, mask, 8*groups)
}

// maskVisibleSSE2 does the work of maskVisiblePortable on groups of eight pixels.
//
//go:noescape
func maskVisibleSSE2(row *byte, mask *uint64, groups int)
