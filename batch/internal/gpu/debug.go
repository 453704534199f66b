package gpu

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A Timestamp is a request for the time at which the GPU gets to a point.
type Timestamp uint32

// Timestamp marks the point after the commands given so far.
func (d *Device) Timestamp() Timestamp {
	var query Timestamp
	if last := len(d.queries) - 1; last >= 0 {
		query, d.queries = d.queries[last], d.queries[:last]
	} else {
		query = Timestamp(d.generate(gl.GenQueries))
	}
	gl.QueryCounter(uint32(query), gl.TIMESTAMP)
	return query
}

// Now returns the time on the GPU's clock.
func (d *Device) Now() time.Duration {
	var now int64
	gl.GetInteger64v(gl.TIMESTAMP, &now)
	return time.Duration(now)
}

// Reached reports, without waiting, whether t and all before it can be read.
func (d *Device) Reached(t Timestamp) bool {
	d.scratch.name = 0
	gl.GetQueryObjectuiv(uint32(t), gl.QUERY_RESULT_AVAILABLE, &d.scratch.name)
	return d.scratch.name != 0
}

// Read returns the time of t on the GPU's clock, waiting if it is not reached.
func (d *Device) Read(t Timestamp) time.Duration {
	gl.GetQueryObjectui64v(uint32(t), gl.QUERY_RESULT, &d.scratch.timestamp)
	return time.Duration(d.scratch.timestamp)
}

// Recycle ends the use of t.
func (d *Device) Recycle(t Timestamp) { d.queries = append(d.queries, t) }

// MaxLabel is the longest label that every driver takes.
const MaxLabel = 255

// PushGroup opens a debug group, where the driver has them.
func (d *Device) PushGroup(label string) {
	if d.openGroups++; d.groupFits() {
		length := copy(d.scratch.label[:MaxLabel], label)
		d.scratch.label[length] = 0 // Mesa hands the same pointer to debug callbacks
		gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 0, int32(length), &d.scratch.label[0])
	}
}

// PopGroup closes the last group pushed.
func (d *Device) PopGroup() {
	if d.groupFits() {
		gl.PopDebugGroup()
	}
	d.openGroups--
}

// groupFits leaves half of the driver's stack to the caller.
func (d *Device) groupFits() bool { return d.openGroups <= d.debugDepth/2 }
