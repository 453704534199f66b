package deflate_test

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/deflate"
)

// rows returns noise, runs and copies of every length and distance.
func rows(r *rand.Rand, size, alphabet int) []byte {
	data := []byte{0}
	for len(data) < size {
		length, distance := 1+r.IntN(1<<r.IntN(10)), 1+r.IntN(min(len(data), 1<<r.IntN(17)))
		for range length {
			data = append(data, data[len(data)-distance])
		}
		for range r.IntN(40) {
			data = append(data, byte(r.IntN(1+r.IntN(alphabet))))
		}
	}
	return data[:size]
}

func roundTrip(t *testing.T, c *deflate.Compressor, data []byte, rowBytes, depth int) (size int) {
	t.Helper()
	const lastBlock = "\x03\x00"
	compressed := c.Compress(data, rowBytes, depth)
	got, err := io.ReadAll(flate.NewReader(bytes.NewBufferString(string(compressed) + lastBlock)))
	if err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes in rows of %d came back as %d: %v", len(data), rowBytes, len(got), err)
	}
	return len(compressed)
}

func TestTheStandardLibraryInflatesIt(t *testing.T) {
	var c deflate.Compressor
	r := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{0, 1, 2, 7, 8, 9, 300, 32767, 32768, 32769, 32776, 200_000} {
		for _, alphabet := range []int{1, 2, 256} {
			roundTrip(t, &c, rows(r, size, alphabet), 1+r.IntN(40_000), r.IntN(20))
		}
	}
}

func TestItIsSmallerThanTheLongestMatches(t *testing.T) {
	data := rows(rand.New(rand.NewPCG(2, 2)), 300_000, 24)
	var best bytes.Buffer
	w, _ := flate.NewWriter(&best, flate.BestCompression)
	_, _ = w.Write(data)
	_ = w.Flush()
	if size := roundTrip(t, new(deflate.Compressor), data, 1000, 2); size >= best.Len() {
		t.Errorf("it takes %d bytes, and the standard library's best %d", size, best.Len())
	}
}

func FuzzCompress(f *testing.F) {
	f.Add([]byte("abcabcabcabc0000000000000000000000000000000abcabd"), uint8(5))
	var c deflate.Compressor
	f.Fuzz(func(t *testing.T, data []byte, rowBytes uint8) { roundTrip(t, &c, data, 1+int(rowBytes), 2) })
}
