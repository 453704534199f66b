//go:build !purego

package adler

import "golang.org/x/sys/cpu"

const (
	vectorBytes = 32
	batchBytes  = 4096 // few enough for the sums to fit 32 bits
)

// updateVector adds as much of data to sum as suits this CPU.
func updateVector(sum uint32, data []byte) (_ uint32, rest []byte) {
	for cpu.X86.HasAVX2 && len(data) >= vectorBytes {
		n := min(len(data)&^(vectorBytes-1), batchBytes)
		plain, weighted := sumsAVX2(data[:n])
		sum = Join(sum, (weighted+uint32(n))%modulus<<16|(plain+1)%modulus, n)
		data = data[n:]
	}
	return sum, data
}

// sumsAVX2 returns the sums of data[i] and of data[i]×(len(data)-i).
//
//go:noescape
func sumsAVX2(data []byte) (plain, weighted uint32)
