// Package pixel holds exact operations on straight-alpha images. Unlike
// image/draw, none of them passes a colour through premultiplied form.
package pixel

import (
	"encoding/binary"
	"image"
)

// Sub returns the part r of m, sharing its pixels.
func Sub(m *image.NRGBA, r image.Rectangle) *image.NRGBA { return m.SubImage(r).(*image.NRGBA) }

// Row returns the bytes of row y of m.
func Row(m *image.NRGBA, y int) []byte {
	start := (y - m.Rect.Min.Y) * m.Stride
	return m.Pix[start : start+4*m.Rect.Dx()]
}

// A Turn is a quarter turn, or none.
type Turn uint8

// The turns.
const (
	NoTurn Turn = iota
	Clockwise
	CounterClockwise
)

// Blit copies src, turned, so that its top left corner lands on at. It clips to dst.
func Blit(dst *image.NRGBA, at image.Point, src *image.NRGBA, turn Turn) {
	size := src.Rect.Size()
	// The offset in src of the first pixel, and the steps for a move in dst.
	origin, right, down := 0, 4, src.Stride
	switch turn {
	case NoTurn:
	case Clockwise:
		origin, right, down = (size.Y-1)*src.Stride, -src.Stride, 4
		size.X, size.Y = size.Y, size.X
	case CounterClockwise:
		origin, right, down = (size.X-1)*4, src.Stride, -4
		size.X, size.Y = size.Y, size.X
	}
	area := image.Rectangle{at, at.Add(size)}.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		from := origin + (area.Min.X-at.X)*right + (y-at.Y)*down
		if turn == NoTurn {
			copy(row, src.Pix[from:])
			continue
		}
		for x := 0; x < len(row); x, from = x+4, from+right {
			binary.LittleEndian.PutUint32(row[x:], binary.LittleEndian.Uint32(src.Pix[from:]))
		}
	}
}
