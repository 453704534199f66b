package batch

import (
	"math"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// addSolid queues a record that fills the unit square.
func (b *Batch) addSolid(pose queue.Pose) {
	record := &b.queue.Extend(1)[0]
	record.Pose, record.Word = pose, solidRow|b.word
}

// addWide queues a record of a kind that needs four more pairs of numbers, and
// returns the record that is to hold them.
func (b *Batch) addWide(pose queue.Pose, word queue.Word) *queue.Record {
	halves := (*[2]queue.Record)(b.queue.Extend(2))
	halves[0].Pose, halves[0].Word = pose, word|b.word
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
	if !b.admit(sprite) || !(part.W > 0 && part.H > 0) {
		return
	}
	size := sprite.size
	from := Vec{wrap(part.X, size.X), wrap(part.Y, size.Y)}
	to := Vec{from.X + part.W, from.Y + part.H}
	op.pose.Origin = op.originIn(Vec{part.W, part.H}, sprite.pivot)

	// A few large tiles are a quad each, which spares the whole call's pixels the work of repeating.
	const fewTiles, largeTile = 12, 32 * 32
	columns, rows := math.Ceil(float64(to.X/size.X)), math.Ceil(float64(to.Y/size.Y))
	area := size.X * size.Y * op.pose.Scale.X * op.pose.Scale.Y
	if !(columns*rows <= fewTiles) || max(area, -area) < largeTile {
		setExtra(b.addWide(op.pose, queue.Tile|sprite.row), Vec{}, Vec{part.W, part.H}, from, to)
		b.needs |= queue.Effects
		return
	}
	for row := range int(rows) {
		y, v := tileSpan(row, size.Y, from.Y, part.H)
		for column := range int(columns) {
			x, u := tileSpan(column, size.X, from.X, part.W)
			setExtra(b.addWide(op.pose, queue.Piece|sprite.row), Vec{x[0], y[0]}, Vec{x[1], y[1]}, Vec{u[0], v[0]}, Vec{u[1], v[1]})
		}
	}
	b.extras += int(columns*rows) - 1
}

// tileSpan returns, along one axis, the span of an area that one of its tiles
// fills, and the span of the sprite that shows there.
func tileSpan(tile int, size, scroll, length float32) (filled, shown [2]float32) {
	start, end := float32(float32(tile)*size)-scroll, float32(float32(tile+1)*size)-scroll
	return [2]float32{max(start, 0), min(end, length)}, [2]float32{max(-start, 0), size - max(end-length, 0)}
}

// wrap keeps a long scroll from using up the shader's precision.
func wrap(at, period float32) float32 {
	return float32(float64(at) - float64(period)*math.Floor(float64(at)/float64(period)))
}

// DrawSkewed draws a sprite that leans. Before op applies, each point moves
// right by skew.X for each pixel that it lies below the origin, and down by
// skew.Y for each that it lies to the right.
func (b *Batch) DrawSkewed(sprite *Sprite, skew Vec, op Op) {
	if !b.admit(sprite) {
		return
	}
	origin, axes := op.originIn(sprite.size, sprite.pivot), op.pose
	axes.Position = queue.Vec{}
	unit := axes.Corners(queue.Vec{}, queue.Vec{X: 1, Y: 1})
	right, down := unit[1], unit[3]
	var corners [4]Vec
	for i, corner := range [4]Vec{{}, {X: sprite.size.X}, sprite.size, {Y: sprite.size.Y}} {
		x, y := corner.X-origin.X, corner.Y-origin.Y
		x, y = x+skew.X*y, y+skew.Y*x
		corners[i] = Vec{op.pose.Position.X + x*right.X + y*down.X, op.pose.Position.Y + x*right.Y + y*down.Y}
	}
	setExtra(b.addWide(op.pose, queue.Quad|sprite.row), corners[0], corners[1], corners[3], corners[2])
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
		b.addSolid(At(r.X, r.Y+r.H).Origin(0, 1).Scale(r.W, r.H).Tint(fill).pose)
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

// DrawCircle fills a circle, with a smooth edge. It sorts by its lowest point.
func (b *Batch) DrawCircle(centre Vec, radius float32, fill Color) {
	if b.inFrame("DrawCircle") {
		b.addCircle(centre, radius, 0, fill)
	}
}

// DrawRing draws the outline of a circle, with a width inside its radius.
func (b *Batch) DrawRing(centre Vec, radius, width float32, fill Color) {
	if b.inFrame("DrawRing") {
		b.addCircle(centre, radius, radius-width, fill)
	}
}

func (b *Batch) addCircle(centre Vec, radius, hole float32, fill Color) {
	if radius > 0 && hole < radius {
		pose := At(centre.X, centre.Y+radius).Origin(0, radius).Tint(fill).pose
		setExtra(b.addWide(pose, queue.Circle|solidRow), Vec{-radius, -radius}, Vec{radius, radius}, Vec{X: hole / radius}, Vec{})
		b.needs |= queue.Effects
	}
}
