package source

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

// inks are the colours of the pictures that tests spell out.
var inks = map[rune]color.NRGBA{
	'.': {}, 'k': {0, 0, 0, 255}, 'w': {255, 255, 255, 255},
	'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255}, 'y': {255, 255, 0, 255},
	'h': {0, 0, 255, 128},   // half-clear blue
	'p': {127, 0, 128, 255}, // h over r
}

// sketch draws rows of inks, parted by spaces.
func sketch(rows string) *image.NRGBA {
	lines := strings.Fields(rows)
	m := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, ink := range line {
			m.SetNRGBA(x, y, inks[ink])
		}
	}
	return m
}

// noise has colour under its clear pixels too.
func noise(width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{byte(width), byte(height)}).Read(m.Pix)
	m.Pix[3] = 0
	return m
}

func opaque(m *image.NRGBA) *image.NRGBA {
	out := &image.NRGBA{Pix: bytes.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
	makeOpaque(out)
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fields joins values as a file stores them. An int takes two bytes.
func fields(order binary.ByteOrder, values ...any) []byte {
	var out []byte
	for _, value := range values {
		switch v := value.(type) {
		case string:
			value = []byte(v)
		case int:
			value = uint16(v)
		}
		out = must(binary.Append(out, order, value))
	}
	return out
}

func le(values ...any) []byte { return fields(binary.LittleEndian, values...) }
func be(values ...any) []byte { return fields(binary.BigEndian, values...) }

func writePNG(m image.Image) []byte {
	var out bytes.Buffer
	must(0, png.Encode(&out, m))
	return out.Bytes()
}

// decode uses a decoder whose buffers hold rubbish, as they do after other files.
func decode(t testing.TB, name string, data []byte) Art {
	t.Helper()
	rubbish := func() []byte { return bytes.Repeat([]byte{0xa5}, 4096) }
	original := bytes.Clone(data)
	art, err := (&Decoder{pixels: rubbish(), packed: rubbish(), unpacked: rubbish()}).Decode(name, data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if !bytes.Equal(data, original) {
		t.Fatalf("%s: decoding changed the file's bytes", name)
	}
	return art
}

func wantRefusal(t *testing.T, name string, data []byte, words string) {
	t.Helper()
	_, err := new(Decoder).Decode(name, data)
	wantError(t, err, words)
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

func wantVisible(t *testing.T, got, want *image.NRGBA) {
	t.Helper()
	if err := testart.SameVisible(got, want); err != nil {
		t.Fatal(err)
	}
}

func wantExact(t *testing.T, got, want *image.NRGBA) {
	t.Helper()
	wantVisible(t, got, want)
	if meanDifference(got, want) != 0 {
		t.Fatal("the colour under clear pixels differs")
	}
}

func wantFrames(t *testing.T, art Art, sketches ...string) {
	t.Helper()
	if len(art.Frames) != len(sketches) {
		t.Fatalf("got %d frames, want %d", len(art.Frames), len(sketches))
	}
	for i, rows := range sketches {
		t.Logf("frame %d", i)
		must(0, art.Frames[i].rasterize())
		wantExact(t, art.Frames[i].Image, sketch(rows))
	}
}

func meanDifference(a, b *image.NRGBA) float64 {
	sum := 0
	for y := range a.Rect.Dy() {
		other := pixel.Row(b, y)
		for i, level := range pixel.Row(a, y) {
			sum += int(max(level, other[i]) - min(level, other[i]))
		}
	}
	return float64(sum) / float64(4*a.Rect.Dx()*a.Rect.Dy())
}

func enlarged(m *image.NRGBA, by int) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: m.Rect.Max.Mul(by)})
	for i := range len(out.Pix) / 4 {
		x, y := i%out.Rect.Dx(), i/out.Rect.Dx()
		out.Set(x, y, m.At(x/by, y/by))
	}
	return out
}
