package queue

import "github.com/atlaspack/atlaspack/batch/internal/spatial"

// A Camera maps the world to pixels: Axis × (world − Focus) + Centre, where
// the product is of complex numbers. If Projected is 1, a matrix takes the
// world to clip space instead, and fills the next two cameras.
type Camera struct {
	Focus, Centre, Axis Vec
	Snap, Projected     float32
}

// Projection returns the cameras that stand for a matrix, given by columns.
func Projection(m *[16]float32) [3]Camera {
	half := func(h []float32) Camera { return Camera{Vec{h[0], h[1]}, Vec{h[2], h[3]}, Vec{h[4], h[5]}, h[6], h[7]} }
	return [3]Camera{{Axis: Vec{1, 0}, Projected: 1}, half(m[:8]), half(m[8:])}
}

// mayShow reports whether any of a box of the world can fall inside clip.
func (c *Camera) mayShow(box spatial.Box, clip Clip) bool {
	const slack = 1.5 // pixels, for snapping and smooth edges
	x, y := (box.Left+box.Right)/2-c.Focus.X, (box.Top+box.Bottom)/2-c.Focus.Y
	x, y = x*c.Axis.X-y*c.Axis.Y+c.Centre.X, x*c.Axis.Y+y*c.Axis.X+c.Centre.Y
	w, h, cos, sin := (box.Right-box.Left)/2, (box.Bottom-box.Top)/2, abs(c.Axis.X), abs(c.Axis.Y)
	onScreen := spatial.Box{Left: x, Top: y, Right: x, Bottom: y}.Grown(w*cos+h*sin+slack, w*sin+h*cos+slack)
	return c.Projected != 0 ||
		onScreen.Meets(spatial.Box{Left: float32(clip.Left), Top: float32(clip.Top), Right: float32(clip.Right), Bottom: float32(clip.Bottom)})
}

func abs(v float32) float32 {
	if v < 0 {
		return -v
	}
	return v
}
