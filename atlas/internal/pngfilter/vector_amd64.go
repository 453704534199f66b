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

// undoVector restores pixels from start on, and returns where it stopped.
func (f Filter) undoVector(start int, dst, src, above []byte, step int) int {
	if !cpu.X86.HasAVX2 || len(dst) < start+8 {
		return start
	}
	return start + undoAVX2(f, &dst[start], &src[start], &above[start], len(dst)-start, step)
}

//go:noescape
func applyAVX2(f Filter, dst, row, above *byte, length int)

// undoAVX2 also reads the pixel before dst, and the one before above.
//
//go:noescape
func undoAVX2(f Filter, dst, src, above *byte, length, step int) (done int)
