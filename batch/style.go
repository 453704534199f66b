package batch

import "math"

// What this file sets applies to all that is drawn next, by any method, until it
// is set again or a frame begins. None of it breaks a batch, and what is drawn
// without it costs no more.

// SetData gives what is drawn next four numbers of its own, such as a team's
// colour, which a material reads with spriteData(). Unlike a uniform, they can
// differ between the sprites of one draw call.
func (b *Batch) SetData(x, y, z, w float32) {
	if b.inFrame("SetData") {
		style := *b.queue.Style()
		style.Data = [4]float32{x, y, z, w}
		b.queue.SetStyle(style)
	}
}

// SetFlash paints a colour over what is drawn next, within its outline and
// after any tint or material. A faded colour paints less, and the zero Color nothing.
func (b *Batch) SetFlash(c Color) {
	if b.inFrame("SetFlash") {
		style := *b.queue.Style()
		style.Flash = c.bits
		b.queue.SetStyle(style)
	}
}

// SetDepth gives what is drawn next a depth for [Options.UseDepthTest]. Under
// [Camera.Project] it is the z that the matrix is given. Under other cameras
// it goes to the depth buffer as it is, from 0 (near) to 1 (far).
func (b *Batch) SetDepth(z float32) {
	if b.inFrame("SetDepth") {
		style := *b.queue.Style()
		style.Depth = z
		b.queue.SetStyle(style)
	}
}

// NoSortKey makes [Batch.SetSortKey] go back to sorting by position.
const NoSortKey = math.MaxFloat32

// SetSortKey sorts what is drawn next as if it were at another y, in a layer
// that is sorted by y: a jumping hero by the ground below, and a health bar by
// its owner's feet. Things with the same key keep their order.
func (b *Batch) SetSortKey(y float32) {
	if b.inFrame("SetSortKey") && (y != NoSortKey || b.queue.Settings().Keyed) {
		settings := b.queue.Change()
		settings.Key, settings.Keyed = y, y != NoSortKey
	}
}

// queueClip limits what is drawn next to the view's clip and the camera's frame.
func (b *Batch) queueClip() {
	style := *b.queue.Style()
	style.Clip = b.view.clip().Intersect(b.view.camera.frame)
	b.queue.SetStyle(style)
}
