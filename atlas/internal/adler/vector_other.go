//go:build !amd64 || purego

package adler

func updateVector(sum uint32, data []byte) (_ uint32, rest []byte) { return sum, data }
