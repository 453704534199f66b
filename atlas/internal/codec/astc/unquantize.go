package astc

import "sync"

// Colors gives the value, from 0 to 255, of each integer of a colour range.
// The values are not in order.
func (r Range) Colors() *[256]uint8 { return &meanings().colors[r] }

// Weights gives the weight, from 0 to 64, of each integer of a weight range.
// The weights are not in order.
func (r Range) Weights() *[32]uint8 { return &meanings().weights[r] }

type meaningTables struct {
	colors  [Ranges][256]uint8
	weights [WeightRanges][32]uint8
}

var meanings = sync.OnceValue(func() *meaningTables {
	t := new(meaningTables)
	for r := range Ranges {
		for stored := range r.Levels() {
			if r >= LeastColorRange {
				t.colors[r][stored] = r.widen(stored, 8, colorRecipes[r.Levels()])
			}
			if r < WeightRanges {
				t.weights[r][stored] = r.weight(stored)
			}
		}
	}
	return t
})

// A recipe widens an integer that has a digit. The letters of pattern place its
// plain bits, of which "b" is the second lowest, and step multiplies the digit.
type recipe struct {
	pattern string
	step    int
}

// The specification's recipes, by the number of levels.
var (
	colorRecipes = [257]*recipe{
		6: {"", 204}, 10: {"", 113}, 12: {"b000b0bb0", 93}, 20: {"b0000bb00", 54},
		24: {"cb000cbcb", 44}, 40: {"cb0000cbc", 26}, 48: {"dcb000dcb", 22}, 80: {"dcb0000dc", 13},
		96: {"edcb000ed", 11}, 160: {"edcb0000e", 6}, 192: {"fedcb000f", 5},
	}
	weightRecipes = [33]*recipe{6: {"", 50}, 10: {"", 28}, 12: {"b000b0b", 23}, 20: {"b0000b0", 13}, 24: {"cb000cb", 11}}
)

func (r Range) weight(stored int) uint8 {
	if ranges[r].bits == 0 {
		return uint8(64 * stored / (r.Levels() - 1))
	}
	weight := r.widen(stored, 6, weightRecipes[r.Levels()])
	if weight > 32 {
		weight++
	}
	return weight
}

// widen stretches a stored integer to the given number of bits: by a recipe,
// or else by repeating its bits.
func (r Range) widen(stored, width int, how *recipe) uint8 {
	n, wide := ranges[r].bits, 0
	if how == nil {
		length := 0
		for ; length < width; length += n {
			wide = wide<<n | stored
		}
		return uint8(wide >> (length - width))
	}
	for _, letter := range how.pattern {
		wide <<= 1
		if letter != '0' {
			wide |= stored >> (letter - 'a') & 1
		}
	}
	wide = (wide + stored>>n*how.step) >> 2
	if stored&1 == 1 { // the lowest bit mirrors the value into the upper half
		wide = 1<<width - 1 - wide
	}
	return uint8(wide)
}
