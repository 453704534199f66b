package linefit

import (
	"cmp"
	"slices"
)

// A Level is a number that a block can store, and the value that it stands for.
type Level struct{ Stored, Value uint8 }

// A Scale rounds values to levels. It has the nearest level to each half of a value.
type Scale [512]Level

// NewScale returns the scale of some levels, which it sorts.
func NewScale(levels []Level) *Scale {
	slices.SortFunc(levels, func(a, b Level) int { return cmp.Compare(a.Value, b.Value) })
	s := new(Scale)
	for half := range s {
		for len(levels) > 1 && half >= int(levels[0].Value)+int(levels[1].Value) {
			levels = levels[1:]
		}
		s[half] = levels[0]
	}
	return s
}

// Nearest rounds any value. Its conversion is for the same reason as in [Mul].
func (s *Scale) Nearest(value float32) Level {
	return s[int(Clamp(2*float32(value), 0, float32(len(s)-1)))%len(s)]
}
