package ycbcr

import (
	"image"
	"image/color"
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
