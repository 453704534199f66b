package ycbcr

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

// A straight edge between two colours lies between two chroma samples, which
// libjpeg weighs 3 to 1 on each side of it.
func TestJPEGChromaIsSmooth(t *testing.T) {
	for ratio, shift := range chromaShifts {
		m := image.NewYCbCr(image.Rect(0, 0, 4, 4), ratio)
		for i := range 16 {
			x, y := i%4, i/4
			m.Y[m.YOffset(x, y)], m.Cb[m.COffset(x, y)], m.Cr[m.COffset(x, y)] = 128, byte(96+y/2*64), byte(96+x/2*64)
		}
		got := FromJPEG(m, new([]byte)).NRGBAAt(1, 2)
		r, g, b := color.YCbCrToRGB(128, byte(160-16*shift.Y), byte(96+16*shift.X))
		if want := (color.NRGBA{r, g, b, 255}); got != want {
			t.Errorf("%v: got %v, want %v", ratio, got, want)
		}
	}
}

// One pixel is too few for the assembly, so this holds it to the portable code.
func TestARowConvertsAsItsPixelsDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const width = 5003
	luma, chroma := make([]byte, width), make([]uint32, width)
	for x := range width {
		luma[x], chroma[x] = byte(r.Uint32()), r.Uint32()&0x00fff0ff
	}
	got, want := make([]byte, 4*width), make([]byte, 4*width)
	fromVideoRange(got, luma, chroma)
	for x := range width {
		fromVideoRange(want[4*x:], luma[x:x+1], chroma[x:])
	}
	if !bytes.Equal(got, want) {
		t.Error("the pixels differ")
	}
}
