package batch

import (
	"image"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/spatial"
)

// Project replaces the camera's own mapping with a matrix of the caller's,
// given by columns as GL takes it. The matrix takes a point's x and y, its
// depth from [Batch.SetDepth], and 1 to clip space, and pictures are drawn in
// right perspective. ToScreen and ToWorld are then for a depth of 0, and Zoom
// says only how many pixels text expects to a unit of the world.
func (c Camera) Project(matrix [16]float32) Camera {
	c.projected, c.matrix = true, matrix
	return c
}

// A homography takes x, y, 1 to x×w, y×w, w. It is given by rows.
type homography [3][3]float64

// homography returns the map from the world at a depth to the screen.
func (c *Camera) homography(depth float32) homography {
	centre := c.centre().complex()
	if !c.projected {
		axis := c.axis()
		shift := centre - axis*c.focus.complex()
		return homography{{real(axis), -imag(axis), real(shift)}, {imag(axis), real(axis), imag(shift)}, {0, 0, 1}}
	}
	row := func(i int) [3]float64 {
		m := &c.matrix
		return [3]float64{float64(m[i]), float64(m[4+i]), float64(m[8+i])*float64(depth) + float64(m[12+i])}
	}
	x, y, w := row(0), row(1), row(3)
	for i := range w {
		x[i], y[i] = (w[i]+x[i])*real(centre), (w[i]-y[i])*imag(centre)
	}
	return homography{x, y, w}
}

func (h homography) apply(p Vec) Vec {
	of := func(row [3]float64) float64 { return row[0]*float64(p.X) + row[1]*float64(p.Y) + row[2] }
	return Vec{float32(of(h[0]) / of(h[2])), float32(of(h[1]) / of(h[2]))}
}

// inverse leaves out the division by the determinant, which apply would undo.
func (h homography) inverse() (inverse homography) {
	for i := range 3 {
		for j := range 3 {
			inverse[j][i] = h[(i+1)%3][(j+1)%3]*h[(i+2)%3][(j+2)%3] - h[(i+1)%3][(j+2)%3]*h[(i+2)%3][(j+1)%3]
		}
	}
	return inverse
}

// sides returns the half planes of the world outside which nothing between two
// depths shows, on a surface of some size and within a clip.
func (c *Camera) sides(size image.Point, clip queue.Clip, nearest, farthest float32) (sides [4]spatial.HalfPlane) {
	const slack = 2 // pixels, for snapping and smooth edges
	low := [2]float64{float64(clip.Left) - slack, float64(clip.Top) - slack}
	high := [2]float64{float64(min(int(clip.Right), size.X)) + slack, float64(min(int(clip.Bottom), size.Y)) + slack}
	seen := *c
	if c.projected { // clip space spans the surface, whatever size the camera was given
		seen.size = size
	}
	near, far := seen.homography(nearest), seen.homography(farthest)
	side := func(axis int, edge, inward float64) spatial.HalfPlane {
		term := func(h *homography, i int) float64 { return inward * (h[axis][i] - edge*h[2][i]) }
		return spatial.HalfPlane{X: term(&near, 0), Y: term(&near, 1), Offset: max(term(&near, 2), term(&far, 2))}
	}
	return [4]spatial.HalfPlane{side(0, low[0], 1), side(1, low[1], 1), side(0, high[0], -1), side(1, high[1], -1)}
}
