package batch

import (
	"slices"
	"time"
	"unsafe"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A timer follows draw calls until the GPU has said how long they took.
type timer struct {
	start  time.Duration // of the capture, on the GPU's clock
	timed  []timedCall
	shares []share // of the timed calls, in order
	label  []byte
}

type timedCall struct {
	number, frame int64
	begin, end    gpu.Timestamp
	records       int32
	shares        int
}

// A share is the records that one scope has in a draw call.
type share struct {
	scope   int64
	records int32
}

// beginCall notes a draw call and whose sprites it holds. It is given the
// queue's runs from the last call's on, and returns them from this one's.
func (r *recorder) beginCall(call *queue.Call, runs []queue.Run, sample CallSample) []queue.Run {
	t, device := &r.timer, r.batch.device
	sample.Frame = int(r.frames.count)
	timed := timedCall{number: r.calls.add(sample), frame: r.frames.count + 1, records: call.End - call.Start}
	for runs[0].Retained != call.Retained || call.Retained == 0 && runs[0].End <= call.Start {
		runs = runs[1:]
	}
	before := len(t.shares)
	t.label = append(t.label[:0], "draw:"...)
	if call.Retained != 0 {
		r.addShare(timed.number, share{runs[0].Scope, timed.records})
	}
	for i := 0; call.Retained == 0 && i < len(runs) && runs[i].Start < call.End; i++ {
		r.addShare(timed.number, share{runs[i].Scope, min(runs[i].End, call.End) - max(runs[i].Start, call.Start)})
	}
	timed.shares = len(t.shares) - before
	device.PushGroup(unsafe.String(&t.label[0], len(t.label)-1)) // which it copies
	timed.begin = device.Timestamp()
	t.timed = append(t.timed, timed)
	return runs
}

func (r *recorder) addShare(call int64, s share) {
	t := &r.timer
	entry := r.scopes.at(s.scope)
	if entry == nil {
		return
	}
	t.shares = append(t.shares, s)
	if entry.lastCall != call && len(t.label) < gpu.MaxLabel {
		t.label = append(append(append(t.label, ' '), entry.Name...), ',')
	}
	for ; entry != nil && entry.lastCall != call; entry = r.scopes.at(entry.parent) {
		entry.lastCall = call
		entry.DrawCalls++
	}
}

func (r *recorder) endCall() {
	device := r.batch.device
	r.timer.timed[len(r.timer.timed)-1].end = device.Timestamp()
	device.PopGroup()
}

// collect reads the times of draw calls. Unless it is to wait, it takes only
// those that are ready, and does not even ask about the present frame's.
func (r *recorder) collect(wait bool) {
	t, device := &r.timer, r.batch.device
	calls, shares := 0, 0
	for _, call := range t.timed {
		if !wait && (call.frame > r.frames.count || !device.Reached(call.end)) {
			break
		}
		begin := device.Read(call.begin)
		r.book(call, t.shares[shares:][:call.shares], begin-t.start, max(device.Read(call.end)-begin, 0))
		device.Recycle(call.begin)
		device.Recycle(call.end)
		calls, shares = calls+1, shares+call.shares
	}
	t.timed, t.shares = slices.Delete(t.timed, 0, calls), slices.Delete(t.shares, 0, shares)
}

// book divides a call's time among its scopes by their number of records.
func (r *recorder) book(call timedCall, shares []share, start, took time.Duration) {
	if sample := r.calls.at(call.number); sample != nil {
		sample.Start, sample.GPU = start, took
	}
	if frame := r.frames.at(call.frame); frame != nil {
		frame.GPU += took
	}
	for _, s := range shares {
		part := took * time.Duration(s.records) / time.Duration(call.records)
		for entry := r.scopes.at(s.scope); entry != nil; entry = r.scopes.at(entry.parent) {
			entry.GPU += part
		}
	}
}
