//go:build !amd64 || purego

package ycbcr

func fromVideoRangeVector(_, _ []byte, _ []uint32) (done int) { return 0 }
