package batch

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Camera maps the world to the pixels of a surface. Start one with [Screen].
type Camera struct {
	size        image.Point
	frame       queue.Clip // what it may draw on
	focus       Vec        // the point of the world at the surface's centre
	zoom, angle float32
	snap        bool

	projected bool
	matrix    [16]float32
}

// Screen returns the camera under which the world is the surface itself, with
// 0, 0 at the top left. Give it the size of the framebuffer, which on a dense
// display is not that of the window.
func Screen(width, height int) Camera {
	c := Camera{size: image.Pt(width, height), frame: queue.NoClip, zoom: 1}
	c.focus = c.centre()
	return c
}

// Fit makes the camera show the world from 0, 0 to a logical size, as large as
// the surface allows and in its middle. Nothing is drawn in the bars that
// another shape of surface leaves. LookAt, Zoom and Rotate may follow it.
func (c Camera) Fit(width, height float32) Camera { return c.fit(width, height, false) }

// FitWhole is like [Camera.Fit], but magnifies only by a whole number, which
// keeps the pixels of pixel art equal.
func (c Camera) FitWhole(width, height float32) Camera { return c.fit(width, height, true) }

func (c Camera) fit(width, height float32, whole bool) Camera {
	c.focus, c.zoom = Vec{width / 2, height / 2}, min(float32(c.size.X)/width, float32(c.size.Y)/height)
	if whole && c.zoom > 1 {
		c.zoom = float32(math.Floor(float64(c.zoom)))
	}
	centre, half := c.centre(), Vec{c.zoom * width / 2, c.zoom * height / 2}
	c.frame = clipAround(Vec{centre.X - half.X, centre.Y - half.Y}, Vec{centre.X + half.X, centre.Y + half.Y})
	if c.frame == clipAround(Vec{}, Vec{2 * centre.X, 2 * centre.Y}) {
		c.frame = queue.NoClip
	}
	return c
}

// LookAt puts a point of the world at the centre of the surface.
func (c Camera) LookAt(x, y float32) Camera {
	c.focus = Vec{x, y}
	return c
}

// Zoom magnifies by a further factor, about the centre of the surface.
func (c Camera) Zoom(factor float32) Camera {
	c.zoom *= factor
	return c
}

// Rotate turns the camera clockwise, and so the picture the other way.
func (c Camera) Rotate(radians float32) Camera {
	c.angle += radians
	return c
}

// Snap moves the corners of whatever is upright on screen to whole pixels,
// which keeps pixel art and text sharp at any position.
func (c Camera) Snap() Camera {
	c.snap = true
	return c
}

// ToScreen returns the pixel position of a point of the world.
func (c Camera) ToScreen(world Vec) Vec { return c.toScreen(world, 0) }

func (c *Camera) toScreen(world Vec, depth float32) Vec {
	if c.projected {
		return c.homography(depth).apply(world)
	}
	return vecOf((world.complex()-c.focus.complex())*c.axis() + c.centre().complex())
}

// ToWorld returns the point of the world at a pixel position.
func (c Camera) ToWorld(screen Vec) Vec {
	if c.projected {
		return c.homography(0).inverse().apply(screen)
	}
	return vecOf((screen.complex()-c.centre().complex())/c.axis() + c.focus.complex())
}

func (c *Camera) centre() Vec { return Vec{float32(c.size.X) / 2, float32(c.size.Y) / 2} }

// axis is where the world's unit x vector points on screen.
func (c *Camera) axis() complex128 {
	sin, cos := math.Sincos(float64(-c.angle))
	return complex(cos*float64(c.zoom), sin*float64(c.zoom))
}

// SetCamera changes the camera for what is drawn next. One draw call holds 32
// cameras, so a world and its interface need no more than one call.
func (b *Batch) SetCamera(camera Camera) {
	if !b.inLiveFrame("SetCamera") {
		return
	}
	if camera == (Camera{}) || min(camera.size.X, camera.size.Y) < 0 {
		b.fail(fmt.Errorf("a camera of %d×%d sees nothing; start one with Screen(width, height)", camera.size.X, camera.size.Y))
	}
	b.view.camera = camera
	b.queueCamera()
	b.queueClip()
}

// queueCamera gives the view's camera a place among those of the draw call.
func (b *Batch) queueCamera() {
	c := &b.view.camera
	room := [3]queue.Camera{{Focus: queue.Vec(c.focus), Centre: queue.Vec(c.centre()), Axis: queue.Vec(vecOf(c.axis()))}}
	packed := room[:1]
	if c.projected {
		room, packed = queue.Projection(&c.matrix), room[:]
		b.needs |= queue.Effects
	} else if c.snap {
		room[0].Snap = 1
	}
	first := int(b.queue.Settings().State.Camera)
	at := first
	for at < len(b.cameras) && !slices.Equal(b.cameras[at:min(at+len(packed), len(b.cameras))], packed) {
		at++
	}
	if at == len(b.cameras) {
		b.cameras = append(b.cameras, packed...)
		if len(b.cameras)-first > queue.Cameras {
			b.queue.Change().State.Camera = int32(at)
		}
	}
	b.camera = int32(at)
	b.updateWord()
}
