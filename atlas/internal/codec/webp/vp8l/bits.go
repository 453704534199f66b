package vp8l

import (
	"encoding/binary"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// A bitString is a growing part of the stream.
type bitString struct{ entropy.Writer }

func (b *bitString) putFlag(set bool) {
	if set {
		b.Put(1, 1)
	} else {
		b.Put(0, 1)
	}
}

// sealed returns the bits and then a 1, which marks their end.
func (b *bitString) sealed() []byte {
	b.Put(1, 1)
	return b.Padded()
}

// putSealed appends the bits of a sealed string.
func (b *bitString) putSealed(more []byte) {
	for ; len(more) > 4; more = more[4:] {
		b.Put(binary.LittleEndian.Uint32(more), 32)
	}
	var rest [4]byte
	copy(rest[:], more)
	last := binary.LittleEndian.Uint32(rest[:])
	n := uint(bits.Len32(last) - 1)
	b.Put(last&^(1<<n), n)
}
