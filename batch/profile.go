package batch

import (
	"cmp"
	"time"
)

// ProfileOptions say what a capture holds.
type ProfileOptions struct {
	// Filter, if set, says by name which scopes are recorded. The library's own
	// start with "batch.". What a scope that is left out draws counts for its parent.
	Filter func(name string) bool
	// Limit is how many of the latest scopes are kept, and as many draw calls
	// and frames. Zero means 32,768.
	Limit int
}

// A recorder is a capture under way.
type recorder struct {
	batch  *Batch
	filter func(string) bool
	start  time.Time
	frames ring[FrameSample]
	scopes ring[scopeEntry]
	calls  ring[CallSample]

	open       []openScope
	own        int64 // the innermost open scope of the caller's; 0 for none
	frameStart time.Duration
	timer      timer
}

type scopeEntry struct {
	ScopeSample
	parent   int64 // the caller's scope around it
	lastCall int64 // counted in DrawCalls
}

type openScope struct {
	number, outerOwn int64
	spritesBefore    int
}

// A ring keeps the latest of a series of values, which are numbered from 1.
type ring[T any] struct {
	values []T
	count  int64
}

func (r *ring[T]) add(value T) int64 {
	r.values[r.count%int64(len(r.values))] = value
	r.count++
	return r.count
}

func (r *ring[T]) oldest() int64 { return max(r.count-int64(len(r.values)), 0) + 1 }

// at returns nil for a value that is not kept.
func (r *ring[T]) at(number int64) *T {
	if number < r.oldest() || number > r.count {
		return nil
	}
	return &r.values[(number-1)%int64(len(r.values))]
}

func (r *ring[T]) all() (values []T) {
	for number := r.oldest(); number <= r.count; number++ {
		values = append(values, *r.at(number))
	}
	return values
}

// StartProfile starts a capture, dropping any that is under way. The options
// may be nil.
func (b *Batch) StartProfile(options *ProfileOptions) {
	b.StopProfile()
	if b.device == nil {
		return
	}
	options = cmp.Or(options, &ProfileOptions{})
	limit := cmp.Or(max(options.Limit, 0), 1<<15)
	r := &recorder{batch: b, filter: options.Filter}
	r.frames.values, r.scopes.values, r.calls.values = make([]FrameSample, limit), make([]scopeEntry, limit), make([]CallSample, limit)
	r.start = time.Now()
	b.profile = r
}

// StopProfile ends the capture and returns it; it is empty if none was under
// way. This is the one time that the profiler waits for the GPU.
func (b *Batch) StopProfile() *Capture {
	r := b.profile
	if r == nil {
		return &Capture{}
	}
	for len(r.open) > 0 {
		r.leave()
	}
	r.collect(true)
	b.profile = nil
	for i := range b.queue.Runs {
		b.queue.Runs[i].Scope = 0
	}
	capture := &Capture{Frames: r.frames.all(), Calls: r.calls.all()}
	for _, entry := range r.scopes.all() {
		capture.Scopes = append(capture.Scopes, entry.ScopeSample)
	}
	return capture
}

// Scope calls do. While a capture is under way it also records the time,
// sprites and draw calls of do under a name, even if do panics. Scopes nest,
// work in or out of a frame, and never break a batch.
func (b *Batch) Scope(name string, do func()) {
	if b.profile != nil {
		defer b.profile.enter(name, true).end()
	}
	do()
}

// sample is a scope around the library's own work.
func (b *Batch) sample(name string) span {
	if b.profile == nil {
		return span{}
	}
	return b.profile.enter(name, false)
}

// A span is a scope to be ended.
type span struct{ recorder *recorder }

func (s span) end() {
	if s.recorder != nil && len(s.recorder.open) > 0 {
		s.recorder.leave()
	}
}

func (r *recorder) now() time.Duration { return time.Since(r.start) }

func (r *recorder) enter(name string, own bool) span {
	if r.filter != nil && !r.filter(name) {
		return span{}
	}
	b := r.batch
	b.device.PushGroup(name)
	sample := ScopeSample{Name: name, Frame: int(r.frames.count), Depth: len(r.open), Start: r.now()}
	number := r.scopes.add(scopeEntry{ScopeSample: sample, parent: r.own})
	r.open = append(r.open, openScope{number, r.own, b.submitted()})
	if own {
		r.own, b.queue.Change().Scope = number, number
	}
	return span{r}
}

func (r *recorder) leave() {
	b, scope := r.batch, r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	if entry := r.scopes.at(scope.number); entry != nil {
		entry.CPU, entry.Sprites = r.now()-entry.Start, max(b.submitted()-scope.spritesBefore, 0)
	}
	if r.own != scope.outerOwn {
		r.own, b.queue.Change().Scope = scope.outerOwn, scope.outerOwn
	}
	b.device.PopGroup()
}

// submitted counts the sprites of all frames so far.
func (b *Batch) submitted() int {
	return b.report.earlierSprites + b.report.current.Sprites + b.queuedSprites()
}

func (b *Batch) profileBegin() {
	if r := b.profile; r != nil {
		r.frameStart, b.queue.Settings().Scope = r.now(), r.own
	}
}

func (b *Batch) profileEnd() {
	if r := b.profile; r != nil {
		r.collect(false)
		r.frames.add(FrameSample{Number: int(r.frames.count), Start: r.frameStart, CPU: r.now() - r.frameStart, Stats: b.Stats()})
	}
}
