// Package entropy holds what deflate and lossless WebP have in common: prefix
// codes, the writing of bits, and a measure of information in fixed point, by
// which the encoders make the same choices on every CPU.
package entropy

import "math/bits"

// Bit is one bit in the unit of this package.
const Bit = 1 << fractionBits

const (
	fractionBits = 12
	tableBits    = 10
)

// mantissas[i] is the logarithm of 1 + i/1024. Squaring a number doubles its
// logarithm, so each squaring brings one more binary digit before the point.
var mantissas = func() (table [1 << tableBits]uint16) {
	const one = 1 << 30
	for i := range table {
		x := uint64(one + i*(one>>tableBits))
		for range fractionBits {
			x = x * x / one
			digit := x / (2 * one)
			table[i] = table[i]<<1 | uint16(digit)
			x >>= digit
		}
	}
	return table
}()

// Log2 returns the binary logarithm of n, which must be above 0.
func Log2(n uint32) int {
	zeros := bits.LeadingZeros32(n)
	return (31-zeros)*Bit + int(mantissas[n<<zeros>>(31-tableBits)%(1<<tableBits)])
}
