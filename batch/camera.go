package batch

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Camera maps the world to the pixels of a surface. Start one with [Screen].
type Camera struct {
	size        image.Point
	focus       Vec // the point of the world at the surface's centre
	zoom, angle float32
	snap        bool
}

// Screen returns the camera under which the world is the surface itself, with
// 0, 0 at the top left. Give it the size of the framebuffer, which on a dense
// display is not that of the window.
func Screen(width, height int) Camera {
	c := Camera{size: image.Pt(width, height), zoom: 1}
	c.focus = c.centre()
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
func (c Camera) ToScreen(world Vec) Vec {
	return vecOf((world.complex()-c.focus.complex())*c.axis() + c.centre().complex())
}

// ToWorld returns the point of the world at a pixel position.
func (c Camera) ToWorld(screen Vec) Vec {
	return vecOf((screen.complex()-c.centre().complex())/c.axis() + c.focus.complex())
}

func (c Camera) centre() Vec { return Vec{float32(c.size.X) / 2, float32(c.size.Y) / 2} }

// axis is where the world's unit x vector points on screen.
func (c Camera) axis() complex128 {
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
}

func (b *Batch) queueCamera() {
	c := b.view.camera
	packed := gpu.Camera{Focus: queue.Vec(c.focus), Centre: queue.Vec(c.centre()), Axis: queue.Vec(vecOf(c.axis()))}
	if c.snap {
		packed.Snap = 1
	}
	first := int(b.queue.Settings().State.Camera)
	i := slices.Index(b.cameras[first:], packed)
	if i < 0 {
		if i = len(b.cameras) - first; i == queue.Cameras {
			b.queue.Change().State.Camera, i = int32(len(b.cameras)), 0
		}
		b.cameras = append(b.cameras, packed)
	}
	b.cameraWord, b.camera = queue.CameraWord(i), b.queue.Settings().State.Camera+int32(i)
}
