package blend

import (
	"math"
	"sync"
)

// A Mode is a way of mixing a colour with the one below it. Up to Divide the
// modes are numbered, and rounded, as in Aseprite.
type Mode int

// The modes.
const (
	Normal Mode = iota
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	Dodge
	Burn
	HardLight
	SoftLight
	Difference
	Exclusion
	Hue
	Saturation
	Colorize
	Luminosity
	Addition
	Subtract
	Divide
	LinearBurn
	VividLight
	LinearLight
	PinLight
	HardMix
	DarkerColor
	LighterColor
	modeCount
)

// MixesChannels reports whether a channel of the result depends on the others.
func (m Mode) MixesChannels() bool { return m >= Hue && m <= Luminosity || m >= DarkerColor }

// A levelTable holds a mode's result for each level below and above.
type levelTable [256][256]byte

// levelTables holds each mode's table once it has been asked for.
var levelTables [modeCount]struct {
	once  sync.Once
	table *levelTable
}

// A Mixer applies one mode.
type Mixer struct {
	mode  Mode
	table *levelTable
}

// Mixer is worth keeping for a row of pixels or more.
func (m Mode) Mixer() Mixer {
	entry := &levelTables[m]
	entry.once.Do(func() { entry.table = m.tabulate() })
	return Mixer{m, entry.table}
}

// Mix returns the colour that two give where both are opaque, with no alpha.
func (x Mixer) Mix(below, above Color) Color {
	switch {
	case x.table != nil:
		return Color(x.table[below.R()][above.R()]) | Color(x.table[below.G()][above.G()])<<8 | Color(x.table[below.B()][above.B()])<<16
	case x.mode == DarkerColor && below.brightness() < above.brightness(), x.mode == LighterColor && below.brightness() > above.brightness():
		return below.WithAlpha(0)
	case x.mode == Normal, x.mode >= DarkerColor:
		return above.WithAlpha(0)
	}
	return x.mode.mixTones(toneOf(below), toneOf(above)).color()
}

// tabulate returns nil for a mode that needs no table.
func (m Mode) tabulate() *levelTable {
	if m == Normal || m.MixesChannels() {
		return nil
	}
	var table levelTable
	for below := range table {
		for above := range table[below] {
			table[below][above] = byte(m.mixLevels(int32(below), int32(above)))
		}
	}
	return &table
}

func (m Mode) mixLevels(below, above int32) int32 {
	switch m {
	case Multiply:
		return Mul(below, above)
	case Screen:
		return below + above - Mul(below, above)
	case Overlay:
		return HardLight.mixLevels(above, below)
	case Darken:
		return min(below, above)
	case Lighten:
		return max(below, above)
	case Dodge:
		return ratio(below, 255-above)
	case Burn:
		return 255 - ratio(255-below, above)
	case HardLight:
		if above < 128 {
			return Mul(below, 2*above)
		}
		return Screen.mixLevels(below, 2*above-255)
	case SoftLight:
		return int32(float64(255*soften(float64(below)/255, float64(above)/255)) + 0.5)
	case Difference:
		return max(below-above, above-below)
	case Exclusion:
		return below + above - 2*Mul(below, above)
	case Addition:
		return min(below+above, 255)
	case Subtract:
		return max(below-above, 0)
	case Divide:
		return ratio(below, above)
	case LinearBurn:
		return max(below+above-255, 0)
	case VividLight:
		if above < 128 {
			return Burn.mixLevels(below, 2*above)
		}
		return Dodge.mixLevels(below, 2*above-255)
	case LinearLight:
		return min(max(below+2*above-255, 0), 255)
	case PinLight:
		return min(max(below, 2*above-255), 2*above)
	case HardMix:
		return 255 * min((below+above)/255, 1)
	default:
		return above
	}
}

// soften is the soft light of the W3C's compositing standard. Here and in
// tone.go, float64() around a product stops CPUs from fusing it with a sum,
// which would round differently.
func soften(below, above float64) float64 {
	strength := float64(2*above) - 1
	if strength <= 0 {
		return below + float64(strength*below*(1-below))
	}
	lifted := math.Sqrt(below)
	if below <= 0.25 {
		lifted = float64((float64((float64(16*below)-12)*below) + 4) * below)
	}
	return below + float64(strength*(lifted-below))
}

// ratio returns a / b as a level, rounded, and at most 255.
func ratio(a, b int32) int32 {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}
