package batch

import (
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A content is what a planned call draws, once its records are assembled.
type content struct {
	start, end int32
	needs      queue.Features
	style      queue.Style // for the whole call

	styled, parted bool // why its records need assembling
}

// plan cuts the queue into draw calls, and fills in b.contents for each. It
// returns the calls, and the records to send for those that are not retained.
func (b *Batch) plan() ([]queue.Call, []queue.Record) {
	defer b.sample("batch.sort").end()
	b.queue.Sort(b.byY)
	b.dropFaultyLooks()
	for _, w := range b.retained {
		w.assemble()
		b.groups = append(b.groups, w.groups)
	}
	calls := b.planner.Plan(&b.queue, queue.Cause(b.report.next), b.used, b.table.textureOf, b.groups)

	asSubmitted := true
	b.contents = b.contents[:0]
	for i := range calls {
		c := b.contentOf(&calls[i])
		asSubmitted = asSubmitted && !c.styled && !c.parted
		b.contents = append(b.contents, c)
	}
	if asSubmitted {
		return calls, b.queue.Records()
	}
	return calls, b.assemble(calls)
}

func (b *Batch) contentOf(call *queue.Call) content {
	c := content{start: call.Start, end: call.End, needs: b.needs}
	if number := call.Retained(); number != 0 {
		c.style = *b.queue.StyleOf(&call.Runs[0])
		w := b.retained[number-1]
		c.needs |= w.needs
		if w.split && b.camerasOf(call)[0].Axis.Y != 0 {
			c.needs |= queue.Parts
		}
		return c
	}
	c.style.Clip, c.styled = b.queue.Scissor(call.Runs)
	for _, id := range call.Textures[:call.Count] {
		c.parted = c.parted || b.resources.textures[id].parted
	}
	return c
}

// assemble points b.contents at the records that it returns.
func (b *Batch) assemble(calls []queue.Call) []queue.Record {
	a := &b.assembler
	a.Pictures, a.Out = b.table.pictures, a.Out[:0]
	for i := range calls {
		call, c := &calls[i], &b.contents[i]
		if call.Retained() != 0 {
			continue
		}
		start, cameras := len(a.Out), b.camerasOf(call)
		c.needs |= a.AddCall(&b.queue, call, c.style.Clip, cameras)
		if c.parted {
			needs, _ := a.SplitParts(start, cameras, b.looks.isCustom(call.State.Material))
			c.needs |= needs
		}
		c.start, c.end = int32(start), int32(len(a.Out))
	}
	return a.Out
}

func (b *Batch) camerasOf(call *queue.Call) []queue.Camera {
	cameras := b.cameras[call.State.Camera:]
	return cameras[:min(len(cameras), queue.Cameras)]
}

// describe fills in b.call.
func (b *Batch) describe(call *queue.Call, content *content, at gpu.Records) {
	c := &b.call
	c.Records, c.Start, c.End, c.Needs, c.Style = at, content.start, content.end, content.needs, content.style
	c.Blend, c.Cameras = call.State.Blend, b.camerasOf(call)
	c.ShadesAll = call.Retained() != 0 && call.State.Material != 0
	c.Slots = c.Slots[:0]
	for _, id := range call.Textures[:call.Count] {
		t := b.resources.textures[id]
		if t.fades {
			c.Needs |= queue.Fade
		}
		if t.scattered && c.Needs&queue.Lookup != 0 {
			c.Needs |= queue.Effects
		}
		for i := range t.arrays() {
			c.Slots = append(c.Slots, gpu.Slot{Image: t.image(i), ID: t.arrayID(i)})
		}
	}
	b.describeMaterial(call.State.Material)
}
