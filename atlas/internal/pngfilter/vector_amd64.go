//go:build !purego

package pngfilter

import "golang.org/x/sys/cpu"

// applyVector filters from the second pixel on, and returns where it stopped.
func (f Filter) applyVector(dst, row, above []byte) int {
	if !cpu.X86.HasAVX2 || len(row) < rgba+16 {
		return rgba
	}
	applyAVX2(f, &dst[0], &row[0], &above[0], len(row))
	return len(row)
}

// undoVector restores pixels from the first on, and returns where it stopped.
func (f Filter) undoVector(dst, src, above []byte, step int) int {
	if !cpu.X86.HasAVX2 || len(src) < 16 {
		return 0
	}
	return undoAVX2(f, &dst[0], &src[0], &above[0], len(src), step)
}

//go:noescape
func applyAVX2(f Filter, dst, row, above *byte, length int)

//go:noescape
func undoAVX2(f Filter, dst, src, above *byte, length, step int) (done int)
