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
	timed  []timedCall
	shares []share // of the timed calls, in order
	label  []byte
}

type timedCall struct {
	number, frame int64
	timer         gpu.Timer
	records       int32
	shares        int
	disturbed     bool // so its time means nothing
}

// A share is the records that one scope has in a draw call.
type share struct {
	scope   int64
	records int32
}

// beginCall notes a draw call and whose sprites it holds.
func (r *recorder) beginCall(call *queue.Call, sample CallSample) {
	t, device := &r.timer, r.batch.device
	sample.Frame, sample.Start = int(r.frames.count), r.now()
	timed := timedCall{number: r.calls.add(sample), frame: r.frames.count + 1, records: call.End - call.Start}
	before := len(t.shares)
	t.label = append(t.label[:0], "draw:"...)
	for i := range call.Runs {
		run, records := &call.Runs[i], timed.records
		if run.Retained == 0 {
			records = min(run.End, call.End) - max(run.Start, call.Start)
		}
		r.addShare(timed.number, share{run.Scope, records})
	}
	timed.shares = len(t.shares) - before
	device.PushGroup(unsafe.String(&t.label[0], len(t.label)-1)) // which it copies
	timed.timer = device.StartTimer()
	t.timed = append(t.timed, timed)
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
	device.StopTimer(r.timer.timed[len(r.timer.timed)-1].timer)
	device.PopGroup()
}

// collect reads the times of draw calls. Unless it is to wait, it takes only
// those that are ready, and does not even ask about the present frame's.
func (r *recorder) collect(wait bool) {
	t, device := &r.timer, r.batch.device
	if len(t.timed) > 0 && device.TimersDisturbed() {
		for i := range t.timed {
			t.timed[i].disturbed = true
		}
	}
	calls, shares := 0, 0
	for _, call := range t.timed {
		if !wait && (call.frame > r.frames.count || !device.Finished(call.timer)) {
			break
		}
		if took := device.Elapsed(call.timer); !call.disturbed {
			r.book(call, t.shares[shares:][:call.shares], took)
		}
		calls, shares = calls+1, shares+call.shares
	}
	t.timed, t.shares = slices.Delete(t.timed, 0, calls), slices.Delete(t.shares, 0, shares)
}

// book divides a call's time among its scopes by their number of records.
func (r *recorder) book(call timedCall, shares []share, took time.Duration) {
	if sample := r.calls.at(call.number); sample != nil {
		sample.GPU = took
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
