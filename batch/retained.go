package batch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Retained layer is drawing that stays in video memory, such as a tile map.
// Drawing it again uploads nothing and costs the same at any size.
type Retained struct {
	batch   *Batch
	name    string
	kept    gpu.Records
	records []queue.Record
	count   int // of sprites
	sprites []retainedSprite
	groups  []queue.Group
	checked int   // table.changes when sprites were last checked
	err     error // why it cannot be drawn
	gone    bool
}

// A retainedSprite is a handle as it was when the groups were made.
type retainedSprite struct {
	handle  *Sprite
	texture *texture
}

// Retain keeps what draw draws, in or out of a frame, without showing it.
// Layers and sorting apply within it. The camera, material, clip and target
// are those of [Batch.DrawRetained], so draw may not set them.
func (b *Batch) Retain(name string, draw func()) (*Retained, error) {
	switch {
	case b.device == nil:
		return nil, errClosed
	case b.retaining:
		return nil, fmt.Errorf("retained layer %q: Retain cannot be called inside Retain", name)
	}
	defer b.sample("batch.Retain").end()
	r := &Retained{batch: b, name: name}
	err := b.record(r, draw)
	if err == nil {
		r.kept, err = b.device.Keep(r.records)
	}
	if err != nil {
		return nil, fmt.Errorf("retained layer %q: %w", name, err)
	}
	b.resources.add(r, "retained layer", name)
	return r, nil
}

// record runs draw on a queue of its own, and leaves the frame as it was.
func (b *Batch) record(r *Retained, draw func()) error {
	drawing, err, cameraWord, extras, used := b.drawing, b.err, b.cameraWord, b.extras, len(b.used)
	b.queue, b.idleQueue = queue.Queue{}, b.queue
	b.drawing, b.retaining, b.err, b.cameraWord, b.extras = true, true, nil, 0, 0
	defer func() {
		b.queue, b.idleQueue = b.idleQueue, queue.Queue{}
		b.drawing, b.retaining, b.err, b.cameraWord, b.extras = drawing && b.device != nil, false, err, cameraWord, extras
		b.forget(min(used, len(b.used))) // fewer if draw closed the batch
		if !drawing {
			b.discard()
		}
	}()
	draw()
	if b.device == nil {
		return errClosed
	}
	b.queue.Sort(b.byY)
	r.records, r.count = slices.Clone(b.queue.Records()), b.queuedSprites()
	seen := make([]bool, b.table.count)
	for i := range r.records {
		if row := r.records[i].Word.Row(); row != solidRow && !seen[row] {
			seen[row] = true
			r.sprites = append(r.sprites, retainedSprite{handle: b.table.owners[row]})
		}
	}
	r.refresh()
	b.fail(r.err)
	return b.err
}

// refresh follows the sprites through releases and reloads.
func (r *Retained) refresh() {
	table := &r.batch.table
	if r.checked == table.changes && r.groups != nil {
		return
	}
	r.checked, r.err = table.changes, nil
	moved := r.groups == nil
	for i := range r.sprites {
		s := &r.sprites[i]
		if s.handle.texture == nil && r.err == nil {
			r.err = fmt.Errorf("sprite %q: %w", s.handle.name, s.handle.gone)
		}
		moved, s.texture = moved || s.texture != s.handle.texture, s.handle.texture
	}
	if moved {
		r.groups = r.batch.planner.Split(nil, r.records, 0, table.textureOf)
	}
}

// DrawRetained draws a retained layer, in a draw call of its own.
func (b *Batch) DrawRetained(r *Retained) {
	if !b.inLiveFrame("DrawRetained") {
		return
	}
	if r == nil || r.batch != b {
		b.fail(errors.New("a retained layer is nil or belongs to another batch"))
		return
	}
	if err := b.checkRetained(r); err != nil {
		b.fail(fmt.Errorf("retained layer %q: %w", r.name, err))
		return
	}
	if len(r.records) > 0 {
		b.retained = append(b.retained, r)
		b.queue.AddRetained(int32(len(b.retained)), b.camera)
		b.report.current.Sprites += r.count
	}
}

func (b *Batch) checkRetained(r *Retained) error {
	if r.gone {
		return fmt.Errorf("it has been %w", ErrReleased)
	}
	if r.refresh(); b.target == nil || r.err != nil {
		return r.err
	}
	for _, group := range r.groups {
		for _, id := range group.Textures[:group.Count] {
			if b.isTarget(b.resources.textures[id]) {
				return fmt.Errorf("it shows target %q, which is being drawn on", b.target.sprite.name)
			}
		}
	}
	return nil
}

// Release frees the layer. Releasing it again does nothing.
func (r *Retained) Release() {
	if b := r.batch; b.resources.remove(r) {
		r.gone = true
		b.afterFlush(func() {
			b.device.Drop(r.kept)
			r.records, r.sprites, r.groups = nil, nil, nil
		})
	}
}
