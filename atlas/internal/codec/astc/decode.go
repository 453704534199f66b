package astc

import (
	"encoding/binary"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bits128"
)

// Decode4x4 writes the 16 texels of a block as RGBA bytes, in rows from the
// top. What is illegal, or HDR, comes out magenta, as it does on a GPU.
func Decode4x4(block, texels []byte) { decode(4, block, texels[:4*4*4]) }

// Decode6x6 is [Decode4x4] for a block of 36 texels.
func Decode6x6(block, texels []byte) { decode(6, block, texels[:4*6*6]) }

func decode(side int, block, texels []byte) {
	in := bits128.Load(block)
	if color, solid := unpackSolid(in); solid {
		fill(texels, color)
		return
	}
	var b Block
	colors, legal := b.unpack(in, side)
	if !legal {
		fill(texels, errorColor)
		return
	}
	lines, subset := b.lines(colors), Partition(side, b.Subsets, b.Seed)
	var weights [2][MaxWeights]uint8
	for plane := range b.Mode.Planes {
		b.texelWeights(&weights[plane], side, plane)
	}
	ownChannel := uint32(0xff) << (8 * b.OwnChannel)
	for i := range side * side {
		line := &lines[subset[i]%MaxSubsets]
		texel := line.at(weights[0][i])
		if b.Mode.Planes == 2 {
			texel = texel&^ownChannel | line.at(weights[1][i])&ownChannel
		}
		binary.LittleEndian.PutUint32(texels[4*i:], texel)
	}
}

func fill(texels []byte, color [4]uint8) {
	for ; len(texels) >= 4; texels = texels[4:] {
		*(*[4]uint8)(texels) = color
	}
}

// texelWeights spreads one plane of the grid over the texels.
func (b *Block) texelWeights(weights *[MaxWeights]uint8, side, plane int) {
	m, meaning := &b.Mode, b.Mode.Range.Weights()
	for i := range m.Columns * m.Rows {
		weights[i] = meaning[b.Weights[i*m.Planes+plane]%32]
	}
	if m.Columns == side && m.Rows == side {
		return
	}
	grid, taps := *weights, Taps(side, m.Columns, m.Rows)
	for i := range taps {
		weights[i] = taps[i].Mix(&grid)
	}
}

// A line is two ends. Each has its channels in 16-bit lanes, in the order R, B,
// G, A, so that one multiplication serves all four and one shift packs them.
type line [2]uint64

func (b *Block) lines(colors Range) (lines [MaxSubsets]line) {
	stored, meaning := b.Values[:], colors.Colors()
	for s, format := range b.Formats[:b.Subsets] {
		var values [8]uint8
		for i := range format.Values() {
			values[i] = meaning[stored[i]]
		}
		stored = stored[format.Values():]
		for end, c := range format.Ends(&values) {
			lines[s][end] = uint64(c[0]) | uint64(c[2])<<16 | uint64(c[1])<<32 | uint64(c[3])<<48
		}
	}
	return lines
}

// at returns the texel that lies weight 64ths along the line. The specification
// widens the ends to 16 bits and keeps the top byte of the result, which comes
// to adding a 256th before dividing.
func (l *line) at(weight uint8) uint32 {
	const ones = 0x0001_0001_0001_0001
	mixed := l[0]*uint64(64-weight) + l[1]*uint64(weight)
	mixed = (mixed + (mixed+32*ones)>>8&(0xff*ones)) >> 6 & (0xff * ones)
	return uint32(mixed | mixed>>24)
}
