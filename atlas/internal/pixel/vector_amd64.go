//go:build !purego

package pixel

import (
	"image"

	"golang.org/x/sys/cpu"
)

func maskVisible(row []byte, mask []uint64) {
	groups := len(row) / 32
	if groups > 0 {
		maskVisibleSSE2(&row[0], &mask[0], groups)
	}
	maskVisiblePortable(row, mask, 8*groups)
}

func colorPixels(m *image.NRGBA, start int, fresh uint64, neighbours *[8]uint64) {
	if !cpu.X86.HasAVX2 {
		colorPixelsPortable(m, start, fresh, neighbours)
		return
	}
	colorPixelsAVX2(&m.Pix[start], m.Stride, fresh, neighbours)
}

// maskVisibleSSE2 does the work of maskVisiblePortable on groups of eight pixels.
//
//go:noescape
func maskVisibleSSE2(row *byte, mask *uint64, groups int)

// colorPixelsAVX2 touches no pixel that lacks a bit in fresh or in neighbours.
//
//go:noescape
func colorPixelsAVX2(first *byte, stride int, fresh uint64, neighbours *[8]uint64)
