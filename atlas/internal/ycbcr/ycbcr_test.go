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
	var planes [5][width]byte
	for i := range len(planes) * width {
		planes[i/width][i%width] = byte(r.Uint32())
	}
	convert := func(step int) []byte {
		samples, chroma, row := make([]uint32, width+2), make([]uint32, 2*width), make([]byte, 4*width)
		for x := 0; x < width; x += step {
			blendRows(samples[1+x:][:step], planes[1][x:], planes[2][x:], planes[3][x:], planes[4][x:])
		}
		for x := 0; x < width; x += step {
			blendAcross(chroma[2*x:], samples[x:][:step+2], true)
			fromVideoRange(row[4*x:], planes[0][x:][:step], chroma[x:])
		}
		return row
	}
	if !bytes.Equal(convert(width), convert(1)) {
		t.Error("the pixels differ")
	}
}
