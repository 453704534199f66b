// Package bc7 is the BC7 (BPTC) format of the Khronos Data Format
// Specification: the layout of its blocks, and their decoder.
//
// A block stores 4×4 texels in 16 bytes. It divides them into one to three
// subsets. Each subset has two end colours, and each texel an index that picks
// a colour on the line between them. The block's mode says how the bits are
// shared among these.
package bc7

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bits128"
)

// The size of a block.
const (
	Side   = 4
	Texels = Side * Side
)

// A Mode gives the widths of a block's fields, in bits.
type Mode struct {
	Subsets, PartitionBits int
	// ColorBits and AlphaBits are for each channel of each end. A mode with
	// no AlphaBits is opaque.
	ColorBits, AlphaBits int
	// PBits is how many p-bits a subset has: 2 for one at each end, 1 for one
	// that its ends share, or 0. A p-bit is the lowest bit of every channel.
	PBits int
	// IndexBits is for each texel. A mode with SecondIndexBits gives one
	// channel indexes of its own.
	IndexBits, SecondIndexBits int
}

// Modes are the format's modes, by number.
var Modes = [8]Mode{
	0: {Subsets: 3, PartitionBits: 4, ColorBits: 4, PBits: 2, IndexBits: 3},
	1: {Subsets: 2, PartitionBits: 6, ColorBits: 6, PBits: 1, IndexBits: 3},
	2: {Subsets: 3, PartitionBits: 6, ColorBits: 5, IndexBits: 2},
	3: {Subsets: 2, PartitionBits: 6, ColorBits: 7, PBits: 2, IndexBits: 2},
	4: {Subsets: 1, ColorBits: 5, AlphaBits: 6, IndexBits: 2, SecondIndexBits: 3},
	5: {Subsets: 1, ColorBits: 7, AlphaBits: 8, IndexBits: 2, SecondIndexBits: 2},
	6: {Subsets: 1, ColorBits: 7, AlphaBits: 7, PBits: 2, IndexBits: 4},
	7: {Subsets: 2, PartitionBits: 6, ColorBits: 5, AlphaBits: 5, PBits: 2, IndexBits: 2},
}

// ChannelBits returns the precision of a channel of an end, with its p-bit.
func (m *Mode) ChannelBits(channel int) int {
	if channel < 3 {
		return m.ColorBits + m.pBit()
	}
	return m.AlphaBits + m.pBit()
}

func (m *Mode) pBit() int { return min(m.PBits, 1) }

func (m *Mode) channels() int { return 3 + min(m.AlphaBits, 1) }

// Widen returns the 8-bit value that an end's channel of n bits stands for.
func Widen(value uint8, n int) uint8 { return value<<((8-n)&7) | uint8(uint(value)>>((2*n-8)&15)) }

// A Block is the fields of a block.
type Block struct {
	Mode, Partition int
	// Rotation, from 1 to 3, swaps alpha with red, green or blue after
	// decoding, so that this channel is the one with indexes of its own.
	Rotation int
	// SwapIndexes gives mode 4's first indexes to alpha and its second to colour.
	SwapIndexes bool
	// Ends are by subset, end and channel. Each has [Mode.ChannelBits].
	Ends [3][2][4]uint8
	// Indexes are the first and the second index of each texel.
	Indexes [2][Texels]uint8
}

// unpack reads a block, and reports whether it has a mode.
func (b *Block) unpack(block []byte) bool {
	b.Mode = bits.TrailingZeros8(block[0])
	if b.Mode == len(Modes) {
		return false
	}
	m, in := &Modes[b.Mode], bits128.Load(block)
	in.Take(b.Mode + 1)
	b.Partition = int(in.Take(m.PartitionBits))
	if m.SecondIndexBits > 0 {
		b.Rotation = int(in.Take(2))
		b.SwapIndexes = b.Mode == 4 && in.Take(1) == 1
	}
	subsets, pBit := b.Ends[:m.Subsets], m.pBit()&1
	for c := range m.channels() {
		n := m.ChannelBits(c) - pBit
		for s := range subsets {
			subsets[s][0][c] = uint8(in.Take(n)) << pBit
			subsets[s][1][c] = uint8(in.Take(n)) << pBit
		}
	}
	for s := range subsets {
		p := uint8(in.Take(m.PBits))
		for c := range 4 {
			subsets[s][0][c] |= p & 1
			subsets[s][1][c] |= p >> (m.PBits >> 1 & 1)
		}
	}
	anchors := Partitions(m.Subsets)[b.Partition].Anchors
	unpackIndexes(&b.Indexes[0], in.Take(Texels*m.IndexBits-m.Subsets), m.IndexBits, anchors)
	if m.SecondIndexBits > 0 {
		unpackIndexes(&b.Indexes[1], in.Lo, m.SecondIndexBits, anchors)
	}
	return true
}

func unpackIndexes(indexes *[Texels]uint8, stored uint64, n int, anchors uint16) {
	// With each anchor's top bit put back, all the indexes are equally wide.
	for ; anchors != 0; anchors &= anchors - 1 {
		above := ^uint64(0) << ((bits.TrailingZeros16(anchors)+1)*n - 1)
		stored = stored&^above | stored&above<<1
	}
	for i := range indexes {
		indexes[i], stored = uint8(stored)&(1<<(n&7)-1), stored>>(n&7)
	}
}

// Pack returns the block's bytes. The top bit of each anchor's index must be 0,
// and the channels of an end must agree in their p-bit.
func (b *Block) Pack() [16]byte {
	m := &Modes[b.Mode]
	var out bits128.Writer
	out.Put(1<<b.Mode, b.Mode+1)
	out.Put(uint64(b.Partition), m.PartitionBits)
	if m.SecondIndexBits > 0 {
		out.Put(uint64(b.Rotation), 2)
	}
	if b.SwapIndexes {
		out.Put(1, 1)
	} else if b.Mode == 4 {
		out.Put(0, 1)
	}
	subsets, pBit := b.Ends[:m.Subsets], m.pBit()&1
	for c := range m.channels() {
		n := m.ChannelBits(c) - pBit
		for s := range subsets {
			out.Put(uint64(subsets[s][0][c]>>pBit), n)
			out.Put(uint64(subsets[s][1][c]>>pBit), n)
		}
	}
	for s := range subsets {
		for end := range m.PBits {
			out.Put(uint64(subsets[s][end][0]&1), 1)
		}
	}
	anchors := Partitions(m.Subsets)[b.Partition].Anchors
	packIndexes(&out, &b.Indexes[0], m.IndexBits, anchors)
	if m.SecondIndexBits > 0 {
		packIndexes(&out, &b.Indexes[1], m.SecondIndexBits, anchors)
	}
	return out.Bytes()
}

func packIndexes(out *bits128.Writer, indexes *[Texels]uint8, n int, anchors uint16) {
	stored, length := uint64(0), 0
	for _, index := range indexes {
		stored |= uint64(index) << (length & 63)
		length, anchors = length+n-int(anchors&1), anchors>>1
	}
	out.Put(stored, length)
}
