//go:build !amd64 || purego

package inflate

func (r *Reader) decodeVector(int) {}
