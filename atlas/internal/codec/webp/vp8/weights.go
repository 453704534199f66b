package vp8

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A pixel's weight is how much of an error in its colour reaches the screen.
// For art that is its alpha. A linear filter also mixes each pixel's colour
// into its neighbours, so one beside stronger art weighs a share of that art,
// even if it is clear.
const (
	rimShare = 7 // in 16ths
	// deepWeight is for every clear pixel of a cell, on a page that bleeds
	// colour further than a linear filter reads, as for mip levels.
	deepWeight = fullWeight / 16 * rimShare
)

// weigh sets the weights of the rows from top on, which art holds along with
// any that are just above and below.
func (s *source) weigh(page *codec.Page, art *image.NRGBA, top, height int) {
	width := art.Rect.Dx()
	// own holds three rows of weights by alpha alone, with a 0 at each end.
	s.own = slices.Grow(s.own[:0], 3*(width+2))[:3*(width+2)]
	clear(s.own)
	ownRow := func(y int) []uint8 { return s.own[(y+3)%3*(width+2):][:width+2] }
	for y := top - 1; y <= top+height; y++ {
		own := ownRow(y)
		if y < art.Rect.Min.Y || y >= art.Rect.Max.Y {
			clear(own)
		} else {
			mixChannels(own[1:], pixel.Row(art, y), &toWeight)
		}
		if y > top {
			spreadWeights(s.lumaWeights.row(y - 1 - top)[:width], threeRows{ownRow(y - 2), ownRow(y - 1), own})
		}
	}
	area := image.Rect(0, top, width, top+height)
	if page.Premultiplied {
		s.raise(area.Sub(area.Min), fullWeight) // colour reaches the screen whatever the alpha
	} else if page.Bleed > 1 {
		for _, i := range page.Touching(area) {
			s.raise(page.Cells[i].Bounds.Intersect(area).Sub(area.Min), deepWeight)
		}
	}
}

// toWeight halves alpha, rounding up.
var toWeight = mix{[4]int16{3: 1 << 14}, 1 << 14}

// spreadWeightsPortable sets out to the middle row's weights, each at least the
// rim's share of the strongest around it.
func spreadWeightsPortable(out []uint8, rows threeRows) {
	above, middle, below := rows[0][:len(out)+2], rows[1][:len(out)+2], rows[2][:len(out)+2]
	strongest := func(x int) uint { return max(uint(above[x]), uint(middle[x]), uint(below[x])) }
	left, here := strongest(0), strongest(1)
	for x := range out {
		right := strongest(x + 2)
		out[x] = uint8(max(uint(middle[x+1]), (max(left, here, right)*rimShare+15)>>4))
		left, here = here, right
	}
}

func (s *source) raise(r image.Rectangle, least uint8) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.lumaWeights.row(y)[r.Min.X:r.Max.X]
		for x, weight := range row {
			row[x] = max(weight, least)
		}
	}
}

// summarize fills in the rest of the site's weights from each sample's.
func (s *site) summarize() {
	var sum, squares int32
	var least [len(s.weights)]uint8
	for b := range s.weights {
		w := &s.weights[b]
		blockSum, blockSquares, lightest := w.each.moments()
		// A full block's sixteen squares make a worth of 64.
		w.worth, least[b] = (blockSquares+4095)>>12, lightest
		if b < firstChroma {
			sum, squares = sum+blockSum, squares+blockSquares
		}
	}
	s.typical, s.worth = int(squares/sum), (squares+4095)>>12
	s.gain = 4 * fullWeight / s.typical
	for b, lightest := range least {
		s.weights[b].uneven = holdOf(lightest, s.gain) < fullWeight
	}
}

func (b *block) moments() (sum, squares int32, least uint8) {
	first := binary.LittleEndian.Uint64(b[:])
	if first == binary.LittleEndian.Uint64(b[8:]) && first == bits.RotateLeft64(first, 8) {
		return 16 * int32(b[0]), 16 * int32(b[0]) * int32(b[0]), b[0]
	}
	lightest := int32(fullWeight)
	for _, sample := range b {
		v := int32(sample)
		sum, squares, lightest = sum+v, squares+v*v, min(lightest, v)
	}
	return sum, squares, uint8(lightest)
}

// holdOf is how firmly a sample keeps its value, up to fullWeight, which the
// gain gives it from a quarter of the site's typical weight on.
func holdOf(weight uint8, gain int) int32 { return min(int32(weight)*int32(gain), fullWeight) }

// relaxPortable sets target to the samples, with those of little weight moved towards what is
// cheapest to store: the guess, raised by as much as the weighty ones need.
func relaxPortable(target, samples, guess, weights *block, gain int) {
	var holds, missed [16]int32
	var sum, total int32
	for i := range target {
		holds[i], missed[i] = holdOf(weights[i], gain), int32(samples[i])-int32(guess[i])
		sum, total = sum+holds[i]*missed[i], total+holds[i]
	}
	mean := sum / max(total, 1)
	for i := range target {
		target[i] = clampByte(int32(guess[i]) + mean + ((missed[i]-mean)*holds[i]+fullWeight/2)>>7)
	}
}
