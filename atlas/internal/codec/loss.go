package codec

import (
	"encoding/binary"
	"image"
	"math"
)

// Loss is how far some encoded pixels are from the art, as they reach the
// screen: with colour multiplied by alpha, unless they are data. It counts a
// cell's sprite at full size, and not its gutter.
type Loss struct {
	// Squares is the sum of the squared errors of the four channels.
	Squares int64
	// Pixels counts those of the art that are not clear, or all, for data.
	Pixels int64
}

// Add includes other in l.
func (l *Loss) Add(other Loss) { l.Squares, l.Pixels = l.Squares+other.Squares, l.Pixels+other.Pixels }

// Decibels returns the peak signal-to-noise ratio, which is infinite for no loss.
func (l Loss) Decibels() float64 {
	return 10 * math.Log10(255*255*4*float64(max(l.Pixels, 1))/float64(l.Squares))
}

// Measure returns the loss of so much of a cell's sprite as lies in both art
// and decoded, which are in the page's coordinates. An encoder that already
// knows its errors can fill in a [Loss] itself.
func (p *Page) Measure(cell int, art, decoded *image.NRGBA) (loss Loss) {
	c := &p.Cells[cell]
	area := c.Sprite.Intersect(art.Rect).Intersect(decoded.Rect)
	multiply := !c.Data && !p.Premultiplied
	for y := area.Min.Y; y < area.Max.Y; y++ {
		want := art.Pix[art.PixOffset(area.Min.X, y):][:4*area.Dx()]
		got := decoded.Pix[decoded.PixOffset(area.Min.X, y):][:len(want)]
		x := 0
		if multiply {
			var most Loss
			most, x = measureVector(want, got)
			loss.Add(most)
		}
		for ; x < len(want); x += 4 {
			a, b := binary.LittleEndian.Uint32(want[x:]), binary.LittleEndian.Uint32(got[x:])
			if a>>24 != 0 || c.Data {
				loss.Pixels++
			}
			if multiply && (a&b)>>24 != 255 {
				a, b = OnScreen(a), OnScreen(b)
			}
			loss.Squares += int64(SquaredError(a, b))
		}
	}
	return loss
}

// OnScreen multiplies the colour of a pixel by its alpha, which is its top byte.
func OnScreen(pixel uint32) uint32 {
	const lanes = 0xff_00ff_00ff
	alpha, wide := uint64(pixel>>24), uint64(pixel)
	wide = (wide|wide<<24)&lanes*alpha + 0x80_0080_0080
	wide = (wide + wide>>8&lanes) >> 8 & lanes
	return uint32(wide|wide>>24)&0xff_ffff | pixel&0xff00_0000
}

// SquaredError sums the squared differences of two pixels' four bytes.
func SquaredError(a, b uint32) int32 {
	d0, d1 := int32(a&255)-int32(b&255), int32(a>>8&255)-int32(b>>8&255)
	d2, d3 := int32(a>>16&255)-int32(b>>16&255), int32(a>>24)-int32(b>>24)
	return d0*d0 + d1*d1 + d2*d2 + d3*d3
}
