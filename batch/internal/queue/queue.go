package queue

// State is what all the records of a draw call have in common.
type State struct {
	Material int32 // the owner's number for a material and its values
	Camera   int32 // the owner's number for the call's first camera
	Clip     Clip
	Blend    uint32
}

// A Clip is the area that may be drawn on, in pixels from the top left.
type Clip struct{ Left, Top, Right, Bottom uint16 }

// NoClip is larger than any surface.
var NoClip = Clip{0, 0, 0xffff, 0xffff}

// A Run is consecutive records that were submitted under the same settings.
type Run struct {
	Start, End int32
	State      State
	Layer      int32
	// Retained is the owner's number, from 1, for a retained layer that this
	// run stands for. Such a run has no records.
	Retained int32
	Scope    int64 // for the profiler; it never parts two draw calls
}

// A Queue collects records. It keeps its memory from one frame to the next.
type Queue struct {
	// Room[:Len] are the records. The owner may add one by raising Len.
	Room []Record
	Len  int
	// Runs covers the records, in order, once [Queue.Sort] has been called.
	Runs []Run

	open Run
	sorter
}

// Records returns the records.
func (q *Queue) Records() []Record { return q.Room[:q.Len] }

// Extend adds n records, and returns them to be filled in.
func (q *Queue) Extend(n int) []Record {
	if q.Len += n; q.Len > len(q.Room) {
		q.Room = append(q.Room, make([]Record, q.Len)...)
	}
	return q.Room[q.Len-n : q.Len]
}

// Settings returns the settings of the next record.
func (q *Queue) Settings() *Run { return &q.open }

// Change is like [Queue.Settings], for a caller that will change them.
func (q *Queue) Change() *Run {
	if end := int32(q.Len); end > q.open.Start {
		// Field by field: copying a struct that was just written to stalls the CPU.
		q.Runs = append(q.Runs, Run{})
		run := &q.Runs[len(q.Runs)-1]
		run.Start, run.End, run.State, run.Layer, run.Scope = q.open.Start, end, q.open.State, q.open.Layer, q.open.Scope
		q.open.Start = end
	}
	return &q.open
}

// AddRetained queues a retained layer, to be seen through the given camera.
func (q *Queue) AddRetained(number, camera int32) {
	run := *q.Change()
	run.End, run.Retained, run.State.Camera = run.Start, number, camera
	q.Runs = append(q.Runs, run)
}

// Empty reports whether there is nothing to draw.
func (q *Queue) Empty() bool { return q.Len == 0 && len(q.Runs) == 0 }

// Reset drops the records and keeps the settings.
func (q *Queue) Reset() {
	q.Len, q.Runs, q.open.Start = 0, q.Runs[:0], 0
}
