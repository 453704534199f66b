package strip

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestScaleRoundsToNearest(t *testing.T) {
	for value := range uint32(256) {
		for factor := range uint32(256) {
			if got, want := Scale(value*0x01010101, factor), (value*factor+127)/255*0x01010101; got != want {
				t.Fatalf("%d × %d: got %#x, want %#x", value, factor, got, want)
			}
		}
	}
}

func TestBothWaysToMultiplyAgree(t *testing.T) {
	var pix []byte
	for i := range 256 * 256 {
		pix = append(pix, byte(i), byte(^i), byte(7*i), byte(i>>8))
	}
	for cut := range 9 { // so that each length of tail is tried
		got, want := slices.Clone(pix[4*cut:]), slices.Clone(pix[4*cut:])
		multiply(got)
		multiplyPortably(want)
		if !slices.Equal(got, want) {
			t.Fatalf("they differ on %d pixels", len(got)/4)
		}
	}
}

func TestLoadAndHalveMatchAPlainLoop(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	whole := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	for i := range whole.Pix {
		whole.Pix[i] = uint8(min(max(r.IntN(700)-220, 0), 255))
	}
	m := whole.SubImage(image.Rect(3, 5, 36, 30)).(*image.NRGBA)
	want := func(x, y, channel int) int {
		pixel := m.Pix[m.PixOffset(min(3+x, 35), min(5+y, 29)):]
		if channel == 3 {
			return int(pixel[3])
		}
		return (int(pixel[channel])*int(pixel[3]) + 127) / 255
	}
	var s Strip
	s.Load(m, image.Rect(2, 4, 38, 28), true)
	for i, got := range s.Pix {
		if x, y := 2+i/4%36, 4+i/4/36; int(got) != want(x, y, i%4) {
			t.Fatalf("pixel %d,%d has %d, want %d", x, y, got, want(x, y, i%4))
		}
	}
	if s.Halve(); s.Rect != image.Rect(1, 2, 19, 14) || len(s.Pix) != 4*18*12 {
		t.Fatalf("halved to %v in %d bytes", s.Rect, len(s.Pix))
	}
	for i, got := range s.Pix {
		x, y, c := 2+i/4%18*2, 4+i/4/18*2, i%4
		if mean := (want(x, y, c) + want(x+1, y, c) + want(x, y+1, c) + want(x+1, y+1, c) + 2) / 4; int(got) != mean {
			t.Fatalf("block %d,%d has %d, want %d", x, y, got, mean)
		}
	}
}
