package pixel

import (
	"encoding/binary"
	"image"
)

// A Turn is one of the eight ways to lay a picture down. Its bits are applied
// in order: FlipX, FlipY, Transpose.
type Turn uint8

// The bits of a turn, and the turns that have a name.
const (
	FlipX     Turn = 1 << iota // left and right change places
	FlipY                      // top and bottom change places
	Transpose                  // rows become columns

	NoTurn           Turn = 0
	Clockwise             = FlipY | Transpose
	CounterClockwise      = FlipX | Transpose
)

// Inverse returns the turn that undoes t.
func (t Turn) Inverse() Turn { return (t & Transpose).Then(t &^ Transpose) }

// Then returns the one turn that does t and then next.
func (t Turn) Then(next Turn) Turn {
	if t&Transpose != 0 {
		next = next&Transpose | next&FlipX<<1 | next&FlipY>>1
	}
	return t ^ next
}

// Point turns p about the origin.
func (t Turn) Point(p image.Point) image.Point {
	if t&FlipX != 0 {
		p.X = -p.X
	}
	if t&FlipY != 0 {
		p.Y = -p.Y
	}
	return t.Size(p)
}

// Size returns the size of a picture once it is turned.
func (t Turn) Size(size image.Point) image.Point {
	if t&Transpose != 0 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Rect turns r about the origin.
func (t Turn) Rect(r image.Rectangle) image.Rectangle {
	return image.Rectangle{t.Point(r.Min), t.Point(r.Max)}.Canon()
}

// Within returns where r lies once the picture with the given bounds is turned
// and put at the origin.
func (t Turn) Within(r, bounds image.Rectangle) image.Rectangle {
	return t.Rect(r).Sub(t.Rect(bounds).Min)
}

// Steps returns the offset in m.Pix of the first pixel of m once it is turned,
// and what a move right and a move down add to it.
func (t Turn) Steps(m *image.NRGBA) (first, right, down int) {
	right, down = 4, m.Stride
	if t&FlipX != 0 {
		first, right = (m.Rect.Dx()-1)*right, -right
	}
	if t&FlipY != 0 {
		first, down = first+(m.Rect.Dy()-1)*down, -down
	}
	if t&Transpose != 0 {
		return first, down, right
	}
	return first, right, down
}

// Blit copies src, turned, so that its top left corner lands on at. It clips to dst.
func Blit(dst *image.NRGBA, at image.Point, src *image.NRGBA, turn Turn) {
	first, right, down := turn.Steps(src)
	area := image.Rectangle{at, at.Add(turn.Size(src.Rect.Size()))}.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		from := first + (area.Min.X-at.X)*right + (y-at.Y)*down
		if right == 4 {
			copy(row, src.Pix[from:])
			continue
		}
		for x := 0; x < len(row); x, from = x+4, from+right {
			binary.LittleEndian.PutUint32(row[x:], binary.LittleEndian.Uint32(src.Pix[from:]))
		}
	}
}
