package pngread

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/adler32"
	"image"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

var grayRamp = [][]byte{{0, 1, 1, 1, 255, 2, 2, 2, 255}, {1, 3, 3, 3, 255, 1, 1, 1, 0}}

// stripFile returns a 2×2 file that claims to hold one row in each strip.
func stripFile(strips ...[]byte) []byte {
	chunks := [][]byte{chunk(pngchunk.StripRows, 0, 1), chunk("IDAT", []byte(pngchunk.StripsStart)...)}
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.BestCompression)
	for _, strip := range strips {
		out.Reset()
		_, _ = w.Write(strip)
		_ = w.Flush()
		chunks = append(chunks, chunk("IDAT", out.Bytes()...))
	}
	tail := binary.BigEndian.AppendUint32([]byte(pngchunk.StripsEnd), adler32.Checksum(slices.Concat(strips...)))
	return assemble(header{image.Pt(2, 2), 8, rgba, false}, append(chunks, chunk("IDAT", tail...))...)
}

func decodesAsStrips(t *testing.T, file []byte) bool {
	t.Helper()
	checkAgainstReference(t, new(Decoder), file)
	var c contents
	if err := c.parse(file); err != nil {
		t.Fatal(err)
	}
	return c.decodeStrips(image.NewNRGBA(image.Rectangle{Max: c.size}), nil)
}

func TestOurPagesDecodeAsStrips(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 1500, 2*pngwrite.StripRows(1500)+7))
	for i := range m.Pix {
		m.Pix[i] = byte(i%m.Stride*(i/m.Stride)>>8 + i%4)
	}
	if !decodesAsStrips(t, pngwrite.Encode(m, pngwrite.Good)) || !decodesAsStrips(t, stripFile(grayRamp...)) {
		t.Error("the strips were not used")
	}
}

func TestAFalseClaimOfStripsIsHarmless(t *testing.T) {
	both := slices.Concat(grayRamp...)
	for name, file := range map[string][]byte{
		"a filter reaches back": stripFile(grayRamp[0], []byte{2, 1, 1, 1, 0, 1, 1, 1, 0}),
		"a match reaches back":  stripFile(grayRamp[0], grayRamp[0]),
		"cut within a row":      stripFile(both[:12], both[12:]),
		"too few strips":        stripFile(both),
	} {
		if decodesAsStrips(t, file) {
			t.Errorf("%s: the strips were used", name)
		}
	}
}
