package vp8

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A source is a band of rows as the format wants it: luma, and chroma at half
// the size, each with its weights. Samples that have no weight may be anything.
type source struct {
	planes                     [3]plane
	lumaWeights, chromaWeights plane

	art             *image.NRGBA
	painted, halved []byte
	bleeder         pixel.Bleeder
	own             []uint8
}

// withMargin adds the rows that a strip's weights and colours depend on.
func withMargin(area image.Rectangle, page *codec.Page) image.Rectangle {
	return area.Inset(-1).Intersect(page.Bounds())
}

func macroblocks(pixels int) int { return (pixels + 15) / 16 }

func (s *source) load(page *codec.Page, area image.Rectangle) (err error) {
	s.art, err = page.PaintInto(&s.painted, withMargin(area, page))
	if err != nil {
		return err
	}
	if page.Bleed == 0 && !page.Premultiplied {
		// Chroma is smeared across an edge, so black beside art would stain it.
		for _, i := range page.Touching(s.art.Rect) {
			s.bleeder.Bleed(pixel.Sub(s.art, page.Cells[i].Bounds.Intersect(s.art.Rect)), 1)
		}
	}
	width, height := 16*macroblocks(area.Dx()), 16*macroblocks(area.Dy())
	resetPlanes(&s.planes, width, height)
	s.lumaWeights.reset(width, height)
	s.chromaWeights.reset(width/2, height/2)
	clear(s.lumaWeights.samples)
	clear(s.chromaWeights.samples)
	s.weigh(page, s.art, area.Min.Y, area.Dy())
	for y := range area.Dy() {
		row := pixel.Row(s.art, area.Min.Y+y)
		mixChannels(s.planes[0].row(y), row, &toLuma)
		if y%2 == 0 {
			s.halve(y, row, pixel.Row(s.art, min(area.Min.Y+y+1, area.Max.Y-1)))
			mixChannels(s.planes[1].row(y/2), s.halved, &toCb)
			mixChannels(s.planes[2].row(y/2), s.halved, &toCr)
		}
	}
	s.sharpen(&s.planes[1], width/2, height/2)
	s.sharpen(&s.planes[2], width/2, height/2)
	return nil
}

func resetPlanes(planes *[3]plane, width, height int) {
	planes[0].reset(width, height)
	planes[1].reset(width/2, height/2)
	planes[2].reset(width/2, height/2)
}

// halve sets s.halved to the pixels of row y and the next at half the size, and
// sets their weights.
func (s *source) halve(y int, upper, lower []byte) {
	count := (len(upper) + 4) / 8
	s.halved = slices.Grow(s.halved[:0], 4*count)[:4*count]
	upperWeights, lowerWeights, halvedWeights := s.lumaWeights.row(y), s.lumaWeights.row(y+1), s.chromaWeights.row(y / 2)[:count]
	for x := range halvedWeights {
		weights := uint32(binary.LittleEndian.Uint16(upperWeights[2*x:])) | uint32(binary.LittleEndian.Uint16(lowerWeights[2*x:]))<<16
		if weights == 0 {
			continue
		}
		next := min(8*x+4, len(upper)-4)
		a, b, c, d := lanesOf(upper[8*x:]), lanesOf(upper[next:]), lanesOf(lower[8*x:]), lanesOf(lower[next:])
		mean, weight := (a+b+c+d)<<6, weights&0xff
		if weights != weight*0x01010101 {
			mean, weight = weightedMean([4]uint64{a, b, c, d}, weights)
		}
		mean = (mean + 0x80_0080_0080) >> 8 & 0xff_00ff_00ff
		binary.LittleEndian.PutUint32(s.halved[4*x:], uint32(mean|mean>>24))
		halvedWeights[x] = uint8(weight)
	}
}

// weightedMean returns 256 times the colour that suits four pixels best, given
// a byte of weight for each, and its own weight.
func weightedMean(colors [4]uint64, weights uint32) (mean uint64, weight uint32) {
	each := [4]uint32{weights & 0xff, weights >> 8 & 0xff, weights >> 16 & 0xff, weights >> 24}
	scale := 1 << 30 / (each[0]*each[0] + each[1]*each[1] + each[2]*each[2] + each[3]*each[3])
	// Shares are differences of a running sum, so that they come to exactly 256.
	var squares, given uint32
	for i, w := range each {
		squares += w * w
		sum := (squares*scale + 1<<21) >> 22
		mean, given = mean+colors[i]*uint64(sum-given), sum
	}
	return mean, (4*max(each[0], each[1], each[2], each[3]) + sumBytes(weights) + 7) >> 3
}

// lanesOf gives a pixel's red, blue and green 16 bits each, from the lowest.
func lanesOf(p []byte) uint64 {
	abgr := uint64(binary.LittleEndian.Uint32(p))
	return (abgr | abgr<<24) & 0xff_00ff_00ff
}

// A mix makes one sample of a pixel: the sum of its channels times the factors,
// plus the base, over 2^15. Each base includes a half, to round.
type mix struct {
	factors [4]int16
	base    int32
}

// The matrix is BT.601's, with luma from 16 to 235.
var (
	toLuma = mix{[4]int16{8414, 16519, 3208}, 16<<15 + 1<<14}
	toCb   = mix{[4]int16{-4856, -9536, 14392}, 128<<15 + 1<<14}
	toCr   = mix{[4]int16{14392, -12052, -2340}, 128<<15 + 1<<14}
)

func mixChannelsPortable(out, row []uint8, m *mix) {
	r, g, b, a := int32(m.factors[0]), int32(m.factors[1]), int32(m.factors[2]), int32(m.factors[3])
	for x := range len(row) / 4 {
		p := row[4*x:][:4]
		out[x] = uint8((r*int32(p[0]) + g*int32(p[1]) + b*int32(p[2]) + a*int32(p[3]) + m.base) >> 15)
	}
}
