package source

import (
	"bytes"
	"image"
	"math/bits"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/riff"
)

// writeVP8L codes every level in eight bits.
func writeVP8L(m *image.NRGBA) []byte {
	out, used := []byte{0x2f}, 0
	put := func(value, width int) {
		for i := range width {
			if used%8 == 0 {
				out = append(out, 0)
			}
			out[len(out)-1] |= byte(value >> i & 1 << (used % 8))
			used++
		}
	}
	put(m.Rect.Dx()-1, 14)
	put(m.Rect.Dy()-1, 14)
	put(1, 7) // alpha; version 0; no transform, cache or second set of codes
	for range 4 {
		put(0, 1)    // a full code,
		put(12-4, 4) // with twelve lengths of lengths,
		put(0, 11*3) // of which only the last, for 8, is used,
		put(1, 3)
		put(1|3<<1, 4) // for a count of symbols in eight bits
		put(256-2, 8)
	}
	put(1, 4) // one distance, never used
	for i := 0; i < len(m.Pix); i += 4 {
		for _, channel := range []int{1, 0, 2, 3} {
			put(int(bits.Reverse8(m.Pix[i+channel])), 8)
		}
	}
	return out
}

func appendRIFFChunk(out []byte, name string, body []byte) []byte {
	return append(out, slices.Concat(riff.Chunk(name, body)...)...)
}

func writeRIFF(chunks []byte) []byte { return appendRIFFChunk(nil, "RIFF", le("WEBP", chunks)) }

func writeWebP(m *image.NRGBA) []byte { return writeRIFF(appendRIFFChunk(nil, "VP8L", writeVP8L(m))) }

func u24(values ...int) (out []byte) {
	for _, v := range values {
		out = append(out, byte(v), byte(v>>8), byte(v>>16))
	}
	return out
}

func writeAnimatedWebP(size image.Point, loops int, steps ...step) []byte {
	out := appendRIFFChunk(nil, "VP8X", le(int32(0x12), u24(size.X-1, size.Y-1)))
	out = appendRIFFChunk(out, "ANIM", le(int32(-1), loops))
	for i, s := range steps {
		m, flags := sketch(s.rows), byte(s.disposal)
		if s.replaces {
			flags |= 2
		}
		header := le(u24(s.at.X/2, s.at.Y/2, m.Rect.Dx()-1, m.Rect.Dy()-1, int(stepTime(i).Milliseconds())), flags)
		out = appendRIFFChunk(out, "ANMF", appendRIFFChunk(header, "VP8L", writeVP8L(m)))
	}
	return writeRIFF(out)
}

var webpSteps = []step{
	{rows: "rrrr rrr."},
	{at: image.Pt(2, 0), rows: "h. .g", disposal: clearPatch},
	{rows: ".h", replaces: true},
}

func TestLosslessWebP(t *testing.T) {
	wantExact(t, decode(t, "a.webp", writeWebP(noise(7, 5))).Frames[0].Image, noise(7, 5))
}

// lossy.png is what libwebp's dwebp makes of lossy.webp.
func TestLossyWebPMatchesLibwebp(t *testing.T) {
	want := decodeFile(t, "testdata/lossy.png").Frames[0].Image
	data := readFile(t, "testdata/lossy.webp")
	wantExact(t, decode(t, "a.webp", data).Frames[0].Image, want)
	_, color, _ := bytes.Cut(data, []byte("VP8 "))
	withoutAlpha := writeRIFF(le("VP8 ", color))
	wantExact(t, decode(t, "a.webp", withoutAlpha).Frames[0].Image, opaque(want))
}

func TestAnimatedWebP(t *testing.T) {
	art := decode(t, "a.webp", writeAnimatedWebP(image.Pt(4, 2), 3, webpSteps...))
	wantFrames(t, art, "rrrr rrr.", "rrpr rrrg", ".h.. rr..")
	wantTiming(t, art, 3)
	wantRefusal(t, "a.webp", writeAnimatedWebP(image.Pt(3, 2), 0, webpSteps...), "outside the picture")
}
