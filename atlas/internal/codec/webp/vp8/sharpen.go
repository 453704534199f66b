package vp8

import "slices"

// sharpen undoes some of the blur that halving chroma, and a decoder's smooth
// doubling of it, add. It pushes each sample away from its four neighbours, as
// far as they can be seen.
func (s *source) sharpen(p *plane, width, height int) {
	s.own = slices.Grow(s.own[:0], 2*p.stride)[:2*p.stride]
	above, middle := s.own[:p.stride], s.own[p.stride:]
	for y := range height {
		at := p.offset(-1, y)
		copy(middle, p.samples[at:])
		weights := s.chromaWeights.samples
		samples := threeRows{above, middle, p.samples[at+p.stride:]}
		sharpenRow(p.samples[at+1:][:width], samples, threeRows{weights[at-p.stride:], weights[at:], weights[at+p.stride:]})
		above, middle = middle, above
	}
}

// threeRows are a row and those above and below it, each from a sample before its start.
type threeRows [3][]uint8

func (r threeRows) from(x int) threeRows { return threeRows{r[0][x:], r[1][x:], r[2][x:]} }

// sharpening is the push at full weight, in 64ths of the difference from each neighbour.
const sharpening = 12

func sharpenRowPortable(out []uint8, samples, weights threeRows) {
	for x := range out {
		weight := weights[1][x+1]
		if weight == 0 {
			continue
		}
		here := int32(samples[1][x+1])
		push := func(row, at int) int32 {
			return (here - int32(samples[row][at])) * int32(min(weights[row][at], weight)) >> 2
		}
		sum := push(1, x) + push(1, x+2) + push(0, x+1) + push(2, x+1)
		out[x] = clampByte(here + (sum*sharpening*16+1<<14)>>15)
	}
}
