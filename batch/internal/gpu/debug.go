package gpu

import (
	"time"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A Timer measures how long the GPU takes over some commands. It counts elapsed
// time, since macOS has no timestamps. The zero Timer has measured nothing.
type Timer uint32

// timerExtensions bring timers to ES and to WebGL.
var timerExtensions = []string{"GL_EXT_disjoint_timer_query", "EXT_disjoint_timer_query_webgl2"}

// StartTimer starts a timer, unless the driver has none or one of the caller's
// runs: they cannot nest.
func (d *Device) StartTimer() Timer {
	if !d.hasTimers || d.Err() != nil {
		return 0
	}
	d.scratch.integers[0] = 0
	gl.GetQueryiv(gl.TIME_ELAPSED, gl.CURRENT_QUERY, &d.scratch.integers[0])
	if d.scratch.integers[0] != 0 {
		return 0
	}
	var t Timer
	if last := len(d.queries) - 1; last >= 0 {
		t, d.queries = d.queries[last], d.queries[:last]
	} else {
		t = Timer(d.generate(gl.GenQueries))
	}
	gl.BeginQuery(gl.TIME_ELAPSED, uint32(t))
	return t
}

// StopTimer stops t after the commands given so far.
func (d *Device) StopTimer(t Timer) {
	if t != 0 {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
}

// Finished reports, without waiting, whether t can be read.
func (d *Device) Finished(t Timer) bool {
	d.scratch.name = 1
	if t != 0 && d.Err() == nil {
		gl.GetQueryObjectuiv(uint32(t), gl.QUERY_RESULT_AVAILABLE, &d.scratch.name)
	}
	return d.scratch.name != 0
}

// Elapsed returns what t measured, and ends its use. If t is not finished it
// waits, except on WebGL, which cannot and gives 0.
func (d *Device) Elapsed(t Timer) time.Duration {
	if t == 0 {
		return 0
	}
	d.scratch.elapsed = 0
	if d.Err() == nil {
		gl.GetQueryObjectui64v(uint32(t), gl.QUERY_RESULT, &d.scratch.elapsed)
	}
	d.queries = append(d.queries, t)
	return time.Duration(d.scratch.elapsed)
}

// TimersDisturbed reports whether something since the last call, such as a
// change of the GPU's clock speed, has made all timers that ran meaningless.
// Only ES and WebGL have such a thing.
func (d *Device) TimersDisturbed() bool {
	return gl.Built != gl.Desktop && d.hasTimers && d.Err() == nil && d.integer(gl.GPU_DISJOINT) != 0
}

// MaxLabel is the longest label that every driver takes.
const MaxLabel = 255

// PushGroup opens a debug group, where the driver has them.
func (d *Device) PushGroup(label string) {
	d.openGroups++
	if d.groupFits() {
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
