package adler

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithStandardLibrary(t *testing.T) {
	noise := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	random := rand.New(rand.NewPCG(1, 2))
	for _, source := range [][]byte{noise, make([]byte, len(noise)), bytes.Repeat([]byte{255}, len(noise))} {
		for length := 0; length < len(source); length += 1 + length/20 {
			data, cut := source[:length], random.IntN(length+1)
			want, first := adler32.Checksum(data), Update(Empty, data[:cut])
			if got := Update(first, data[cut:]); got != want {
				t.Fatalf("Update, %d bytes cut at %d: got %08x, want %08x", length, cut, got, want)
			}
			if got := Join(first, Update(Empty, data[cut:]), length-cut); got != want {
				t.Fatalf("Join, %d bytes cut at %d: got %08x, want %08x", length, cut, got, want)
			}
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	data := make([]byte, 32<<10)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Update(Empty, data)
	}
}
