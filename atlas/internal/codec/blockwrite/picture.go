package blockwrite

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A picture is the pixels that a band reads, at one mip level. Beyond its
// bounds, which are never drawn, it repeats its edge: that is cheapest to store.
type picture struct {
	*image.NRGBA
	// sprite is the part of the cell that is drawn.
	sprite image.Rectangle
	kind   kind
}

// A kind says what a cell's channels mean.
type kind uint8

const (
	straight      kind = iota // colour, which is seen in proportion to alpha
	premultiplied             // colour as it is seen
	data                      // four numbers that matter alike
)

// windowSide is that of the largest block with a ring of pixels around it.
const windowSide = astc.MaxSide + 2

// A window is a block's pixels, from [1][1] on, and those around it. Alpha is
// the top byte of each.
type window [windowSide][windowSide]uint32

// read fills so much of a window as a block needs.
func (p *picture) read(w *window, corner image.Point, side int) {
	var columns [windowSide]int
	for x := range side + 2 {
		columns[x] = 4 * (min(max(corner.X+x-1, p.Rect.Min.X), p.Rect.Max.X-1) - p.Rect.Min.X)
	}
	for y := range side + 2 {
		row := p.row(corner.Y + y - 1)
		for x, offset := range columns[:side+2] {
			w[y][x] = binary.LittleEndian.Uint32(row[offset : offset+4])
		}
	}
}

// row returns the pixels of a row, or of the nearest one that there is.
func (p *picture) row(y int) []byte {
	return pixel.Row(p.NRGBA, min(max(y, p.Rect.Min.Y), p.Rect.Max.Y-1))
}

// flat reports whether a block's window is one pixel over and over, and which.
// Much of most pages is, and this tells far sooner than reading the window.
func (p *picture) flat(corner image.Point, side int) (pixel uint32, ok bool) {
	area := image.Rectangle{corner, corner.Add(image.Pt(side, side))}.Inset(-1).Intersect(p.Rect)
	start, length := p.PixOffset(area.Min.X, area.Min.Y), 4*area.Dx()
	first := p.Pix[start:][:length]
	ok = bytes.Equal(first[4:], first[:length-4])
	for y := 1; ok && y < area.Dy(); y++ {
		ok = bytes.Equal(first, p.Pix[start+y*p.Stride:][:length])
	}
	return binary.LittleEndian.Uint32(first), ok
}

// halved returns the next mip level. Straight colour is averaged by alpha, so
// that what lies under clear pixels does not tint the art.
func (p *picture) halved() picture {
	half := picture{image.NewNRGBA(shrink(p.Rect, 2)), shrink(p.sprite, 2), p.kind}
	for y := half.Rect.Min.Y; y < half.Rect.Max.Y; y++ {
		for x := half.Rect.Min.X; x < half.Rect.Max.X; x++ {
			var r, g, b, a, weights uint32
			for i := range 4 {
				pixel := p.Pix[p.PixOffset(min(2*x+i%2, p.Rect.Max.X-1), min(2*y+i/2, p.Rect.Max.Y-1)):][:4]
				weight := uint32(1)
				if p.kind == straight {
					weight = uint32(pixel[3])
				}
				r, g, b = r+weight*uint32(pixel[0]), g+weight*uint32(pixel[1]), b+weight*uint32(pixel[2])
				a, weights = a+uint32(pixel[3]), weights+weight
			}
			if weights > 0 {
				mean := func(sum uint32) uint8 { return uint8((sum + weights/2) / weights) }
				*(*[4]uint8)(half.Pix[half.PixOffset(x, y):]) = [4]uint8{mean(r), mean(g), mean(b), uint8((a + 2) / 4)}
			}
		}
	}
	return half
}

// visible counts the sprite's pixels in an area, as [codec.Loss] does.
func (p *picture) visible(area image.Rectangle) (count int64) {
	area = area.Intersect(p.sprite)
	if p.kind == data {
		return int64(area.Dx() * area.Dy())
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.Pix[p.PixOffset(area.Min.X, y):][:4*area.Dx()]
		for x := 3; x < len(row); x += 4 {
			count += (int64(row[x]) + 255) >> 8
		}
	}
	return count
}
