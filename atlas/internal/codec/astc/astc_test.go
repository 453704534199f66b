package astc

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/bits128"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/blocktest"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
)

var decoders = map[container.Format]func(block, texels []byte){container.ASTC4x4: Decode4x4, container.ASTC6x6: Decode6x6}

func isHDR(f Format) bool { return f.Ends(new([8]uint8))[0] == errorColor }

// legalBlocks are random but for that. Random bits alone are mostly illegal.
func legalBlocks(side, n int) (blocks [][16]byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(blocks) < n {
		bits := bits128.Bits{Lo: random.Uint64(), Hi: random.Uint64()}
		var b Block
		if _, legal := b.unpack(bits, side); legal && !slices.ContainsFunc(b.Formats[:b.Subsets], isHDR) {
			blocks = append(blocks, bits.Bytes())
		}
	}
	return blocks
}

func TestDecodeAgreesWithMesa(t *testing.T) {
	for format, decode := range decoders {
		t.Run(format.String(), func(t *testing.T) {
			blocks, random := legalBlocks(format.Side(), 20000), rand.New(rand.NewPCG(3, 4))
			for code := range uint64(4 * ModeCodes) { // every mode, with each number of subsets
				blocks = append(blocks, bits128.Bits{Lo: random.Uint64()<<13 | code, Hi: random.Uint64()}.Bytes())
			}
			for i := range 256 {
				bounded := bits128.Bits{Lo: random.Uint64()<<12 | solidCode, Hi: random.Uint64()}
				blocks = append(blocks, bounded.Bytes(), Solid([4]uint8{uint8(i), 0, 255, uint8(255 - i)}))
			}
			blocktest.Agree(t, format, blocks, decode)
		})
	}
}

func TestPackKeepsWhatABlockShows(t *testing.T) {
	for format, decode := range decoders {
		want, got := make([]byte, 4*MaxTexels), make([]byte, 4*MaxTexels)
		for _, block := range legalBlocks(format.Side(), 5000) {
			var b Block
			b.unpack(bits128.Load(block[:]), format.Side())
			if _, mixed := b.survey(); b.Subsets > 1 && !mixed && block[2]>>7|block[3]&1 != 0 {
				continue // equal formats that are stored as if they differed
			}
			packed := b.Pack()
			decode(block[:], want)
			decode(packed[:], got)
			if !bytes.Equal(got, want) {
				t.Fatalf("%x became %x", block, packed)
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	for format, decode := range decoders {
		blocks, texels := legalBlocks(format.Side(), 1000), make([]byte, 4*MaxTexels)
		b.Run(format.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				decode(blocks[i%len(blocks)][:], texels)
			}
		})
	}
}
