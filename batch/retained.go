package batch

import (
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/spatial"
)

// A Retained layer is drawing that is submitted once, such as a tile map. What
// lies around the view stays in video memory, so the cost of drawing it follows
// the view and not its size.
type Retained struct {
	batch *Batch
	name  string
	gone  bool

	// records are in drawing order, with their styles. In place of a row of the
	// table, each names one of sprites.
	records []queue.Record
	starts  []int32 // of each item in records
	draws   []int32 // the item of each call of Draw
	needs   queue.Features
	index   *spatial.Index // of the items
	// nearest and farthest bound the depths that were set within the layer, if any were.
	nearest, farthest float32

	retainedSprites
	version int // counts the changes to what it shows
	windows []*window
	found   []int32
}

// Retain keeps what draw draws, in or out of a frame, without showing it.
// Layers, sorting, data, flashes and depths apply within it. The camera,
// material, clip and target are those of [Batch.DrawRetained], so draw may not set them.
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
	if err == nil && r.isSmall() {
		err = r.newWindow().preload()
	}
	if err != nil {
		r.free()
		return nil, fmt.Errorf("retained layer %q: %w", name, err)
	}
	b.resources.add(r, "retained layer", name)
	return r, nil
}

// record runs draw on a queue of its own, and leaves the frame as it was.
func (b *Batch) record(r *Retained, draw func()) error {
	drawing, err, extras, needs, used := b.drawing, b.err, b.extras, b.needs, len(b.used)
	b.queue, b.idleQueue = queue.Queue{}, b.queue
	b.drawing, b.retaining, b.err, b.word, b.extras, b.needs = true, true, nil, 0, 0, 0
	defer func() {
		b.queue, b.idleQueue = b.idleQueue, queue.Queue{}
		b.drawing, b.retaining, b.err, b.extras, b.needs = drawing && b.device != nil, false, err, extras, needs
		b.updateWord()
		b.forget(min(used, len(b.used))) // fewer if draw closed the batch
		if !drawing {
			b.discard()
		}
	}()
	draw()
	if b.device == nil {
		return errClosed
	}
	r.needs = b.needs
	r.take(&b.queue)
	b.fail(r.refresh())
	return b.err
}

// take fills the layer from a queue.
func (r *Retained) take(q *queue.Queue) {
	table := &r.batch.table
	drawAt := make([]int32, q.Len) // which call of Draw each record is, from 1
	for i := range drawAt {
		if word := q.Room[i].Word; word.Kind() == queue.Sprite && word.Row() != solidRow {
			r.draws = append(r.draws, 0)
			drawAt[i] = int32(len(r.draws))
		}
	}
	submittedAt := q.SortAndTrace(r.batch.byY)

	boxes := make([]spatial.Box, 0, q.Len)
	r.records, r.starts = make([]queue.Record, 0, q.Len), make([]int32, 0, q.Len)
	r.nearest, r.farthest = spatial.Nothing.Left, spatial.Nothing.Right
	r.holdSolid(table)
	for i := range q.Runs {
		run := &q.Runs[i]
		style := q.StyleOf(run)
		for at := run.Start; at < run.End; {
			it := queue.First(q.Room[at:run.End])
			if draw := drawAt[submittedAt[at]]; draw > 0 {
				r.draws[draw-1] = int32(len(r.starts))
			}
			at += int32(len(it))
			row := it[0].Word.Row()
			boxes, r.starts = append(boxes, it.Bounds(table.pictures[row].Canvas)), append(r.starts, int32(len(r.records)))
			it[0].Word = it[0].Word.WithRow(r.hold(table.owners[row]))
			if *style == queue.Plain {
				r.records = append(r.records, it...)
				continue
			}
			r.records, r.needs = queue.AppendStyled(r.records, it, style), r.needs|queue.Effects
			r.nearest, r.farthest = min(r.nearest, style.Depth), max(r.farthest, style.Depth)
		}
	}
	r.index = spatial.NewIndex(boxes)
}

func (r *Retained) item(number int32) queue.Item { return queue.First(r.records[r.starts[number]:]) }

// DrawRetained draws a retained layer, in a draw call of its own. A sprite
// that has lost its picture is an error, and the rest are drawn.
func (b *Batch) DrawRetained(r *Retained) {
	if !b.inLiveFrame("DrawRetained") {
		return
	}
	if r == nil || r.batch != b {
		b.fail(errors.New("a retained layer is nil or belongs to another batch"))
		return
	}
	if err := r.checkDrawable(); err != nil {
		b.fail(r.wrap(err))
		return
	}
	if err := r.refresh(); err != nil && b.err == nil {
		b.fail(r.wrap(err))
	}
	if w := r.windowInView(); w != nil && w.count > 0 {
		b.retained = append(b.retained, w)
		b.queue.AddRetained(int32(len(b.retained)), b.camera)
		b.report.current.Sprites += w.count
	}
}

var errLayerReleased = fmt.Errorf("it has been %w", ErrReleased)

func (r *Retained) wrap(err error) error { return fmt.Errorf("retained layer %q: %w", r.name, err) }

func (r *Retained) checkDrawable() error {
	b := r.batch
	if r.gone {
		return errLayerReleased
	}
	for i := 0; b.target != nil && i < len(r.sprites); i++ {
		if handle := r.sprites[i].handle; handle != nil && b.isTarget(handle.texture) {
			return fmt.Errorf("it shows target %q, which is being drawn on", b.target.sprite.name)
		}
	}
	return nil
}

// Set changes what one call of [Batch.Draw] put in the layer, counting those
// calls from 0. The new sprite keeps the old one's place in the drawing order,
// and its data, flash and depth. A scale of zero hides it.
func (r *Retained) Set(draw int, sprite *Sprite, op Op) error {
	if err := r.checkChange(sprite); err != nil {
		return r.wrap(err)
	}
	if draw < 0 || draw >= len(r.draws) {
		return r.wrap(fmt.Errorf("it has %s of Draw, so there is none numbered %d", counted(len(r.draws), "call"), draw))
	}
	number := r.draws[draw]
	it := r.item(number)
	old, held := it[0].Word.Row(), r.hold(sprite)
	r.letGo(old)
	if held == old && it[0].Pose == op.pose {
		return nil
	}
	before := r.boundsOf(it, old)
	it[0] = queue.Record{Pose: op.pose, Word: it[0].Word.WithRow(held)}
	after := r.boundsOf(it, held)
	r.index.Include(number, after)
	for _, w := range r.windows {
		w.stale = w.stale || w.area.Meets(before) || w.area.Meets(after) || r.isSmall()
	}
	return nil
}

// Substitute shows another sprite wherever the layer was drawn with one. Given
// the frame of an animation each time, it animates all such tiles. Its cost does
// not depend on how many there are, except when a size or pivot is new to them.
func (r *Retained) Substitute(drawn, shown *Sprite) error {
	if err := r.checkChange(shown); err != nil {
		return r.wrap(err)
	}
	if i, held := r.numbers[drawn]; held && r.sprites[i].handle != shown {
		r.sprites[i].handle, r.sprites[i].version, r.checked = shown, -1, -1
	}
	return nil
}

func (r *Retained) checkChange(sprite *Sprite) error {
	if r.gone {
		return errLayerReleased
	}
	return r.batch.checkPicture(sprite)
}

// Release frees the layer. Releasing it again does nothing.
func (r *Retained) Release() {
	if b := r.batch; b.resources.remove(r) {
		r.gone = true
		b.afterFlush(r.free)
	}
}

func (r *Retained) free() {
	for _, w := range r.windows {
		r.batch.device.Drop(w.kept)
	}
	*r = Retained{batch: r.batch, name: r.name, gone: true}
}
