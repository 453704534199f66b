package batch

import (
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/spatial"
)

// A window is the part of a retained layer that lies around one view, kept in
// video memory until the view leaves it. A layer has as many as the different
// views that one frame takes of it.
//
// It is filled in three steps. Drawing the layer gathers the records. The flush
// assembles them, since art may be replaced until then, and sends them.
type window struct {
	layer    *Retained
	area     spatial.Box // every item that meets it is here
	lastUsed int         // the frame

	gathered []queue.Record
	count    int // of their items
	version  int // of the layer, when they were gathered
	stale    bool

	camera    queue.Camera // that it was gathered for
	whole     bool         // sprites in parts must not be split
	sent      []queue.Record
	assembled int // the layer's version then; -1 if it is still to do
	needs     queue.Features
	split     bool // some sprites were split into their parts
	groups    []queue.Group

	kept   gpu.Records
	unsent bool
}

// isSmall reports whether drawing all of the layer costs less than following a view.
func (r *Retained) isSmall() bool { return len(r.starts) <= 1024 }

func (r *Retained) newWindow() *window {
	w := &window{layer: r, lastUsed: -1, camera: queue.Camera{Axis: queue.Vec{X: 1}}}
	r.windows = append(r.windows, w)
	return w
}

// windowInView returns a window for the batch's camera, clip and material, or
// nil if they see none of the layer.
func (r *Retained) windowInView() *window {
	b := r.batch
	need := r.index.Bounds()
	area := need
	if !r.isSmall() {
		style := b.queue.Style()
		sides := b.view.camera.sides(b.view.size, style.Clip, min(r.nearest, style.Depth), max(r.farthest, style.Depth))
		need = need.Within(&sides)
		if need.Empty() {
			return nil
		}
		const margin = 1.0 / 8 // so that a scrolling view seldom needs a new window
		area = need.Grown(margin*(need.Right-need.Left), margin*(need.Bottom-need.Top))
	}
	w := r.windowFor(need, area)
	w.lastUsed = b.frames
	camera := b.cameras[b.camera]
	w.whole = w.whole || camera.Projected != 0 || b.looks.isCustom(b.queue.Settings().State.Material)
	if w.split && w.whole {
		w.assembled = -1
	}
	w.camera = camera
	return w
}

// windowFor returns a window that holds need. If none does, or only one that
// is far larger, it gathers area in one that this frame has not used.
func (r *Retained) windowFor(need, area spatial.Box) *window {
	var spare *window
	for _, w := range r.windows {
		if !w.stale && w.version == r.version && w.area.Holds(need) && w.area.Area() <= 2*area.Area() {
			return w
		}
		// The one nearest to the view is the likeliest to be of no use to another.
		if w.lastUsed != r.batch.frames && (spare == nil || w.area.Union(area).Area() < spare.area.Union(area).Area()) {
			spare = w
		}
	}
	if spare == nil {
		spare = r.newWindow()
	}
	spare.gather(area)
	return spare
}

func (w *window) gather(area spatial.Box) {
	r := w.layer
	r.found = r.index.Find(r.found, area)
	w.area, w.version, w.stale, w.whole, w.assembled = area, r.version, false, false, -1
	w.gathered, w.count = w.gathered[:0], 0
	for _, number := range r.found {
		it, row := r.item(number), solidRow
		if handle := r.sprites[it[0].Word.Row()].handle; handle != nil {
			if handle.texture == nil {
				continue
			}
			row = handle.row
		}
		w.gathered, w.count = append(w.gathered, it...), w.count+1
		head := &w.gathered[len(w.gathered)-len(it)]
		head.Word = head.Word.WithRow(row)
	}
}

func (w *window) assemble() {
	r, b := w.layer, w.layer.batch
	_ = r.refresh() // what has lost its picture since it was submitted is no error
	if w.assembled == r.version {
		return
	}
	a := &b.assembler
	a.Pictures, a.Out = b.table.pictures, append(a.Out[:0], w.gathered...)
	w.needs, w.split = a.SplitParts(0, []queue.Camera{w.camera}, w.whole)
	w.needs |= r.needs
	w.sent = append(w.sent[:0], a.Out...)
	w.groups = b.planner.Split(w.groups[:0], w.sent, 0, b.table.textureOf)
	w.assembled, w.unsent = r.version, true
}

func (w *window) send() error {
	if !w.unsent {
		return nil
	}
	err := w.layer.batch.device.Keep(&w.kept, w.sent)
	w.unsent = err != nil
	return err
}

// preload puts the whole layer in video memory.
func (w *window) preload() error {
	w.gather(w.layer.index.Bounds())
	w.assemble()
	return w.send()
}
