package batch

import (
	"errors"
	"fmt"
	"math"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// SetLayer puts what is drawn next on a layer. Higher layers are drawn over
// lower ones, and within a layer the order of submission holds.
func (b *Batch) SetLayer(layer int) {
	if number := layerNumber(layer); b.inFrame("SetLayer") && b.queue.Settings().Layer != number {
		b.queue.Change().Layer = number
	}
}

// SortByY says whether a layer is drawn in order of y, as top-down games need:
// the y given to [At], which is a sprite's feet if its pivot is there. Equal
// ones keep their order. The setting lasts from frame to frame.
func (b *Batch) SortByY(layer int, sorted bool) {
	if sorted {
		b.byY[layerNumber(layer)] = true
	} else {
		delete(b.byY, layerNumber(layer))
	}
}

func layerNumber(layer int) int32 { return int32(min(max(layer, math.MinInt32), math.MaxInt32)) }

// PushClip limits drawing to r, within any earlier clip, until the matching
// [Batch.PopClip]. The current camera takes r to the screen; if it is rotated,
// the clip is the upright box around r. Clips never break a batch.
func (b *Batch) PushClip(r Rect) {
	if !b.inLiveFrame("PushClip") {
		return
	}
	var corners [4]queue.Vec
	for i := range corners {
		corner := Vec{r.X + float32(i%2)*max(r.W, 0), r.Y + float32(i/2)*max(r.H, 0)}
		corners[i] = queue.Vec(b.view.camera.toScreen(corner, b.queue.Style().Depth))
	}
	box := queue.Around(corners)
	b.view.clips = append(b.view.clips, b.view.clip().Intersect(clipAround(Vec{box.Left, box.Top}, Vec{box.Right, box.Bottom})))
	b.queueClip()
}

// clipAround returns the pixels whose centres lie between two corners.
func clipAround(low, high Vec) queue.Clip {
	edge := func(at float32) uint16 {
		if !(at > 0) {
			return 0
		}
		return uint16(min(math.Ceil(float64(at)-0.5), math.MaxUint16))
	}
	return queue.Clip{Left: edge(low.X), Top: edge(low.Y), Right: edge(high.X), Bottom: edge(high.Y)}
}

// PopClip undoes the last [Batch.PushClip].
func (b *Batch) PopClip() {
	switch {
	case !b.inLiveFrame("PopClip"):
	case len(b.view.clips) == 0:
		b.fail(errors.New("PopClip has no PushClip to undo"))
	default:
		b.view.clips = b.view.clips[:len(b.view.clips)-1]
		b.queueClip()
	}
}

func (v *view) clip() queue.Clip {
	if len(v.clips) == 0 {
		return queue.NoClip
	}
	return v.clips[len(v.clips)-1]
}

func (b *Batch) checkClipsPopped() {
	if len(b.view.clips) > 0 || b.target != nil && len(b.aside.clips) > 0 {
		b.fail(errors.New("a PushClip has no PopClip"))
	}
}

// SetTarget flushes, and sends what is drawn next to a texture from
// [Batch.NewTarget], with that texture's [Screen] as the camera and no clip.
// A nil target goes back to the framebuffer, camera and clip of before.
func (b *Batch) SetTarget(target *Texture) {
	if !b.inLiveFrame("SetTarget") || target == b.target {
		return
	}
	if target != nil {
		err := target.check(b)
		if err == nil && !target.texture.storage.IsTarget() {
			err = fmt.Errorf("texture %q cannot be drawn on; make it with NewTarget", target.sprite.name)
		}
		b.fail(err) // and what is meant for it will be drawn nowhere
	}
	b.flush(CauseTarget)
	if b.target == nil || target == nil {
		b.view, b.aside = b.aside, b.view
	}
	b.target = target
	if target != nil {
		b.view = view{camera: Screen(0, 0), clips: b.view.clips[:0]}
		if target.check(b) == nil && target.texture.storage.IsTarget() {
			b.view.size = target.texture.storage.Size
			b.view.camera = Screen(b.view.size.X, b.view.size.Y)
		}
	}
	b.queueClip()
	b.queueCamera()
}

func (b *Batch) isTarget(t *texture) bool { return b.target != nil && b.target.texture == t }

// Clear flushes, and then sets the pixels of the surface, within the clip, to
// a colour.
func (b *Batch) Clear(c Color) {
	if !b.inLiveFrame("Clear") {
		return
	}
	b.flush(CauseFlush)
	if b.beginPass() {
		b.device.ClearArea(b.view.clip(), gpu.Channels(c.bits))
		b.device.EndPass()
	}
}
