// Package astc is the ASTC format of the Khronos Data Format Specification, in
// its 2D LDR profile, for blocks of 4×4 and 6×6 texels: the layout of its
// blocks, and their decoder.
//
// A block has 16 bytes. It divides its texels into one to four subsets (the
// specification says partitions), each with two end colours. A grid of weights,
// which may be coarser than the texels, says where each texel lies between its
// ends. The weights are stored from the block's top bit downwards, and the ends
// take whatever bits are left.
package astc

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bits128"
)

// The limits of a block.
const (
	MaxSide    = 6
	MaxTexels  = MaxSide * MaxSide
	MaxSubsets = 4
	MaxValues  = 18 // for the ends of all the subsets
)

// A Block is the fields of a block that is not of one colour.
type Block struct {
	Mode Mode
	// Seed chooses the partition into Subsets; see [Partition].
	Subsets, Seed int
	// Formats are by subset. They may differ by at most 2 in their number of values.
	Formats [MaxSubsets]Format
	// Values are the ends of one subset after another, as integers of the
	// range that [Mode.ColorRange] gives.
	Values [MaxValues]uint8
	// Weights are integers of the mode's range, in rows from the top. With two
	// planes they alternate, and the second plane serves OwnChannel.
	Weights    [MaxWeights]uint8
	OwnChannel int
}

// survey counts the block's values, and reports whether its formats differ.
func (b *Block) survey() (values int, mixed bool) {
	for _, f := range b.Formats[:b.Subsets] {
		values, mixed = values+f.Values(), mixed || f != b.Formats[0]
	}
	return values, mixed
}

// unpack reads a block. It returns the range of its values, and whether it is legal.
func (b *Block) unpack(whole bits128.Bits, side int) (colors Range, legal bool) {
	in := whole
	b.Mode, legal = ParseMode(int(in.Take(11)), side)
	b.Subsets = int(in.Take(2)) + 1
	if !legal || b.Subsets == MaxSubsets && b.Mode.Planes == 2 {
		return 0, false
	}
	mixed := false
	if b.Subsets == 1 {
		b.Formats[0] = Format(in.Take(4))
	} else {
		b.Seed = int(in.Take(10))
		field, extra := in.Take(6), extraFormatBits(b.Subsets)
		mixed = field&3 != 0
		b.unpackFormats(field | whole.Slice(128-b.Mode.weightBits()-extra, extra).Lo<<6)
	}
	values, _ := b.survey()
	colors, legal = b.Mode.ColorRange(b.Subsets, values, mixed)
	if !legal {
		return 0, false
	}
	b.OwnChannel = int(whole.Slice(b.Mode.colorsEnd(b.Subsets, mixed), 2).Lo)
	colors.read(b.Values[:values], in.Slice(0, colors.Bits(values)))
	b.Mode.Range.read(b.Weights[:b.Mode.weights()], whole.Reversed().Slice(0, b.Mode.weightBits()))
	return colors, true
}

// unpackFormats reads the formats of several subsets. If the lowest two bits are
// 0, one format follows. Otherwise they give the least class, a class being a
// format's top two bits. Then each subset has a bit to add to that, and then
// each has its format's low two bits.
func (b *Block) unpackFormats(field uint64) {
	for s := range b.Subsets {
		if field&3 == 0 {
			b.Formats[s] = Format(field >> 2 & 15)
		} else {
			class := field&3 - 1 + field>>(2+s)&1
			b.Formats[s] = Format(class<<2 | field>>(2+b.Subsets+2*s)&3)
		}
	}
}

func (b *Block) packFormats(mixed bool) uint64 {
	if !mixed {
		return uint64(b.Formats[0]) << 2
	}
	least := Format(2)
	for _, f := range b.Formats[:b.Subsets] {
		least = min(least, f>>2)
	}
	field := uint64(least) + 1
	for s, f := range b.Formats[:b.Subsets] {
		field |= uint64(f>>2-least)<<(2+s) | uint64(f&3)<<(2+b.Subsets+2*s)
	}
	return field
}

// Pack returns the bytes of a legal block.
func (b *Block) Pack() [16]byte {
	var weights bits128.Writer
	b.Mode.Range.write(&weights, b.Weights[:b.Mode.weights()])
	out := bits128.Writer{Bits: weights.Reversed()}
	out.Put(uint64(b.Mode.Code), 11)
	out.Put(uint64(b.Subsets-1), 2)
	values, mixed := b.survey()
	formats := b.packFormats(mixed)
	if b.Subsets == 1 {
		out.Put(uint64(b.Formats[0]), 4)
	} else {
		out.Put(uint64(b.Seed), 10)
		out.Put(formats&63, 6)
	}
	colors, _ := b.Mode.ColorRange(b.Subsets, values, mixed)
	colors.write(&out, b.Values[:values])
	out.At = b.Mode.colorsEnd(b.Subsets, mixed)
	if b.Mode.Planes == 2 {
		out.Put(uint64(b.OwnChannel), 2)
	}
	out.Put(formats>>6, 0)
	return out.Bytes()
}

// A block of one colour (a void extent) starts with solidCode, and has 16 bits
// for each channel in its upper half. The rest of its lower half may bound the
// area that has this colour, and is all ones if it does not.
const (
	solidCode      = 0b1101_1111_1100
	solidUnbounded = 1<<64 - 1<<12 | solidCode
)

// Solid returns a block of one colour.
func Solid(color [4]uint8) [16]byte {
	block := bits128.Bits{Lo: solidUnbounded}
	for c, value := range color {
		block.Hi |= uint64(value) * 0x101 << (16 * c)
	}
	return block.Bytes()
}

// unpackSolid returns a block's colour, if it is a legal block of one colour.
func unpackSolid(in bits128.Bits) (color [4]uint8, solid bool) {
	if in.Lo != solidUnbounded {
		bound := func(n int) uint64 { return in.Lo >> (12 + 13*n) & (1<<13 - 1) }
		if in.Lo&(1<<12-1) != solidCode || bound(0) >= bound(1) || bound(2) >= bound(3) {
			return color, false
		}
	}
	return [4]uint8{uint8(in.Hi >> 8), uint8(in.Hi >> 24), uint8(in.Hi >> 40), uint8(in.Hi >> 56)}, true
}
