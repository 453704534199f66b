package batch

import "github.com/atlaspack/atlaspack/batch/internal/queue"

// An Op says where and how to draw something. Start one with [At]. Its methods
// may come in any order: the picture is scaled and flipped about its origin,
// then rotated about it, and the origin is put at the position.
type Op struct{ pose queue.Pose }

// At returns an op that draws at a position, unscaled and untinted.
func At(x, y float32) Op {
	return Op{queue.Pose{
		Position: queue.Vec(Vec{x, y}),
		Scale:    queue.Vec(Vec{1, 1}),
		Origin:   queue.Vec(Vec{queue.NoOrigin, 0}),
		Finish:   queue.Finish{Tint: white},
	}}
}

// Rotate turns clockwise by a further angle.
func (o Op) Rotate(radians float32) Op {
	o.pose.Finish.Angle += radians
	return o
}

// Scale multiplies the scale. Zero draws nothing, and a negative factor flips.
func (o Op) Scale(x, y float32) Op {
	o.pose.Scale.X *= x
	o.pose.Scale.Y *= y
	return o
}

// FlipX mirrors left and right about the origin.
func (o Op) FlipX() Op { return o.Scale(-1, 1) }

// FlipY mirrors top and bottom about the origin.
func (o Op) FlipY() Op { return o.Scale(1, -1) }

// Origin sets the origin in fractions of the untrimmed size: 0.5, 0.5 is the
// centre. Without it the origin is the sprite's pivot, or else the top left.
func (o Op) Origin(x, y float32) Op {
	o.pose.Origin = queue.Vec(Vec{x, y})
	return o
}

// Tint sets the colour that the picture is multiplied by.
func (o Op) Tint(c Color) Op {
	o.pose.Finish.Tint = c.bits
	return o
}

// originIn returns the origin in pixels, for a picture of the given size and pivot.
func (o Op) originIn(size, pivot Vec) queue.Vec {
	return o.pose.OriginIn(queue.Canvas{Size: queue.Vec(size), Pivot: queue.Vec(pivot)})
}
