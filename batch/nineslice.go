package batch

import (
	"cmp"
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
	x, u := cuts(float32(borders.Left)*texel.X, float32(borders.Right)*texel.X, sprite.size.X, width, texel.X)
	y, v := cuts(float32(borders.Top)*texel.Y, float32(borders.Bottom)*texel.Y, sprite.size.Y, height, texel.Y)
	for row := range 3 {
		for column := range 3 {
			if x[column] < x[column+1] && y[row] < y[row+1] {
				setExtra(b.addWide(op.pose, queue.Crop|sprite.row), Vec{x[column], y[row]}, Vec{x[column+1], y[row+1]},
					Vec{u[column][0], v[row][0]}, Vec{u[column][1], v[row][1]})
			}
		}
	}
}

// cuts returns, along one axis, the edges of a nine-slice's three cells and
// the span of the sprite that each shows.
func cuts(first, last, size, stretched, texel float32) (edges [4]float32, spans [3][2]float32) {
	spans = [3][2]float32{{0, first}, {first, size - last}, {size - last, size}}
	if size-last-first < texel/2 { // borders that meet stretch the texel beside the join
		start := max(first-texel, 0)
		spans[1] = [2]float32{start, start + texel}
	}
	if stretched < first+last {
		join := first * max(stretched, 0) / (first + last)
		return [4]float32{0, join, join, stretched}, spans
	}
	return [4]float32{0, first, stretched - last, stretched}, spans
}

// Content returns the part of a nine-slice that is for its content, such as a
// button's label, when it is drawn over an area. That is the area less the
// sprite's content padding, or else less its borders.
func (s *Sprite) Content(area Rect) Rect {
	if s.source == nil {
		return area
	}
	padding, texel := cmp.Or(s.source.ContentPadding, s.source.Borders, &atlas.Borders{}), s.texel()
	x, _ := cuts(float32(padding.Left)*texel.X, float32(padding.Right)*texel.X, s.size.X, area.W, texel.X)
	y, _ := cuts(float32(padding.Top)*texel.Y, float32(padding.Bottom)*texel.Y, s.size.Y, area.H, texel.Y)
	return Rect{area.X + x[1], area.Y + y[1], x[2] - x[1], y[2] - y[1]}
}

// texel returns the size of a texel in source pixels.
func (s *Sprite) texel() Vec {
	return Vec{s.size.X / float32(s.source.Size.X), s.size.Y / float32(s.source.Size.Y)}
}
