package batch

import (
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// pending is what the queue's numbers refer to until it is drawn.
type pending struct {
	used     []int32        // the textures that records may need
	needs    queue.Features // of the records' kinds and cameras
	cameras  []queue.Camera
	camera   int32 // the current one
	looks    looks
	retained []*window
	groups   [][]queue.Group // of retained
	cleanups []func()
}

// use notes that the queue may need t.
func (b *Batch) use(t *texture) {
	if t.usedBy != b {
		t.usedBy = b
		b.used = append(b.used, t.id)
	}
}

// forget undoes all but the first n uses.
func (b *Batch) forget(n int) {
	for _, id := range b.used[n:] {
		b.resources.textures[id].usedBy = nil
	}
	b.used = b.used[:n]
}

// afterFlush runs cleanup once nothing queued can need what it frees.
func (b *Batch) afterFlush(cleanup func()) {
	if b.drawing {
		b.cleanups = append(b.cleanups, cleanup)
	} else {
		cleanup()
	}
}

// flush draws the queue; next is the cause of the draw call after.
func (b *Batch) flush(next Cause) {
	if !b.queue.Empty() {
		b.fail(b.drawQueue())
		b.report.next = next
	} else if next == CauseTarget {
		b.report.next = next
	}
	b.discard()
	b.queueCamera()
	b.queueMaterial()
}

// discard empties the queue.
func (b *Batch) discard() {
	b.report.current.Sprites += b.queuedSprites()
	b.queue.Reset()
	b.queue.Settings().State.Camera, b.extras, b.needs = 0, 0, 0
	b.forget(0)
	for _, cleanup := range b.cleanups {
		cleanup()
	}
	b.table.recycle()
	clear(b.cleanups)
	clear(b.retained)
	b.looks.reset()
	b.cameras, b.cleanups = b.cameras[:0], b.cleanups[:0]
	b.retained, b.groups = b.retained[:0], b.groups[:0]
}

func (b *Batch) queuedSprites() int { return b.queue.Len - b.extras }

func (b *Batch) drawQueue() error {
	if err := b.device.Err(); err != nil {
		return err
	}
	defer b.device.Guard().End()
	calls, records := b.plan()
	streamed, err := b.send(records)
	if err != nil || !b.beginPass() {
		return err
	}
	defer b.sample("batch.draw").end()
	defer b.device.EndPass()
	for i := range calls {
		call, content := &calls[i], &b.contents[i]
		if content.start == content.end {
			continue
		}
		shown, at := records, streamed
		if number := call.Retained(); number != 0 {
			shown, at = b.retained[number-1].sent, b.retained[number-1].kept
		}
		shown = shown[content.start:content.end]
		first, last := b.table.owners[shown[0].Word.Row()], b.table.owners[queue.LastRow(shown)]
		b.describe(call, content, at)
		sample := b.report.add(Cause(call.Cause), first.name, last.name)
		if b.profile != nil {
			b.profile.beginCall(call, sample)
		}
		b.fail(b.device.Draw(&b.call))
		if b.profile != nil {
			b.profile.endCall()
		}
	}
	return nil
}

// send brings video memory up to date, and returns where the records are.
func (b *Batch) send(records []queue.Record) (gpu.Records, error) {
	defer b.sample("batch.send").end()
	if err := b.table.send(b.device); err != nil {
		return gpu.Records{}, err
	}
	for _, d := range b.resources.changed {
		if err := d.send(); err != nil {
			return gpu.Records{}, err
		}
	}
	clear(b.resources.changed)
	b.resources.changed = b.resources.changed[:0]
	for _, w := range b.retained {
		if err := w.send(); err != nil {
			return gpu.Records{}, err
		}
	}
	if len(records) == 0 {
		return gpu.Records{}, nil
	}
	return b.device.Stream(records)
}

// beginPass reports whether there are pixels to draw on; a minimised window has none.
func (b *Batch) beginPass() bool {
	var target *gpu.Texture
	if b.view.size.X < 1 || b.view.size.Y < 1 || b.device.Err() != nil {
		return false
	}
	if b.target != nil {
		target = &b.target.texture.storage
		if !target.IsTarget() {
			b.fail(b.target.check(b))
			return false
		}
	}
	b.device.BeginPass(target, b.view.size)
	return true
}
