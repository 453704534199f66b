package pngread

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

func chunk(name string, data ...byte) []byte { return pngchunk.Append(nil, name, data) }

// assemble returns a file with this header and these chunks.
func assemble(h header, chunks ...[]byte) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(h.size.X))
	data = append(binary.BigEndian.AppendUint32(data, uint32(h.size.Y)), byte(h.depth), h.colorType, 0, 0, 0)
	if h.interlaced {
		data[12] = 1
	}
	return slices.Concat([]byte(pngchunk.Signature), chunk("IHDR", data...), slices.Concat(chunks...), chunk("IEND"))
}

var compressor = zlib.NewWriter(nil)

func compress(rows ...byte) []byte {
	var out bytes.Buffer
	compressor.Reset(&out)
	_, _ = compressor.Write(rows)
	_ = compressor.Close()
	return out.Bytes()
}

// noise favours zero, so that some pixels match a colour key.
func noise(random *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(random.Uint32() * random.Uint32N(2))
	}
	return data
}

// randomFile returns a valid file with random filters, samples and IDAT cuts.
func randomFile(random *rand.Rand, h header, transparent bool) []byte {
	var chunks [][]byte
	switch {
	case h.colorType == paletted:
		colors := 1 + random.IntN(1<<h.depth)
		chunks = append(chunks, chunk("PLTE", noise(random, 3*colors)...))
		if transparent {
			chunks = append(chunks, chunk("tRNS", noise(random, 1+random.IntN(colors))...))
		}
	case transparent && (h.colorType == gray || h.colorType == rgb):
		key := make([]byte, 2*colorTypes[h.colorType].channels)
		key[len(key)-1] = byte(random.IntN(2))
		chunks = append(chunks, chunk("tRNS", key...))
	}
	passes := onePass
	if h.interlaced {
		passes = adam7
	}
	var rows []byte
	for _, p := range passes {
		for y := p.top; y < h.size.Y && p.left < h.size.X; y += p.stepY {
			rows = append(rows, byte(random.IntN(5)))
			rows = append(rows, noise(random, h.rowBytes(1+(h.size.X-1-p.left)/p.stepX))...)
		}
	}
	for rest := compress(rows...); len(rest) > 0; {
		n := random.IntN(len(rest) + 1)
		chunks, rest = append(chunks, chunk("IDAT", rest[:n]...)), rest[n:]
	}
	return assemble(h, chunks...)
}

// everyForm returns a file of each colour type and depth, with and without
// interlacing and tRNS.
func everyForm(random *rand.Rand, size image.Point) (files [][]byte) {
	for colorType, form := range colorTypes {
		for _, depth := range form.depths {
			for variant := range 4 {
				files = append(files, randomFile(random, header{size, depth, byte(colorType), variant&1 != 0}, variant&2 != 0))
			}
		}
	}
	return files
}

// checkAgainstReference holds d to image/png.
func checkAgainstReference(t *testing.T, d *Decoder, file []byte) {
	t.Helper()
	h, _ := parseHeader(file)
	reference, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatalf("%+v: image/png: %v", h, err)
	}
	got, err := d.Decode(file)
	if err != nil {
		t.Fatalf("%+v: %v", h, err)
	}
	if want := pixel.Straight(reference); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Fatalf("%+v: the pixels differ from those of image/png", h)
	}
}
