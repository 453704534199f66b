package inflate

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
)

// sample returns noise of a skewed alphabet, so that some codewords are long,
// with copies of every length and distance.
func sample(r *rand.Rand, size int) []byte {
	data := []byte{0}
	for len(data) < size {
		distance := 1 + r.IntN(min(len(data), 1<<r.IntN(16)))
		for range r.IntN(1 << r.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
		for range r.IntN(1 << r.IntN(8)) {
			data = append(data, byte(r.IntN(1+r.IntN(1+r.IntN(256)))))
		}
	}
	return data[:size]
}

// compress writes stored blocks, or ones with fixed codes or their own.
func compress(r *rand.Rand, data []byte) []byte {
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, []int{flate.HuffmanOnly, flate.NoCompression, 1, 6, 6, 6}[r.IntN(6)])
	cut := r.IntN(len(data) + 1)
	_, _ = w.Write(data[:cut])
	_ = w.Flush()
	_, _ = w.Write(data[cut:])
	_ = w.Close()
	return out.Bytes()
}

// agree checks that z makes of a stream what the standard library does.
func agree(t *testing.T, z *Reader, stream []byte, step int) {
	t.Helper()
	source := bytes.NewReader(stream)
	want, wantErr := io.ReadAll(flate.NewReader(source))
	z.Reset(1, []byte{0xff}, stream[:len(stream)/2], stream[len(stream)/2:])
	var (
		got, next []byte
		err       error
	)
	for more := true; more; more = len(next) == step && err == nil {
		next, err = z.Next(step)
		got = append(got, next...)
	}
	if (err == nil) != (wantErr == nil) || err == nil && (!bytes.Equal(got, want) || len(z.Rest()) != source.Len()) {
		t.Fatalf("in steps of %d: got %d bytes and %v, want %d and %v", step, len(got), err, len(want), wantErr)
	}
}

func TestItAgreesWithTheStandardLibrary(t *testing.T) {
	r, z := rand.New(rand.NewPCG(1, 1)), new(Reader)
	for range 120 {
		stream := append(compress(r, sample(r, r.IntN(1<<r.IntN(21)))), "rest"[r.IntN(5):]...)
		agree(t, z, stream, 1+r.IntN(1<<r.IntN(20)))
	}
}

func TestDamageIsJudgedAsByTheStandardLibrary(t *testing.T) {
	r, z := rand.New(rand.NewPCG(2, 2)), new(Reader)
	for range 30 {
		stream := compress(r, sample(r, r.IntN(1<<r.IntN(14))))
		for range 100 {
			at, bit := r.IntN(min(len(stream), 1<<r.IntN(12))), byte(1)<<r.IntN(8)
			stream[at] ^= bit
			agree(t, z, stream, 1+r.IntN(5000))
			stream[at] ^= bit
		}
	}
}

func TestEveryTruncationIsCutShort(t *testing.T) {
	r, z := rand.New(rand.NewPCG(3, 3)), new(Reader)
	for range 12 {
		stream := compress(r, sample(r, 2000))
		for n := range stream {
			z.Reset(0, stream[:n])
			if _, err := z.Next(1 << 16); !errors.Is(err, ErrCutShort) {
				t.Fatalf("%d of %d bytes: got %v", n, len(stream), err)
			}
		}
	}
}

func FuzzNext(f *testing.F) {
	r, z := rand.New(rand.NewPCG(4, 4)), new(Reader)
	for range 8 {
		f.Add(compress(r, sample(r, 600)), uint16(100))
	}
	f.Fuzz(func(t *testing.T, stream []byte, step uint16) { agree(t, z, stream, 1+int(step)) })
}
