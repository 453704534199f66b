package astc

import "sync"

// The limits of a block's weights.
const (
	MaxWeights    = 64
	minWeightBits = 24
	maxWeightBits = 96
)

// A Mode is the shape and precision of a block's weights.
type Mode struct {
	// Code is how a block states the mode, in its first 11 bits.
	Code int
	// Columns and Rows are the size of the grid of weights.
	Columns, Rows int
	// Planes is 2 where one channel has weights of its own, and otherwise 1.
	Planes int
	Range  Range
}

// ModeCodes is how many codes there are. Not all are legal.
const ModeCodes = 1 << 11

// ParseMode returns the mode that a code stands for, and whether a block of
// the given side may have it.
func ParseMode(code, side int) (m Mode, legal bool) {
	a, b := code>>5&3, code>>7&3
	precision, high := code&3<<1|code>>4&1, code>>9&1
	m = Mode{Code: code, Planes: 1 + code>>10&1}
	// The codes left out give only grids that are too large for 6×6 texels.
	switch shape := code >> 2 & 3; {
	case code&3 == 0 && b == 2:
		m.Columns, m.Rows, m.Planes = a+6, code>>9&3+6, 1
		precision, high = shape<<1|code>>4&1, 0
	case code&3 == 0:
		return m, false
	case shape == 0:
		m.Columns, m.Rows = b+4, a+2
	case shape == 3 && b < 2:
		m.Columns, m.Rows = a+2, b+6
	case shape == 3:
		m.Columns, m.Rows = b, a+2
	default:
		return m, false
	}
	if precision < 2 || m.Columns > side || m.Rows > side {
		return m, false
	}
	m.Range = Range(precision - 2 + 6*high)
	length := m.weightBits()
	return m, m.weights() <= MaxWeights && length >= minWeightBits && length <= maxWeightBits
}

func (m *Mode) weights() int { return m.Columns * m.Rows * m.Planes }

func (m *Mode) weightBits() int { return m.Range.Bits(m.weights()) }

// ColorRange returns the range of a block's colour values, which take whatever
// bits its other fields leave, and whether they fit at all. The block has so
// many subsets and values, and mixed says that its subsets' formats differ.
func (m *Mode) ColorRange(subsets, values int, mixed bool) (r Range, fits bool) {
	room := m.colorsEnd(subsets, mixed) - colorsStart(subsets)
	if values > MaxValues || room < 0 {
		return 0, false
	}
	r = widestRanges()[values/2][room]
	return r, r >= LeastColorRange
}

var widestRanges = sync.OnceValue(func() *[MaxValues/2 + 1][128]Range {
	var widest [MaxValues/2 + 1][128]Range
	for pairs := range widest {
		for r := range Ranges {
			for room := r.Bits(2 * pairs); room < 128; room++ {
				widest[pairs][room] = r
			}
		}
	}
	return &widest
})

func colorsStart(subsets int) int {
	if subsets == 1 {
		return 17
	}
	return 29
}

// colorsEnd returns where the fields below the weights start: the second
// plane's channel, and then what did not fit of mixed formats.
func (m *Mode) colorsEnd(subsets int, mixed bool) int {
	end := 128 - m.weightBits() - 2*(m.Planes-1)
	if mixed {
		end -= extraFormatBits(subsets)
	}
	return end
}

func extraFormatBits(subsets int) int { return 3*subsets - 4 }
