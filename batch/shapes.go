package batch

import (
	"fmt"
	"math"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// add queues a record.
func (b *Batch) add(pose queue.Pose, word queue.Word) {
	record := &b.queue.Extend(1)[0]
	record.Pose, record.Word = pose, word|b.cameraWord
}

// addWide queues a record of a kind that needs four more pairs of numbers, and
// returns the record that is to hold them.
func (b *Batch) addWide(pose queue.Pose, word queue.Word) *queue.Record {
	halves := (*[2]queue.Record)(b.queue.Extend(2))
	halves[0].Pose, halves[0].Word = pose, word|b.cameraWord
	b.extras++
	return &halves[1]
}

func setExtra(record *queue.Record, p, q, r, s Vec) {
	record.SetExtra(queue.Vec(p), queue.Vec(q), queue.Vec(r), queue.Vec(s))
}

// DrawCropped draws a part of a sprite, given in source pixels, as if that
// part were the whole sprite.
func (b *Batch) DrawCropped(sprite *Sprite, part Rect, op Op) {
	if !b.admit(sprite) {
		return
	}
	from := Vec{max(part.X, 0), max(part.Y, 0)}
	to := Vec{min(part.X+part.W, sprite.size.X), min(part.Y+part.H, sprite.size.Y)}
	if from.X < to.X && from.Y < to.Y {
		op.pose.Origin = op.originIn(Vec{part.W, part.H}, sprite.pivot)
		setExtra(b.addWide(op.pose, queue.Crop|sprite.row), Vec{from.X - part.X, from.Y - part.Y}, Vec{to.X - part.X, to.Y - part.Y}, from, to)
	}
}

// DrawTiled is like [Batch.DrawCropped] on a sprite that repeats without end
// in all directions. The part's size is the area to fill, and its corner
// scrolls the pattern. It counts as one sprite however many tiles it shows.
func (b *Batch) DrawTiled(sprite *Sprite, part Rect, op Op) {
	if b.admit(sprite) && part.W > 0 && part.H > 0 {
		from := Vec{wrap(part.X, sprite.size.X), wrap(part.Y, sprite.size.Y)}
		op.pose.Origin = op.originIn(Vec{part.W, part.H}, sprite.pivot)
		setExtra(b.addWide(op.pose, queue.Tile|sprite.row), Vec{}, Vec{part.W, part.H}, from, Vec{from.X + part.W, from.Y + part.H})
	}
}

// wrap keeps a long scroll from using up the shader's precision.
func wrap(at, period float32) float32 {
	return float32(float64(at) - float64(period)*math.Floor(float64(at)/float64(period)))
}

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
	texel := Vec{sprite.size.X / float32(sprite.source.Size.X), sprite.size.Y / float32(sprite.source.Size.Y)}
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

// DrawQuad stretches a sprite's untrimmed picture over four corners, which go
// clockwise from its top left. It sorts by its lowest corner.
func (b *Batch) DrawQuad(sprite *Sprite, corners [4]Vec, tint Color) {
	if b.admit(sprite) {
		b.addQuad(sprite.row, corners[0], corners[1], corners[2], corners[3], tint)
	}
}

func (b *Batch) addQuad(row queue.Word, topLeft, topRight, bottomRight, bottomLeft Vec, tint Color) {
	lowest := max(topLeft.Y, topRight.Y, bottomRight.Y, bottomLeft.Y)
	setExtra(b.addWide(At(0, lowest).Tint(tint).pose, queue.Quad|row), topLeft, topRight, bottomLeft, bottomRight)
}

// DrawRect fills a rectangle. It sorts by its bottom edge.
func (b *Batch) DrawRect(r Rect, fill Color) {
	if b.inFrame("DrawRect") {
		b.add(At(r.X, r.Y+r.H).Origin(0, 1).Scale(r.W, r.H).Tint(fill).pose, solidRow)
	}
}

// DrawLine draws a straight line with flat ends.
func (b *Batch) DrawLine(from, to Vec, width float32, fill Color) {
	dx, dy := to.X-from.X, to.Y-from.Y
	if length := float32(math.Sqrt(float64(dx*dx + dy*dy))); b.inFrame("DrawLine") && length > 0 {
		reach := width / (2 * length)
		x, y := -dy*reach, dx*reach
		b.addQuad(solidRow, Vec{from.X - x, from.Y - y}, Vec{to.X - x, to.Y - y}, Vec{to.X + x, to.Y + y}, Vec{from.X + x, from.Y + y}, fill)
	}
}
