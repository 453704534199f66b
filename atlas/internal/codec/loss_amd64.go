//go:build !purego

package codec

import "golang.org/x/sys/cpu"

// measureVector measures as much of a row of straight colour as suits this
// CPU, and returns how many bytes that was.
func measureVector(want, got []byte) (loss Loss, done int) {
	const mostBytes = 4 << 14 // so that the squares fit 32 bits
	done = min(len(want)&^31, mostBytes)
	if !cpu.X86.HasAVX2 || done == 0 {
		return Loss{}, 0
	}
	squares, clearPixels := measureAVX2(&want[0], &got[0], done)
	return Loss{Squares: int64(squares), Pixels: int64(done/4) - int64(clearPixels)}, done
}

//go:noescape
func measureAVX2(want, got *byte, n int) (squares, clearPixels uint32)
