package pngread

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

func TestEveryFormMatchesImagePNG(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []image.Point{{1, 1}, {1, 9}, {9, 1}, {5000, 3}, {150, 130}}
	for range 20 {
		sizes = append(sizes, image.Pt(1+random.IntN(40), 1+random.IntN(20)))
	}
	var d Decoder
	for _, size := range sizes {
		for _, file := range everyForm(random, size) {
			checkAgainstReference(t, &d, file)
			if got, err := Size(file[:pngchunk.HeaderEnd]); got != size || err != nil {
				t.Fatalf("Size = %v, %v; want %v", got, err, size)
			}
		}
	}
}

func TestPngSuite(t *testing.T) {
	samples := os.Getenv("ATLASPACK_SAMPLES")
	if samples == "" {
		t.Skip("ATLASPACK_SAMPLES is not set")
	}
	names, _ := filepath.Glob(filepath.Join(samples, "png", "*.png"))
	if len(names) == 0 {
		t.Fatal("no samples in", samples)
	}
	var d Decoder
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			file, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			checkAgainstReference(t, &d, file)
		})
	}
}

var (
	twoIndexes = header{size: image.Pt(2, 1), depth: 8, colorType: paletted}
	twoColors  = chunk("PLTE", 1, 2, 3, 4, 5, 6)
)

func withBadChecksum(data []byte) []byte {
	data = slices.Clone(data)
	data[len(data)-1]++
	return data
}

func TestToleratesWhatOtherDecodersDo(t *testing.T) {
	alpha, pixels := chunk("tRNS", 0), compress(0, 0, 1)
	idat := chunk("IDAT", pixels...)
	for name, file := range map[string][]byte{
		"a damaged profile":      assemble(twoIndexes, withBadChecksum(chunk("iCCP", 1)), twoColors, alpha, idat),
		"bytes after the end":    append(assemble(twoIndexes, twoColors, alpha, idat), "editor's notes"...),
		"bytes after the pixels": assemble(twoIndexes, twoColors, alpha, idat, chunk("IDAT", 0, 0)),
		"spare rows":             assemble(twoIndexes, twoColors, alpha, chunk("IDAT", compress(0, 0, 1, 0, 1, 1)...)),
		"tRNS before PLTE":       assemble(twoIndexes, alpha, twoColors, idat),
		"too long a tRNS":        assemble(twoIndexes, twoColors, chunk("tRNS", append([]byte{0, 255}, make([]byte, 300)...)...), idat),
		"text among the pixels":  assemble(twoIndexes, twoColors, alpha, chunk("IDAT", pixels[:3]...), chunk("tEXt"), chunk("IDAT", pixels[3:]...)),
		"tRNS beside alpha":      assemble(header{image.Pt(2, 1), 8, rgba, false}, chunk("tRNS", 0, 4, 0, 5, 0, 6), chunk("IDAT", compress(0, 1, 2, 3, 0, 4, 5, 6, 255)...)),
	} {
		m, err := new(Decoder).Decode(file)
		if err != nil || !bytes.Equal(m.Pix, []byte{1, 2, 3, 0, 4, 5, 6, 255}) {
			t.Errorf("%s: got %v, %v", name, m, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	pixels := compress(0, 0, 1)
	with := func(data []byte) []byte { return assemble(twoIndexes, twoColors, chunk("IDAT", data...)) }
	for cause, file := range map[string][]byte{
		"not a PNG":           []byte("GIF89a"),
		"Apple":               slices.Concat([]byte(pngchunk.Signature), chunk("CgBI", 0, 0, 0, 0)),
		"no header":           slices.Concat([]byte(pngchunk.Signature), twoColors),
		"no colour type 2":    assemble(header{image.Pt(1, 1), 4, rgb, false}),
		"holds no pixels":     assemble(header{image.Pt(0, 1), 8, rgb, false}),
		"over the limit":      assemble(header{image.Pt(70_000, 1), 8, rgb, false}),
		"palette is missing":  assemble(twoIndexes, chunk("IDAT", pixels...)),
		`"PLTE" chunk`:        assemble(twoIndexes, withBadChecksum(twoColors), chunk("IDAT", pixels...)),
		"fewer pixels":        with(compress(0, 0)),
		"far more pixels":     with(compress(make([]byte, 8<<20)...)),
		"unknown filter":      with(compress(5, 0, 1)),
		"do not decompress":   with([]byte{0x78, 0x9c, 0xff, 0xff}),
		"fail their checksum": with(withBadChecksum(pixels)),
	} {
		if _, err := new(Decoder).Decode(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, file := range everyForm(rand.New(rand.NewPCG(3, 4)), image.Pt(9, 5)) {
		for n := len(pngchunk.Signature); n < len(file); n++ {
			if _, err := new(Decoder).Decode(file[:n]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%d of %d bytes: got %v", n, len(file), err)
			}
		}
	}
	// A tool may wrap a truncated stream in sound chunks.
	pixels := compress(0, 0, 1)
	for n := range pixels {
		if _, err := new(Decoder).Decode(assemble(twoIndexes, twoColors, chunk("IDAT", pixels[:n]...))); err == nil {
			t.Errorf("%d of %d compressed bytes were accepted", n, len(pixels))
		}
	}
}

func TestADamagedByteNeverGivesWrongPixels(t *testing.T) {
	var d Decoder
	for _, file := range everyForm(rand.New(rand.NewPCG(5, 6)), image.Pt(9, 5)) {
		want, err := new(Decoder).Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		for i := range file {
			file[i] ^= 1 << (i % 8)
			if got, err := d.Decode(file); err == nil && !bytes.Equal(got.Pix, want.Pix) {
				t.Fatalf("damage to byte %d of %q went unnoticed", i, file)
			}
			file[i] ^= 1 << (i % 8)
		}
	}
}

func TestASmallFileCannotClaimMuchMemory(t *testing.T) {
	file := assemble(header{image.Pt(16384, 16384), 8, rgba, false}, chunk("IDAT", compress(make([]byte, 1<<20)...)...))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := new(Decoder).Decode(file)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
		t.Errorf("allocated %d bytes and returned %v", allocated, err)
	}
}

// mend corrects the checksum of each chunk, so that fuzzing gets past them.
func mend(file []byte) []byte {
	mended := []byte(pngchunk.Signature)
	for c, err := range pngchunk.All(file) {
		if err != nil {
			return file
		}
		mended = pngchunk.Append(mended, c.Type, c.Data)
	}
	return mended
}

func FuzzDecode(f *testing.F) {
	for _, file := range everyForm(rand.New(rand.NewPCG(7, 8)), image.Pt(5, 3)) {
		f.Add(file)
	}
	f.Add(stripFile(grayRamp...))
	f.Fuzz(func(t *testing.T, file []byte) {
		file = mend(file)
		got, err := new(Decoder).Decode(file)
		if err != nil {
			return
		}
		// image/png does not mask or refuse a malformed colour key as the specification asks.
		if c := new(contents); c.parse(file) == nil && c.colorType != paletted && c.transparency != nil {
			return
		}
		if want, err := png.Decode(bytes.NewReader(file)); err == nil && !bytes.Equal(got.Pix, pixel.Straight(want).Pix) {
			t.Error("the pixels differ from those of image/png")
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, h := range map[string]header{
		"small palette": {image.Pt(32, 32), 8, paletted, false},
		"small RGBA":    {image.Pt(32, 32), 8, rgba, false},
		"large RGB":     {image.Pt(1024, 1024), 8, rgb, false},
		"large RGBA":    {image.Pt(1024, 1024), 8, rgba, false},
		"large 16-bit":  {image.Pt(1024, 1024), 16, rgba, true},
	} {
		file := randomFile(random, h, false)
		b.Run(name, func(b *testing.B) {
			var d Decoder
			b.ReportAllocs()
			b.SetBytes(int64(4 * h.size.X * h.size.Y))
			for b.Loop() {
				if _, err := d.Decode(file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
