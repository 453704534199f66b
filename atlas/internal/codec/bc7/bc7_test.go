package bc7

import (
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/blocktest"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
)

// randomBlocks has each mode equally often, the reserved one too.
func randomBlocks() [][16]byte {
	random, blocks := rand.NewChaCha8([32]byte{7}), make([][16]byte, 18000)
	for i := range blocks {
		_, _ = random.Read(blocks[i][:])
		blocks[i][0] = (blocks[i][0] | 1) << (i % 9)
	}
	return blocks
}

func TestDecodeAgreesWithMesa(t *testing.T) {
	blocktest.Agree(t, container.BC7, randomBlocks(), Decode)
}

func TestPackUndoesUnpack(t *testing.T) {
	for _, block := range randomBlocks() {
		var b Block
		if b.unpack(block[:]) && b.Pack() != block {
			t.Fatalf("%x became %x", block, b.Pack())
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	blocks, texels := randomBlocks(), make([]byte, 4*Texels)
	for i := 0; b.Loop(); i++ {
		Decode(blocks[i%len(blocks)][:], texels)
	}
}
