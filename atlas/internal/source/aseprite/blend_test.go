package aseprite

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

func blendOne(m blend.Mode, below, above blend.Color) blend.Color {
	dst := binary.LittleEndian.AppendUint32(nil, uint32(below))
	blendRow(m, dst, binary.LittleEndian.AppendUint32(nil, uint32(above)), 255)
	return blend.Color(binary.LittleEndian.Uint32(dst))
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
	for m, formula := range map[blend.Mode]func(b, s float64) float64{
		blend.Normal:     func(_, s float64) float64 { return s },
		blend.Multiply:   func(b, s float64) float64 { return b * s },
		blend.Screen:     func(b, s float64) float64 { return 1 - (1-b)*(1-s) },
		blend.Overlay:    func(b, s float64) float64 { return hard(s, b) },
		blend.Darken:     math.Min,
		blend.Lighten:    math.Max,
		blend.Dodge:      func(b, s float64) float64 { return quotient(b, 1-s) },
		blend.Burn:       func(b, s float64) float64 { return 1 - quotient(1-b, s) },
		blend.HardLight:  hard,
		blend.Difference: func(b, s float64) float64 { return math.Abs(b - s) },
		blend.Exclusion:  func(b, s float64) float64 { return b + s - 2*b*s },
		blend.Addition:   func(b, s float64) float64 { return min(b+s, 1) },
		blend.Subtract:   func(b, s float64) float64 { return max(b-s, 0) },
		blend.Divide:     quotient,
		blend.SoftLight: func(b, s float64) float64 {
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
			got := blendOne(m, blend.RGBA(b, b, b, 255), blend.RGBA(s, s, s, 255))
			if want := 255 * formula(float64(b)/255, float64(s)/255); math.Abs(float64(got.G())-want) > 1 || got.R() != got.B() || got.A() != 255 {
				t.Fatalf("mode %d of %d and %d gave %08x, want %.1f", m, b, s, got, want)
			}
		}
	}
}

func TestToneModes(t *testing.T) {
	below, above := blend.RGBA(150, 100, 50, 255), blend.RGBA(60, 80, 110, 255)
	for m, want := range map[blend.Mode]blend.Color{
		blend.Hue:        blend.RGBA(74, 114, 174, 255),
		blend.Saturation: blend.RGBA(129, 104, 79, 255),
		blend.Colorize:   blend.RGBA(92, 112, 142, 255),
		blend.Luminosity: blend.RGBA(117, 67, 17, 255),
	} {
		if got := blendOne(m, below, above); got != want {
			t.Errorf("mode %d gave %08x, want %08x", m, got, want)
		}
	}
}

func TestToneModesTreatTiedChannelsAlike(t *testing.T) {
	red, gray := blend.RGBA(255, 0, 0, 255), blend.RGBA(128, 128, 128, 255)
	for _, m := range []blend.Mode{blend.Hue, blend.Saturation} {
		if got := blendOne(m, gray, red); got.R() != got.G() || got.G() != got.B() || got.R() < 127 || got.R() > 128 {
			t.Errorf("mode %d of red over grey gave %08x", m, got)
		}
	}
	if got := blendOne(blend.Saturation, blend.RGBA(200, 100, 100, 255), blend.RGBA(0, 50, 0, 255)); got.G() != got.B() {
		t.Errorf("green and blue were equal, and became %08x", got)
	}
}

func TestEveryModeLeavesClearPixelsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for m := range blend.Divide + 1 {
		for range 1000 {
			visible, unseen := blend.Color(r.Uint32())|1<<24, blend.Color(r.Uint32())&0xffffff
			if blendOne(m, visible, unseen) != visible || blendOne(m, unseen, visible) != visible {
				t.Fatalf("mode %d changed %08x beside %08x", m, visible, unseen)
			}
		}
	}
}

// Red under a half-clear blue that multiplies. Where the red is faint, the
// result lies between normal blending (85, 0, 170) and multiplying (85, 0, 0).
func TestModeFadesWithThePixelBelow(t *testing.T) {
	got := blendOne(blend.Multiply, blend.RGBA(255, 0, 0, 128), blend.RGBA(0, 0, 255, 128))
	if want := blend.RGBA(85, 0, 64, 192); got != want {
		t.Errorf("got %08x, want %08x", got, want)
	}
}
