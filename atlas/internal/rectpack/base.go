package rectpack

import (
	"image"
	"slices"
)

// A base is rows that stay where they are while a trial builds on top of them.
// The zero value is an empty floor.
type base struct {
	rows   []row
	size   image.Point // that covers them
	area   int         // that they cover
	buried int         // the area under their outline, with the holes
	ledges []ledge     // their outline, from wall to wall
}

// newBase takes rows in a box of the given width. Each must come after all those beneath it.
func newBase(rows []row, width int) base {
	b := base{rows: slices.Clip(rows)}
	tops := make([]int32, width)
	for _, r := range rows {
		b.size, b.area = cover(b.size, r.Max), b.area+area(r.Size())
		span := tops[r.Min.X:r.Max.X]
		for x := range span {
			span[x] = int32(r.Max.Y)
		}
	}
	for x, y := range tops {
		b.buried += int(y)
		if x == 0 || y != tops[x-1] {
			b.ledges = append(b.ledges, ledge{x, 0, int(y)})
		}
		b.ledges[len(b.ledges)-1].w++
	}
	return b
}

// lowestTopFirst is an order that suits [newBase].
func lowestTopFirst(a, b row) int { return a.Max.Y - b.Max.Y }

// skyline returns that of the base in a box, which must be higher than it.
func (b *base) skyline(box image.Point) skyline {
	sky := append(make(skyline, 0, len(b.ledges)+16), ledge{0, 0, box.Y})
	if b.ledges == nil {
		sky = append(sky, ledge{0, box.X, 0})
	}
	return append(append(sky, b.ledges...), ledge{box.X, 0, box.Y})
}

// under returns the whole page, given what a trial built on b.
func (b *base) under(top page) page {
	top.rows, top.area = append(b.rows, top.rows...), b.area+top.area
	return top
}
