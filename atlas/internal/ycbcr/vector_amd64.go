//go:build !purego

package ycbcr

import "golang.org/x/sys/cpu"

// fromVideoRangeVector converts as much of a row as suits this CPU, and
// returns how many pixels that was.
func fromVideoRangeVector(row, luma []byte, chroma []uint32) (done int) {
	done = len(luma) &^ 7
	if !cpu.X86.HasAVX2 || done == 0 {
		return 0
	}
	fromVideoRangeAVX2(&row[0], &luma[0], &chroma[0], done)
	return done
}

//go:noescape
func fromVideoRangeAVX2(row, luma *byte, chroma *uint32, n int)
