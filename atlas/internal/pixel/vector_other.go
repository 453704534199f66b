//go:build !amd64 || purego

package pixel

import "image"

func maskVisible(row []byte, mask []uint64) { maskVisiblePortable(row, mask, 0) }

func colorPixels(m *image.NRGBA, start int, fresh uint64, neighbours *[8]uint64) {
	colorPixelsPortable(m, start, fresh, neighbours)
}
