package queue

// State is what all the records of a draw call have in common.
type State struct {
	Material int32 // the owner's number for a material and its values
	Camera   int32 // the owner's number for the call's first camera
	Blend    uint32
}

// A Run is consecutive records that were submitted under the same settings.
type Run struct {
	Start, End int32
	State      State
	Layer      int32
	// Key, if Keyed, takes the place of y in a layer that is sorted by y.
	Key   float32
	Keyed bool
	style int32 // in Queue.styles, from 1; 0 is Plain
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

	open   Run
	styles []Style
	sorter
}

// Records returns the records.
func (q *Queue) Records() []Record { return q.Room[:q.Len] }

// Extend adds n records, and returns them to be filled in.
func (q *Queue) Extend(n int) []Record {
	q.Len += n
	if q.Len > len(q.Room) {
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
		run.Key, run.Keyed, run.style = q.open.Key, q.open.Keyed, q.open.style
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
	style := *q.Style()
	q.styles, q.open.style = q.styles[:0], 0
	q.SetStyle(style)
}
