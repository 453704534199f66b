package deflate

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// pixelRows returns rows of noise in few colours or many, with runs and copies
// of every length and distance.
func pixelRows(r *rand.Rand) (data []byte, rowBytes int) {
	width, colors := 1+r.IntN(1<<r.IntN(15)), 1+r.Uint32N(1<<r.IntN(32))
	count := width * (1 + r.IntN(1+20_000/width))
	pixels := []uint32{0}
	for len(pixels) < count {
		distance := 1 + r.IntN(min(len(pixels), 1<<r.IntN(15)))
		for range r.IntN(1 << r.IntN(9)) {
			pixels = append(pixels, pixels[len(pixels)-distance])
		}
		for range r.IntN(1 << r.IntN(6)) {
			pixels = append(pixels, r.Uint32N(colors)*0x01030507)
		}
	}
	for i, pixel := range pixels[:count] {
		if i%width == 0 {
			data = append(data, byte(r.IntN(2)))
		}
		data = binary.LittleEndian.AppendUint32(data, pixel)
	}
	return data, 1 + pixelBytes*width
}

func TestTheStandardLibraryInflatesPixels(t *testing.T) {
	var c PixelCompressor
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		data, rowBytes := pixelRows(r)
		const lastBlock = "\x03\x00"
		got, err := io.ReadAll(flate.NewReader(bytes.NewBufferString(string(c.Compress(data, rowBytes, i%4 > 0)) + lastBlock)))
		if err != nil || !bytes.Equal(got, data) {
			t.Fatalf("case %d: %d bytes in rows of %d came back as %d: %v", i, len(data), rowBytes, len(got), err)
		}
	}
}

func TestALongRunTakesTwoBitsForEachLongestMatch(t *testing.T) {
	const rowBytes, rows = 1 + 4096*pixelBytes, 64
	compressed := new(PixelCompressor).Compress(make([]byte, rows*rowBytes), rowBytes, true)
	// Each row also has its first byte, its first pixel and the end of its run.
	if most := rows * (2*rowBytes/longestMatch + 40) / 8; len(compressed) > most {
		t.Errorf("clear rows take %d bytes, and should take at most %d", len(compressed), most)
	}
}

func TestVectorCodeEqualsPortableCode(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 200 {
		data, rowBytes := pixelRows(r)
		size, counts := len(data), guessPixels(data)
		data = append(data, make([]byte, Padding)...)
		var (
			vector, portable matcher
			seen, codes      lanes
		)
		got, want := make([]step, rowBytes), make([]step, rowBytes)
		for at := 0; at < size; at += rowBytes {
			vector.prices.set(&counts)
			portable.prices = vector.prices
			above := 1 + r.IntN(min(at+1, window))
			n := portable.rowPortable(want, data, at+1, at+rowBytes, above, i%4 > 0)
			if !slices.Equal(got[:vector.row(got, data, at+1, at+rowBytes, above, i%4 > 0)], want[:n]) {
				t.Fatalf("case %d: the steps of the row at %d differ", i, at)
			}
			if at > 8*rowBytes {
				continue
			}
			counts = countSteps(want[:n], &seen)
			writeSteps(new(entropy.Writer), want[:n], &counts, &codes)
			spelled, wanted := make([]entropy.Phrase, n), make([]entropy.Phrase, n)
			spell(spelled, want[:n], &codes)
			spellPortable(wanted, want[:n], &codes)
			if !slices.Equal(spelled, wanted) {
				t.Fatalf("case %d: the bits of the row at %d differ", i, at)
			}
		}
	}
}
