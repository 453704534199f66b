//go:build !amd64 || purego

package ycbcr

func fromVideoRangeVector(_, _ []byte, _ []uint32) (done int)  { return 0 }
func blendRowsVector(_ []uint32, _, _, _, _ []byte) (done int) { return 0 }
func doubleVector(_, _ []uint32) (done int)                    { return 0 }
