package build

import (
	"context"
	"time"
)

// The times that a watch allows for a save to finish. Tests lengthen them.
type patience struct {
	// quiet is the pause that ends a burst of changes.
	quiet time.Duration
	// doubt is the longer pause after what may be the middle of a save: a
	// file that has vanished, or a build that failed.
	doubt time.Duration
	// most is how long unending changes can put off a build.
	most time.Duration
}

var defaultPatience = patience{quiet: 5 * time.Millisecond, doubt: 250 * time.Millisecond, most: time.Second}

// Watch calls build and then report, at once and again whenever something
// changes that build read through its [Watcher]. A failure is reported like
// any result, unless more changes follow so soon that it was probably caused
// by a half-written file.
//
// Watch returns nil when ctx is done, or an error if the system cannot watch
// the files.
func Watch[T any](ctx context.Context, build func(*Watcher) (T, error), report func(T, error)) error {
	return watch(ctx, defaultPatience, build, report)
}

func watch[T any](ctx context.Context, p patience, build func(*Watcher) (T, error), report func(T, error)) error {
	w, err := newWatcher()
	if err != nil {
		return err
	}
	defer w.close()
	for ctx.Err() == nil {
		w.beginRound()
		result, buildErr := build(w)
		if err := w.endRound(buildErr == nil); err != nil {
			return err
		}
		if buildErr == nil || !w.await(ctx, time.After(p.doubt)) {
			if ctx.Err() != nil {
				break
			}
			report(result, buildErr)
			w.await(ctx, nil)
		}
		w.settle(ctx, p)
	}
	return nil
}

// await reports whether a change that matters came before the timeout.
func (w *Watcher) await(ctx context.Context, timeout <-chan time.Time) bool {
	for !w.takeChanges() {
		select {
		case <-w.woken:
		case <-timeout:
			return false
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// settle waits for a burst of changes to end.
func (w *Watcher) settle(ctx context.Context, p patience) {
	for began := time.Now(); time.Since(began) < p.most; {
		pause := p.quiet
		if w.missesFiles() {
			pause = p.doubt
		}
		if !w.await(ctx, time.After(pause)) {
			return
		}
	}
}
