package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// Decoding runs ahead of uploading by at most so much, or else by one bundle.
const (
	aheadBytes   = 128 << 20
	aheadBundles = 64
)

// An entry is one atlas on its way from files, through decoded and sheet, to ready.
type entry struct {
	bundle *manifest.Bundle
	// count is how many claims have it.
	count      int
	listedIdle bool

	// cancel is set once decoding has started.
	cancel        context.CancelFunc
	decodedPixels atomic.Int64
	decoded       *atlas.Atlas
	// sheet is the store's S, once staged. Only the GL thread sets it.
	sheet    any
	uploaded float64
	ready    bool
	err      error
}

func (e *entry) size() float64 { return float64(max(e.bundle.VideoMemory, 1)) }

// progress weighs decoding and uploading alike.
func (e *entry) progress() float64 {
	if e.sheet != nil {
		return (1 + e.uploaded) / 2
	}
	return min(4*float64(e.decodedPixels.Load())/e.size(), 1) / 2
}

// Update frees what nobody holds, uploads for about as long as budget, and ends
// the loads that are complete. It never waits for a file, and makes some
// progress on any budget. Its error is that of a failed reload, after which the
// old art stays; a failed load is its hold's to report.
//
// With only one thread, what is left of the budget goes to decoding.
func (st *Store[S]) Update(budget time.Duration) error {
	st.advance(budget)
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.life.Err() != nil {
		return ErrClosed
	}
	problem := st.problem
	st.problem = nil
	return problem
}

// Finish blocks until the load of h has ended, for when there is nothing to draw
// meanwhile. Decoding then has the game's core too.
func (st *Store[S]) Finish(h *Hold) error {
	if h.ledger != &st.ledger {
		return fmt.Errorf("the hold on %v is another store's", h)
	}
	defer st.lend(time.Time{})
	offer, back := st.cores.offered, make(chan struct{}, 1)
	if st.turns != nil {
		offer = nil // the one thread is already lent
	}
	for {
		st.advance(math.MaxInt64)
		if done, err := h.Done(); done {
			return err
		}
		select {
		case offer <- back:
			offer = nil
		case <-back:
			offer = st.cores.offered
		case <-st.wake:
		case <-h.ctx.Done():
		}
	}
}

func (st *Store[S]) advance(budget time.Duration) {
	start := time.Now()
	st.tidy()
	for more := true; more; {
		more = st.upload() && time.Since(start) < budget
	}
	st.finishReload()
	st.tidy()
	st.lend(start.Add(budget))
}

// lend gives decoding the thread until the deadline, if it has none of its own.
func (l *ledger) lend(deadline time.Time) {
	if l.turns != nil {
		l.turns.lend(deadline)
	}
}

// tidy frees before it starts anything, which a switch that frees first relies on.
func (st *Store[S]) tidy() {
	st.mu.Lock()
	st.review()
	st.mu.Unlock()
	st.changeScene()
	st.free()
	st.mu.Lock()
	st.startDecoding()
	st.mu.Unlock()
}

// free releases the sheets that nobody holds, and returns their bundles' names.
func (st *Store[S]) free() (names []string) {
	st.mu.Lock()
	gone := st.takeIdle()
	st.mu.Unlock()
	for _, e := range gone {
		if e.sheet != nil {
			e.sheet.(S).Release()
		}
		if e.ready {
			names = append(names, e.bundle.Name)
		}
	}
	return names
}

func (l *ledger) takeIdle() (gone []*entry) {
	for _, e := range l.idle {
		if e.listedIdle = false; e.count > 0 {
			continue
		}
		if l.entries[e.bundle.Atlas()] == e {
			delete(l.entries, e.bundle.Atlas())
		}
		if e.cancel != nil {
			e.cancel()
		}
		e.decoded, gone = nil, append(gone, e)
	}
	l.idle = nil
	l.queue = slices.DeleteFunc(l.queue, func(e *entry) bool { return e.count == 0 || e.err != nil })
	return gone
}

func (l *ledger) startDecoding() {
	if l.mustFreeFirst() {
		return
	}
	ahead := 0.0
	for i, e := range l.queue {
		if ahead += e.size(); i > 0 && ahead > aheadBytes || i == aheadBundles {
			return
		}
		if e.cancel == nil && l.life.Err() == nil {
			var ctx context.Context
			ctx, e.cancel = context.WithCancel(l.life)
			b := e.bundle
			l.background.Go(func() { l.decode(ctx, e, b) })
		}
	}
}

func (l *ledger) decode(ctx context.Context, e *entry, b *manifest.Bundle) {
	loader := atlas.Loader{GPU: l.gpu, Pace: func(pixels int, work func() error) error {
		return l.cores.run(ctx, func() error {
			defer e.decodedPixels.Add(int64(pixels))
			return work()
		})
	}}
	if l.turns != nil {
		loader.Pause = func() error { return l.turns.pause(ctx) }
	}
	a, err := loader.Load(l.fsys, b.Atlas())
	if errors.Is(err, fs.ErrNotExist) && ctx.Err() == nil {
		// A build or an update may have replaced the file; if not, err stands.
		_ = l.reload(nil)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case ctx.Err() != nil:
	case err != nil:
		e.fail(err)
	default:
		e.decoded = a
	}
	l.signal()
}

func (e *entry) fail(err error) { e.err = fmt.Errorf("bundle %q: %w", e.bundle.Name, err) }

// upload takes one step with the first entry in the queue, if it is decoded.
func (st *Store[S]) upload() bool {
	e, a := st.nextUpload()
	if e == nil {
		return false
	}
	var (
		sheet, progress = e.sheet, 0.0
		err             error
	)
	if sheet != nil {
		progress, err = sheet.(S).Step()
	} else if sheet, err = st.stage(e.bundle.Name, a); err != nil {
		sheet = nil
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	e.sheet, e.uploaded, e.decoded = sheet, progress, nil
	if err != nil {
		e.fail(err)
		st.signal()
	} else if e.ready = progress >= 1; e.ready {
		st.queue[0], st.queue = nil, st.queue[1:]
		st.startDecoding()
	}
	return true
}

func (l *ledger) nextUpload() (*entry, *atlas.Atlas) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 {
		return nil, nil
	}
	e := l.queue[0]
	if e.err != nil || e.decoded == nil && e.sheet == nil {
		return nil, nil
	}
	return e, e.decoded
}
