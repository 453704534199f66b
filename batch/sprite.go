package batch

import (
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Sprite is a handle to a picture in video memory. Once the picture is
// released, drawing the handle is an error.
type Sprite struct {
	_ [0]sync.Mutex // so that go vet reports a copy, which a release would miss

	texture *texture // nil when there is no picture
	row     queue.Word
	version int // counts the changes of picture
	size    Vec
	pivot   Vec
	name    string
	source  *atlas.Sprite
	gone    error // why there is no picture
}

// Name returns the sprite's name.
func (s *Sprite) Name() string { return s.name }

// Size returns the untrimmed size in source pixels, whatever the atlas's scale.
func (s *Sprite) Size() Vec { return s.size }

// Pivot returns the default origin, in fractions of the size.
func (s *Sprite) Pivot() Vec { return s.pivot }

// Boxes returns the sprite's named areas, such as hitboxes, in source pixels.
func (s *Sprite) Boxes() []atlas.Box {
	if s.source == nil {
		return nil
	}
	return s.source.Boxes
}

// Box returns where the first of the sprite's boxes with a name lies in the world
// when the sprite is drawn with op, or false if it has none. If op turns the
// box, the result is the upright rectangle around it.
func (s *Sprite) Box(name string, op Op) (Rect, bool) {
	for _, box := range s.Boxes() {
		if box.Name == name {
			r := box.Rect
			return around(s.corners(Rect{float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())}, op)), true
		}
	}
	return Rect{}, false
}

// Corners returns where the corners of a part of the sprite, given in source
// pixels, lie in the world when the sprite is drawn with op. They go clockwise
// from the part's top left.
func (s *Sprite) Corners(part Rect, op Op) [4]Vec {
	c := s.corners(part, op)
	return [4]Vec{Vec(c[0]), Vec(c[1]), Vec(c[2]), Vec(c[3])}
}

func (s *Sprite) corners(part Rect, op Op) [4]queue.Vec {
	origin := op.originIn(s.size, s.pivot)
	x, y := part.X-origin.X, part.Y-origin.Y
	return op.pose.Corners(queue.Vec{X: x, Y: y}, queue.Vec{X: x + part.W, Y: y + part.H})
}

func (s *Sprite) canvas() queue.Canvas {
	return queue.Canvas{Size: queue.Vec(s.size), Pivot: queue.Vec(s.pivot)}
}

// withdraw makes sprite an error to draw. What is already queued still shows.
func (b *Batch) withdraw(sprite *Sprite, why error) {
	row := sprite.row
	sprite.texture, sprite.source, sprite.row, sprite.gone = nil, nil, solidRow, why
	sprite.version++
	b.table.changes++
	if row != solidRow {
		b.table.retire(row)
		if !b.drawing {
			b.table.recycle()
		}
	}
}

// blank keeps a queued sprite from showing what now lies in its old place.
func (b *Batch) blank(sprite *Sprite) {
	sprite.version++
	if sprite.row != solidRow {
		b.table.set(sprite.row, gpu.Row{}, sprite)
	}
}
