package aseprite

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"
)

func blendOne(m mode, below, above color) color {
	dst := binary.LittleEndian.AppendUint32(nil, uint32(below))
	m.blendRow(dst, binary.LittleEndian.AppendUint32(nil, uint32(above)), 255)
	return color(binary.LittleEndian.Uint32(dst))
}

func TestOverEqualsDivision(t *testing.T) {
	for sum := int32(1); sum <= 255; sum++ {
		for alpha := range sum + 1 {
			for gap := int32(-255); gap <= 255; gap++ {
				if got, want := over(0, gap, shareOf(alpha, sum)), gap*alpha/sum; got != want {
					t.Fatalf("%d × %d / %d gave %d, want %d", gap, alpha, sum, got, want)
				}
			}
		}
	}
}

// The formulas are the W3C's, for levels from 0 to 1.
func TestSeparableModes(t *testing.T) {
	hard := func(b, s float64) float64 {
		if s <= 0.5 {
			return 2 * b * s
		}
		return 1 - 2*(1-b)*(1-s)
	}
	quotient := func(a, b float64) float64 { return min(a/(b+1e-12), 1) }
	for m, formula := range map[mode]func(b, s float64) float64{
		normal:     func(_, s float64) float64 { return s },
		multiply:   func(b, s float64) float64 { return b * s },
		screen:     func(b, s float64) float64 { return 1 - (1-b)*(1-s) },
		overlay:    func(b, s float64) float64 { return hard(s, b) },
		darken:     math.Min,
		lighten:    math.Max,
		dodge:      func(b, s float64) float64 { return quotient(b, 1-s) },
		burn:       func(b, s float64) float64 { return 1 - quotient(1-b, s) },
		hardLight:  hard,
		difference: func(b, s float64) float64 { return math.Abs(b - s) },
		exclusion:  func(b, s float64) float64 { return b + s - 2*b*s },
		addition:   func(b, s float64) float64 { return min(b+s, 1) },
		subtract:   func(b, s float64) float64 { return max(b-s, 0) },
		divide:     quotient,
		softLight: func(b, s float64) float64 {
			switch {
			case s <= 0.5:
				return b - (1-2*s)*b*(1-b)
			case b <= 0.25:
				return b + (2*s-1)*(16*b*b*b-12*b*b+3*b)
			}
			return b + (2*s-1)*(math.Sqrt(b)-b)
		},
	} {
		for i := range int32(1 << 16) {
			b, s := i>>8, i&255
			got := blendOne(m, newColor(b, b, b, 255), newColor(s, s, s, 255))
			if want := 255 * formula(float64(b)/255, float64(s)/255); math.Abs(float64(got.g())-want) > 1 || got.r() != got.b() || got.a() != 255 {
				t.Fatalf("mode %d of %d and %d gave %08x, want %.1f", m, b, s, got, want)
			}
		}
	}
}

func TestToneModes(t *testing.T) {
	below, above := newColor(150, 100, 50, 255), newColor(60, 80, 110, 255)
	for m, want := range map[mode]color{
		hue:        newColor(74, 114, 174, 255),
		saturation: newColor(129, 104, 79, 255),
		colorize:   newColor(92, 112, 142, 255),
		luminosity: newColor(117, 67, 17, 255),
	} {
		if got := blendOne(m, below, above); got != want {
			t.Errorf("mode %d gave %08x, want %08x", m, got, want)
		}
	}
}

func TestToneModesTreatTiedChannelsAlike(t *testing.T) {
	red, gray := newColor(255, 0, 0, 255), newColor(128, 128, 128, 255)
	for _, m := range []mode{hue, saturation} {
		if got := blendOne(m, gray, red); got.r() != got.g() || got.g() != got.b() || got.r() < 127 || got.r() > 128 {
			t.Errorf("mode %d of red over grey gave %08x", m, got)
		}
	}
	if got := blendOne(saturation, newColor(200, 100, 100, 255), newColor(0, 50, 0, 255)); got.g() != got.b() {
		t.Errorf("green and blue were equal, and became %08x", got)
	}
}

func TestEveryModeLeavesClearPixelsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for m := range modeCount {
		for range 1000 {
			visible, unseen := color(r.Uint32())|1<<24, color(r.Uint32())&0xffffff
			if blendOne(m, visible, unseen) != visible || blendOne(m, unseen, visible) != visible {
				t.Fatalf("mode %d changed %08x beside %08x", m, visible, unseen)
			}
		}
	}
}

// Red under a half-clear blue that multiplies. Where the red is faint, the
// result lies between normal blending (85, 0, 170) and multiplying (85, 0, 0).
func TestModeFadesWithThePixelBelow(t *testing.T) {
	got := blendOne(multiply, newColor(255, 0, 0, 128), newColor(0, 0, 255, 128))
	if want := newColor(85, 0, 64, 192); got != want {
		t.Errorf("got %08x, want %08x", got, want)
	}
}
