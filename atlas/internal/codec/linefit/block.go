// Package linefit is the arithmetic that the BC7 and ASTC encoders share. Both
// formats store a set of texels as a line through colour space: two ends, and a
// place between them for each texel. An encoder must try many such sets for
// each block, so this package fits eight lines at once, one in each lane of a
// vector.
//
// A [Survey] fits the [Layout]s that an encoder considers, on [Lines], whose
// steps are in steps.go. A [Splitter] says which partitions deserve that. The
// encoder then rounds each subset's [Pair] of ends to a [Scale].
//
// Every step is written twice: in Go, for one lane after another, and in AVX2.
// The two do the same operations in the same order, so they give the same bits.
// For that, a product that is added to anything goes through [Mul].
package linefit

// MaxTexels is the most that a block has.
const MaxTexels = 36

// Alpha is the index of that channel. Red, green and blue come before it.
const Alpha = 3

// A Block is the texels to encode, in rows from the top.
type Block struct {
	Texels []Texel
	// Clear and Opaque have a bit for each texel whose alpha should stay
	// exactly 0, or 255.
	Clear, Opaque uint64
}

// A Texel is a value, and how much it matters. The error of a stored texel is
// the sum of each channel's squared difference times that channel's weight.
type Texel struct {
	Value                    [4]float32 // from 0 to 255
	ColorWeight, AlphaWeight float32
}

// All returns a bit for each of the block's texels.
func (b *Block) All() uint64 { return 1<<len(b.Texels) - 1 }

// IsOpaque reports whether every texel is.
func (b *Block) IsOpaque() bool { return b.Opaque == b.All() }

// Channels is a set of channels, with a bit for each.
type Channels uint8

// The usual sets.
const (
	RGB  Channels = 0b0111
	RGBA Channels = 0b1111
)

// Has reports whether the channel is in the set.
func (c Channels) Has(channel int) bool { return c>>(channel&3)&1 == 1 }

// Mul returns the rounded product. Without the conversion a compiler may fuse
// it with an addition, which on some CPUs would give other bits.
func Mul(a, b float32) float32 { return float32(a * b) }

// Clamp returns the nearest value to v from low to high.
func Clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}
