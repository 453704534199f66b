package batch

import (
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// DrawNineSlice stretches a sprite that has borders to a size, keeping its
// corners as they are. Borders that do not fit shrink in proportion.
func (b *Batch) DrawNineSlice(sprite *Sprite, width, height float32, op Op) {
	if !b.admit(sprite) {
		return
	}
	borders := sprite.source.Borders
	if borders == nil {
		b.fail(fmt.Errorf("sprite %q has no nine-slice borders; set them in its meta file or save it as a .9.png", sprite.name))
		return
	}
	op.pose.Origin = op.originIn(Vec{width, height}, sprite.pivot)
	texel := sprite.texel()
	columns, rows := sprite.spans(borders, width, height)
	for _, y := range rows {
		for _, x := range columns {
			if x.Start < x.End && y.Start < y.End {
				setExtra(b.addWide(op.pose, queue.Crop|sprite.row), Vec{x.Start, y.Start}, Vec{x.End, y.End},
					Vec{x.From * texel.X, y.From * texel.Y}, Vec{x.To * texel.X, y.To * texel.Y})
			}
		}
	}
}

func (s *Sprite) spans(borders *atlas.Borders, width, height float32) (columns, rows [3]atlas.Span) {
	return borders.Spans(s.source.Size, [2]float32{s.size.X, s.size.Y}, [2]float32{width, height})
}

// Content returns the part of a nine-slice that is for its content, such as a
// button's label, when it is drawn over an area. That is the area less the
// sprite's content padding, or else less its borders.
func (s *Sprite) Content(area Rect) Rect {
	if s.source == nil {
		return area
	}
	columns, rows := s.spans(s.source.ContentBorders(), area.W, area.H)
	x, y := columns[1], rows[1]
	return Rect{area.X + x.Start, area.Y + y.Start, x.End - x.Start, y.End - y.Start}
}

// texel returns the size of a texel in source pixels.
func (s *Sprite) texel() Vec {
	return Vec{s.size.X / float32(s.source.Size.X), s.size.Y / float32(s.source.Size.Y)}
}
