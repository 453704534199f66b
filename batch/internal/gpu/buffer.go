package gpu

import (
	"unsafe"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// Records says where some records lie in video memory. There is always room
// after them for those that the vertex shader reads ahead.
type Records struct {
	buffer   uint32
	first    int
	capacity int // of a buffer that is kept
}

const readAhead = 2

// ring streams records through a few buffers in turn. Writing never waits for
// the driver unless it comes round to a buffer that is still being drawn.
type ring struct {
	buffers [3]struct {
		name     uint32
		capacity int
		fence    gl.Fence
	}
	current, used int
}

// MinRingRecords is the least that a streaming buffer holds.
const MinRingRecords = 1 << 16

// Stream sends records that will be drawn once, before the next Stream.
func (d *Device) Stream(records []queue.Record) (Records, error) {
	defer d.Guard().End()
	r := &d.ring
	if r.used+len(records)+readAhead > r.buffers[r.current].capacity {
		if err := d.advanceRing(len(records) + readAhead); err != nil {
			return Records{}, err
		}
	}
	at := Records{buffer: r.buffers[r.current].name, first: r.used}
	r.used += len(records)
	return at, d.write(at, records)
}

func (d *Device) advanceRing(need int) error {
	r := &d.ring
	if r.used > 0 {
		r.buffers[r.current].fence = gl.NewFence()
		r.current, r.used = (r.current+1)%len(r.buffers), 0
	}
	next := &r.buffers[r.current]
	next.fence.Wait()
	next.fence.Delete()
	next.fence = 0
	if next.capacity >= need {
		return nil
	}
	capacity := max(need+need/4, MinRingRecords)
	next.capacity = 0
	if err := d.allocateBuffer(&next.name, capacity, gl.STREAM_DRAW); err != nil {
		return err
	}
	next.capacity = capacity
	return nil
}

func (d *Device) closeRing() {
	for _, buffer := range d.ring.buffers {
		d.delete(gl.DeleteBuffers, buffer.name)
		buffer.fence.Delete()
	}
}

// Keep sends records that stay until the next Keep at the same place, or
// [Device.Drop]. A place starts as the zero value.
func (d *Device) Keep(at *Records, records []queue.Record) error {
	if len(records) == 0 {
		return nil
	}
	defer d.Guard().End()
	defer gl.BindBuffer(gl.ARRAY_BUFFER, 0)
	if need := len(records) + readAhead; need > at.capacity {
		at.capacity = 0
		if err := d.allocateBuffer(&at.buffer, need+need/4, gl.STATIC_DRAW); err != nil {
			return err
		}
		at.capacity = need + need/4
	} else { // fresh storage, since the old may still be being drawn
		gl.BindBuffer(gl.ARRAY_BUFFER, at.buffer)
		gl.AllocateBuffer(at.capacity*queue.RecordSize, gl.STATIC_DRAW)
	}
	return d.write(*at, records)
}

// Drop frees what [Device.Keep] was given.
func (d *Device) Drop(kept Records) { d.delete(gl.DeleteBuffers, kept.buffer) }

func (d *Device) allocateBuffer(name *uint32, records int, usage uint32) error {
	if *name == 0 {
		if *name = d.generate(gl.GenBuffers); *name == 0 {
			return d.noContext()
		}
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, *name)
	bytes := records * queue.RecordSize
	return d.allocate(int64(bytes), func() { gl.AllocateBuffer(bytes, usage) })
}

func (d *Device) write(at Records, records []queue.Record) error {
	data := bytesOf(records)
	d.Bytes += len(data)
	gl.BindBuffer(gl.ARRAY_BUFFER, at.buffer)
	return gl.WriteBuffer(at.first*queue.RecordSize, data)
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&list[0])), len(list)*int(unsafe.Sizeof(list[0])))
}

const attributes = 8

// point aims the vertex attributes at a record; GL 3.3 has no base instance.
func point(at Records, record int32) {
	const stride = queue.RecordSize
	var layout queue.Record
	base := uintptr(at.first+int(record)) * stride
	tint := unsafe.Offsetof(layout.Pose.Finish) + unsafe.Offsetof(layout.Pose.Finish.Tint)
	gl.BindBuffer(gl.ARRAY_BUFFER, at.buffer)
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, stride, base)
	gl.VertexAttribPointerWithOffset(1, 3, gl.FLOAT, false, stride, base+unsafe.Offsetof(layout.Pose.Origin))
	gl.VertexAttribPointerWithOffset(2, 4, gl.UNSIGNED_BYTE, true, stride, base+tint)
	gl.VertexAttribIPointerWithOffset(3, 1, gl.UNSIGNED_INT, stride, base+unsafe.Offsetof(layout.Word))
	for half := range uintptr(2 * readAhead) {
		gl.VertexAttribIPointerWithOffset(uint32(4+half), 4, gl.UNSIGNED_INT, stride, base+(1+half/2)*stride+half%2*unsafe.Offsetof(layout.Pose.Origin))
	}
}
