//go:build !purego

package inflate

import "golang.org/x/sys/cpu"

// decodeVector does what it can of [Reader.decode]. It stops before the end of
// a block or a fault, and near the end of the input.
func (r *Reader) decodeVector(goal int) {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI2 {
		decodeAVX2(r, goal)
	}
}

//go:noescape
func decodeAVX2(r *Reader, goal int)
