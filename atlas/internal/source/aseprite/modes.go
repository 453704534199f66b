package aseprite

import (
	"math"
	"sync"
)

// A mode is a layer's blend mode, numbered as in the file. The arithmetic
// rounds as the editor's does, so that results agree to the last bit.
type mode int

const (
	normal mode = iota
	multiply
	screen
	overlay
	darken
	lighten
	dodge
	burn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorize
	luminosity
	addition
	subtract
	divide
	modeCount
)

func (m mode) mixesChannels() bool { return m >= hue && m <= luminosity }

// A levelTable holds a mode's result for each level below and above.
type levelTable [256][256]byte

// levelTables gives the table of each mode, which is nil for those that need none.
var levelTables = func() (tables [modeCount]func() *levelTable) {
	for m := range modeCount {
		tables[m] = sync.OnceValue(m.tabulate)
	}
	return tables
}()

func (m mode) tabulate() *levelTable {
	if m == normal || m.mixesChannels() {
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

func (m mode) mixLevels(below, above int32) int32 {
	switch m {
	case multiply:
		return mul(below, above)
	case screen:
		return below + above - mul(below, above)
	case overlay:
		return hardLight.mixLevels(above, below)
	case darken:
		return min(below, above)
	case lighten:
		return max(below, above)
	case dodge:
		return ratio(below, 255-above)
	case burn:
		return 255 - ratio(255-below, above)
	case hardLight:
		if above < 128 {
			return mul(below, 2*above)
		}
		return screen.mixLevels(below, 2*above-255)
	case softLight:
		return int32(float64(255*soften(float64(below)/255, float64(above)/255)) + 0.5)
	case difference:
		return max(below-above, above-below)
	case exclusion:
		return below + above - 2*mul(below, above)
	case addition:
		return min(below+above, 255)
	case subtract:
		return max(below-above, 0)
	case divide:
		return ratio(below, above)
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
