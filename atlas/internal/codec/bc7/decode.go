package bc7

import "encoding/binary"

// weights gives, by the width of an index, how far each index lies from the
// first end towards the second, in 64ths.
var weights = [5][16]uint8{
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}

// Decode writes the 16 texels of a block as RGBA bytes, in rows from the top.
// A block of the reserved mode is clear.
func Decode(block, texels []byte) {
	out := (*[4 * Texels]byte)(texels)
	var b Block
	if !b.unpack(block) {
		clear(out[:])
		return
	}
	m := &Modes[b.Mode]
	var lines [4]line
	for s := range m.Subsets {
		lines[s] = line{b.wideEnd(s, 0), b.wideEnd(s, 1)}
	}
	first, subset := &weights[m.IndexBits], &Partitions(m.Subsets)[b.Partition].Subset
	if m.SecondIndexBits == 0 {
		for i := range Texels {
			binary.LittleEndian.PutUint32(out[4*i:], lines[subset[i]&3].at(first[b.Indexes[0][i]&15]))
		}
		return
	}
	second := &weights[m.SecondIndexBits]
	ownChannel := uint32(0xff) << (8 * ((b.Rotation + 3) % 4))
	if b.SwapIndexes {
		ownChannel = ^ownChannel
	}
	for i := range Texels {
		texel := lines[0].at(first[b.Indexes[0][i]&15])&^ownChannel | lines[0].at(second[b.Indexes[1][i]&15])&ownChannel
		binary.LittleEndian.PutUint32(out[4*i:], texel)
	}
}

// A line is two ends. Each has its channels in 16-bit lanes, in the order R, B,
// G, A, so that one multiplication serves all four and one shift packs them.
type line [2]uint64

func (b *Block) wideEnd(subset, end int) uint64 {
	m, e := &Modes[b.Mode], &b.Ends[subset][end]
	n := m.ChannelBits(0)
	c := [4]uint8{Widen(e[0], n), Widen(e[1], n), Widen(e[2], n), 255}
	if m.AlphaBits > 0 {
		c[3] = Widen(e[3], m.ChannelBits(3))
	}
	if b.Rotation > 0 {
		c[3], c[b.Rotation-1] = c[b.Rotation-1], c[3]
	}
	return uint64(c[0]) | uint64(c[2])<<16 | uint64(c[1])<<32 | uint64(c[3])<<48
}

// at returns the texel that lies weight 64ths along the line.
func (l *line) at(weight uint8) uint32 {
	const ones = 0x0001_0001_0001_0001
	mixed := (l[0]*uint64(64-weight) + l[1]*uint64(weight) + 32*ones) >> 6 & (0xff * ones)
	return uint32(mixed | mixed>>24)
}
