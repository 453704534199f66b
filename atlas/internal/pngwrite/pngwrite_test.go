package pngwrite

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func TestRoundTrip(t *testing.T) {
	m := image.NewNRGBA(image.Rect(3, 5, 2100, 300))
	for i := range m.Pix {
		m.Pix[i] = byte(i * i >> 9)
	}
	got, err := png.Decode(bytes.NewReader(Encode(m, Good)))
	if err != nil || !bytes.Equal(got.(*image.NRGBA).Pix, m.Pix) {
		t.Fatal("pixels differ", err)
	}
}
