package atlas

import (
	"cmp"
	"image"
)

// A Span is a column or a row of a nine-slice. It is drawn from Start to End,
// in source pixels, and shows the canvas between From and To. Either may be empty.
type Span struct{ Start, End, From, To float32 }

// place returns where a point of the canvas is drawn. The ends are exact, so
// that neighbours meet.
func (s Span) place(onCanvas float64) float32 {
	share := (onCanvas - float64(s.From)) / (float64(s.To) - float64(s.From))
	return float32((1-share)*float64(s.Start) + share*float64(s.End))
}

// Spans divides a canvas, whose source image has the width and height source,
// for drawing at the size stretched. Corners keep their size, and borders that
// do not fit shrink in proportion. With nil borders the whole canvas stretches.
func (b *Borders) Spans(canvas image.Point, source, stretched [2]float32) (columns, rows [3]Span) {
	b = cmp.Or(b, &Borders{})
	return spans(b.Left, b.Right, canvas.X, source[0], stretched[0]), spans(b.Top, b.Bottom, canvas.Y, source[1], stretched[1])
}

func spans(before, after, length int, source, stretched float32) [3]Span {
	stretched = max(stretched, 0)
	first, last := float32(before)*source/float32(length), float32(after)*source/float32(length)
	middle := Span{first, stretched - last, float32(before), float32(length - after)}
	if before+after >= length { // borders that meet stretch the texel beside the join
		middle.From = float32(max(before-1, 0))
		middle.To = middle.From + 1
	}
	if stretched < first+last {
		middle.Start = first * stretched / (first + last)
		middle.End = middle.Start
	}
	return [3]Span{{0, middle.Start, 0, float32(before)}, middle, {middle.End, stretched, float32(length - after), float32(length)}}
}

// ContentBorders returns what a nine-slice's content keeps clear of: its
// [Sprite.ContentPadding], or else its borders. Their middle spans are its place.
func (s *Sprite) ContentBorders() *Borders { return cmp.Or(s.ContentPadding, s.Borders) }
