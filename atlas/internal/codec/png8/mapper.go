package png8

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// A mapper gives pixels their indexes, on one goroutine.
type mapper struct {
	*palette
	// These hold recent results by the hash of their pixel. Without dithering
	// there are no mixes.
	memo  []answer
	mixes []mix
}

// An answer is what was worked out for one pixel.
type answer struct {
	pixel color
	// known is false in an unused answer.
	known, data bool
	index       uint8
	squares     int32
}

// newMapper returns a mapper whose memory suits so many pixels.
func newMapper(p *palette, dither bool, pixels int) *mapper {
	size := 1 << min(bits.Len(uint(pixels/8)), 15)
	m := &mapper{palette: p, memo: make([]answer, size)}
	if dither && !p.exact {
		m.mixes = make([]mix, size)
	}
	return m
}

// mapCell sets the indexes of the cell's pixels that lie in rows, and returns
// their loss. There is an index for each pixel of rows, with no gaps.
func (m *mapper) mapCell(indexes []byte, rows *image.NRGBA, cell *codec.Cell) (loss codec.Loss) {
	area := cell.Bounds.Intersect(rows.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		run := func(from, to int) codec.Loss {
			at := rows.PixOffset(from, y)
			if m.mixes != nil && !cell.Data {
				return m.ditherRun(indexes[at/4:][:to-from], rows.Pix[at:], cell, image.Pt(from, y))
			}
			return m.mapRun(indexes[at/4:][:to-from], rows.Pix[at:], cell.Data)
		}
		left, right := area.Min.X, area.Min.X
		if y >= cell.Sprite.Min.Y && y < cell.Sprite.Max.Y {
			left, right = cell.Sprite.Min.X, cell.Sprite.Max.X
		}
		run(area.Min.X, left)
		loss.Add(run(left, right))
		run(right, area.Max.X)
	}
	return loss
}

func (m *mapper) mapRun(indexes, pixels []byte, data bool) (loss codec.Loss) {
	mask := uint32(len(m.memo) - 1)
	for x := range indexes {
		pixel := binary.LittleEndian.Uint32(pixels[4*x:])
		a := &m.memo[hash(pixel)&mask]
		if a.pixel != pixel || !a.known || a.data != data {
			index, squares := m.match(pixel, data)
			*a = answer{pixel, true, data, index, squares}
		}
		indexes[x] = a.index
		loss.Squares += int64(a.squares)
		loss.Pixels += int64((alpha(pixel) + 255) >> 8)
	}
	if data {
		loss.Pixels = int64(len(indexes))
	}
	return loss
}
