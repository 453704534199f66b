package queue

import (
	"math"

	"github.com/atlaspack/atlaspack/batch/internal/spatial"
)

// A Picture is what the CPU needs to know of a row of the sprite table.
type Picture struct {
	Canvas
	// Parts are the rows that draw it piece by piece, if it is stored in parts.
	Parts []Word
	// Kept and Filled are the shares of the canvas that are drawn: as one
	// quad, and as parts.
	Kept, Filled float32
}

// A Canvas is a picture's size in source pixels, and its pivot in fractions.
type Canvas struct{ Size, Pivot Vec }

// OriginIn returns the origin of a Sprite's pose in pixels.
func (p *Pose) OriginIn(c Canvas) Vec {
	if p.Origin.X != NoOrigin {
		c.Pivot = p.Origin
	}
	return Vec{c.Pivot.X * c.Size.X, c.Pivot.Y * c.Size.Y}
}

// Corners returns where the corners of a box land in the world, clockwise from
// its top left. The box's corners are given in pixels from the origin.
func (p *Pose) Corners(from, to Vec) [4]Vec {
	sin, cos := float32(0), float32(1)
	if p.Finish.Angle != 0 {
		s, c := math.Sincos(float64(p.Finish.Angle))
		sin, cos = float32(s), float32(c)
	}
	place := func(x, y float32) Vec {
		x, y = x*p.Scale.X, y*p.Scale.Y
		return Vec{p.Position.X + x*cos - y*sin, p.Position.Y + x*sin + y*cos}
	}
	return [4]Vec{place(from.X, from.Y), place(to.X, from.Y), place(to.X, to.Y), place(from.X, to.Y)}
}

// Around returns the upright box around four points.
func Around(corners [4]Vec) spatial.Box {
	box := spatial.Nothing
	for _, p := range &corners {
		box = box.With(p.X, p.Y)
	}
	return box
}

// box returns the corners of what an item fills, in pixels from its origin.
// It is not for a Quad.
func (it Item) box(c Canvas) (from, to Vec) {
	origin, to := it[0].Pose.Origin, c.Size
	if kind := it[0].Word.Kind(); kind == Sprite {
		origin = it[0].Pose.OriginIn(c)
	} else if kind != Glyph {
		from, to, _, _ = it.shape()
	}
	return Vec{from.X - origin.X, from.Y - origin.Y}, Vec{to.X - origin.X, to.Y - origin.Y}
}

// Bounds returns the box of the world that an item with the given canvas lies in.
func (it Item) Bounds(c Canvas) spatial.Box {
	if it[0].Word.Kind() == Quad {
		p, q, r, s := it.shape()
		return Around([4]Vec{p, q, r, s})
	}
	return Around(it[0].Pose.Corners(it.box(c)))
}

// area returns about how many pixels an item covers under a camera.
func (it Item) area(c Canvas, camera *Camera) float32 {
	zoom := camera.Axis.X*camera.Axis.X + camera.Axis.Y*camera.Axis.Y
	if it[0].Word.Kind() == Quad {
		return float32(it.Bounds(c).Area()) / 2 * zoom
	}
	from, to := it.box(c)
	return abs((to.X-from.X)*(to.Y-from.Y)*it[0].Pose.Scale.X*it[0].Pose.Scale.Y) * zoom
}
