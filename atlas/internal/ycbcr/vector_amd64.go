//go:build !purego

package ycbcr

import "golang.org/x/sys/cpu"

// Each of these does as much of a row as suits this CPU, and returns how many
// pixels or samples that was. The portable loop that calls it does the rest.

func fromVideoRangeVector(row, luma []byte, chroma []uint32) (done int) {
	if done = vectorPart(len(luma)); done > 0 {
		fromVideoRangeAVX2(&row[0], &luma[0], &chroma[0], done)
	}
	return done
}

func blendRowsVector(samples []uint32, nearCb, nearCr, farCb, farCr []byte) (done int) {
	if done = vectorPart(len(samples)); done > 0 {
		blendRowsAVX2(&samples[0], &nearCb[0], &nearCr[0], &farCb[0], &farCr[0], done)
	}
	return done
}

func doubleVector(chroma, samples []uint32) (done int) {
	if done = vectorPart(len(samples) - 2); done > 0 {
		doubleAVX2(&chroma[0], &samples[0], done)
	}
	return done
}

func vectorPart(n int) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return n &^ 7
}

//go:noescape
func fromVideoRangeAVX2(row, luma *byte, chroma *uint32, n int)

//go:noescape
func blendRowsAVX2(samples *uint32, nearCb, nearCr, farCb, farCr *byte, n int)

//go:noescape
func doubleAVX2(chroma, samples *uint32, n int)
