package vp8

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A source is a strip's art as the format wants it: luma, and chroma at half
// the size, each with its weights. Samples that have no weight may be anything.
type source struct {
	planes                     [3]plane
	lumaWeights, chromaWeights plane

	art     *image.NRGBA
	painted []byte
	bleeder pixel.Bleeder
	own     []uint8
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
		toLuma(s.planes[0].row(y), row)
		if y%2 == 0 {
			s.toChroma(y, row, pixel.Row(s.art, min(area.Min.Y+y+1, area.Max.Y-1)))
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

// toChroma fills the chroma for row y of the strip and the next.
func (s *source) toChroma(y int, upper, lower []byte) {
	upperWeights, lowerWeights := s.lumaWeights.row(y), s.lumaWeights.row(y+1)
	cb, cr, chromaWeights := s.planes[1].row(y/2), s.planes[2].row(y/2), s.chromaWeights.row(y/2)
	for x := 0; 4*x < len(upper); x += 2 {
		weights := uint32(binary.LittleEndian.Uint16(upperWeights[x:])) | uint32(binary.LittleEndian.Uint16(lowerWeights[x:]))<<16
		if weights == 0 {
			continue
		}
		next := min(4*x+4, len(upper)-4)
		a, b, c, d := lanesOf(upper[4*x:]), lanesOf(upper[next:]), lanesOf(lower[4*x:]), lanesOf(lower[next:])
		mean, weight := (a+b+c+d)<<6, weights&0xff
		if weights != weight*0x01010101 {
			mean, weight = weightedMean([4]uint64{a, b, c, d}, weights)
		}
		cb[x/2], cr[x/2] = chromaOf(mean)
		chromaWeights[x/2] = uint8(weight)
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

// The matrix is BT.601's, with luma from 16 to 235.
const (
	lumaOfRed, lumaOfGreen, lumaOfBlue = 8414, 16519, 3208 // times 2^15
	lumaOfBlack                        = 16<<15 + 1<<14    // and a half, to round
)

func toLumaPortable(luma, row []uint8) {
	for x := range len(row) / 4 {
		p := row[4*x:][:4]
		luma[x] = uint8((lumaOfRed*uint32(p[0]) + lumaOfGreen*uint32(p[1]) + lumaOfBlue*uint32(p[2]) + lumaOfBlack) >> 15)
	}
}

// chromaOf takes lanes that are times 256.
func chromaOf(lanes uint64) (cb, cr uint8) {
	const middle = 128<<22 + 1<<21
	r, b, g := int32(lanes&0xffff), int32(lanes>>16&0xffff), int32(lanes>>32)
	return uint8((-2428*r - 4768*g + 7196*b + middle) >> 22), uint8((7196*r - 6026*g - 1170*b + middle) >> 22)
}
