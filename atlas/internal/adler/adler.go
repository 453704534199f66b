// Package adler computes the Adler-32 checksum that ends a zlib stream. Unlike
// hash/adler32, it can join the sums of parts, and uses vector instructions.
package adler

import "hash/adler32"

// Empty is the checksum of no bytes.
const Empty uint32 = 1

const modulus = 65521

// Update returns the checksum of the bytes that gave sum, followed by data.
func Update(sum uint32, data []byte) uint32 {
	sum, rest := updateVector(sum, data)
	return Join(sum, adler32.Checksum(rest), len(rest))
}

// Join returns the checksum of two runs of bytes, one after the other.
func Join(first, second uint32, secondLength int) uint32 {
	firstBytes := uint64(first&0xffff) + modulus - 1 // without the 1 that each sum starts from
	low := firstBytes + uint64(second&0xffff)
	high := uint64(first>>16) + uint64(second>>16) + uint64(secondLength)%modulus*firstBytes
	return uint32(high%modulus<<16 | low%modulus)
}
