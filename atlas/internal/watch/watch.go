// Package watch repeats a build whenever a file that it read changes.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"syscall"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// A Debounce is the times that a watch allows for a save to finish.
type Debounce struct {
	// Quiet is the pause that ends a burst of changes.
	Quiet time.Duration
	// Doubt is the longer pause after what may be the middle of a save: a
	// file that has vanished, or a build that failed.
	Doubt time.Duration
	// Most is how long unending changes can put off a build.
	Most time.Duration
}

// Usual suits the ways in which editors save.
var Usual = Debounce{Quiet: 5 * time.Millisecond, Doubt: 250 * time.Millisecond, Most: time.Second}

// Loop calls build and then report, at once and again whenever something
// changes that build read through its [Watcher]. A failure is reported like
// any result, unless more changes follow so soon that it was probably caused
// by a half-written file. If the system refused the build a file, it is tried
// again until that passes.
//
// Loop returns nil when ctx is done, or an error if the system cannot watch
// the files.
func Loop[T any](ctx context.Context, p Debounce, build func(*Watcher) (T, error), report func(T, error)) error {
	w, err := newWatcher()
	if err != nil {
		return err
	}
	defer w.close()
	var reported error
	retry := p.Doubt
	for ctx.Err() == nil {
		w.beginRound()
		result, buildErr := build(w)
		if err := w.endRound(buildErr == nil); err != nil {
			return err
		}
		if buildErr != nil && w.await(ctx, p, time.After(p.Doubt)) {
			w.settle(ctx, p)
			continue
		}
		if ctx.Err() != nil {
			break
		}
		if reported == nil || buildErr == nil || buildErr.Error() != reported.Error() {
			report(result, buildErr)
		}
		// No event tells when another program lets go of a file.
		var again <-chan time.Time
		if mayPass(buildErr) {
			again, retry = time.After(retry), min(2*retry, 16*p.Doubt)
		}
		reported = buildErr
		if w.await(ctx, p, again) {
			reported, retry = nil, p.Doubt
			w.settle(ctx, p)
		}
	}
	return nil
}

// mayPass reports whether a build failed because the system refused it
// something, as Windows does a file that an editor holds.
func mayPass(err error) bool {
	return slices.ContainsFunc(diag.List(err), func(d diag.Diagnostic) bool {
		return errors.As(&d, new(syscall.Errno)) && !errors.Is(&d, fs.ErrNotExist)
	})
}

// await reports whether a change that matters came before the timeout.
func (w *Watcher) await(ctx context.Context, p Debounce, timeout <-chan time.Time) bool {
	polls := time.NewTicker(2 * p.Doubt)
	defer polls.Stop()
	for !w.takeChanges() {
		select {
		case <-polls.C:
			w.compareListings()
			if w.poll() {
				return true
			}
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
func (w *Watcher) settle(ctx context.Context, p Debounce) {
	for began := time.Now(); time.Since(began) < p.Most; {
		pause := p.Quiet
		if w.missesFiles() {
			pause = p.Doubt
		}
		if !w.await(ctx, p, time.After(pause)) {
			return
		}
	}
}
