package store

import (
	"context"
	"fmt"
	"path"
	"runtime"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// A Hold keeps a bundle and its dependencies loaded until it is released. One
// that fails or is cancelled holds nothing.
type Hold struct {
	ledger *ledger
	ctx    context.Context
	key    manifest.Key
	// scene is set for a hold from Switch, and pin for one on a persistent bundle.
	scene *SwitchOptions
	pin   bool
	site  string

	// done is closed once err is final.
	done     chan struct{}
	err      error
	progress float64
	released bool
}

// Done reports whether the load has ended, and how. It ends only in [Store.Update].
func (h *Hold) Done() (bool, error) {
	select {
	case <-h.done:
		return true, h.err
	default:
		return false, nil
	}
}

// Wait blocks until the load has ended. On the GL thread use [Store.Finish].
func (h *Hold) Wait() error {
	<-h.done
	return h.err
}

// Progress returns the share that is loaded. It never falls, and is 1 only
// once the load has succeeded.
func (h *Hold) Progress() float64 {
	l := h.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if done, _ := h.Done(); !done {
		var loaded, total float64
		for _, e := range l.current.claims[h].entries {
			loaded, total = loaded+e.size()*e.progress(), total+e.size()
		}
		h.progress = max(h.progress, min(loaded/max(total, 1), 0.99))
	}
	return h.progress
}

// Release gives up the hold, loaded or not. The next [Store.Update] frees what
// nobody else holds. A second release is an error, and changes nothing.
func (h *Hold) Release() error {
	l := h.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if h.released {
		return fmt.Errorf("the hold on %v was already %w", h, ErrReleased)
	}
	h.released = true
	l.drop(h, ErrReleased)
	return nil
}

// String says what is held and where it was asked for: `scene "cave" (game.go:42)`.
func (h *Hold) String() string {
	switch {
	case h.pin:
		return fmt.Sprintf("persistent %v", h.key)
	case h.scene != nil:
		return fmt.Sprintf("scene %q (%s)", h.key.Text, h.site)
	}
	return fmt.Sprintf("%v (%s)", h.key, h.site)
}

// acquire must be called by the exported method that the game called.
func (l *ledger) acquire(ctx context.Context, key manifest.Key, scene *SwitchOptions) (*Hold, error) {
	_, file, line, _ := runtime.Caller(2)
	h := &Hold{ctx: ctx, key: key, scene: scene, site: fmt.Sprintf("%s:%d", path.Base(file), line)}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.life.Err() != nil {
		return nil, ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if _, err := l.current.Find(key); err != nil && (l.next == nil || l.next.Home(key) == nil) {
		return nil, err
	}
	l.add(h)
	l.loading = append(l.loading, h)
	if scene != nil {
		l.enter(h)
	}
	l.signal()
	return h, nil
}

func (l *ledger) add(h *Hold) {
	h.ledger, h.done = l, make(chan struct{})
	l.holds[h] = struct{}{}
	l.claim(l.current, h)
	if l.next != nil {
		l.claim(l.next, h)
	}
}

// drop takes away all that h holds, and if it is still loading fails it.
func (l *ledger) drop(h *Hold, why error) {
	delete(l.holds, h)
	l.unclaim(l.current, h)
	if l.next != nil {
		l.unclaim(l.next, h)
	}
	l.settle(h, fmt.Errorf("loading %v: %w", h.key, why))
}

// settle ends the load of h, unless it has ended.
func (l *ledger) settle(h *Hold, err error) {
	if done, _ := h.Done(); done {
		return
	}
	if h.err = err; err == nil {
		h.progress = 1
	}
	close(h.done)
}

// review ends each load that has succeeded, failed or been cancelled. A switch
// that has loaded is left for changeScene to end.
func (l *ledger) review() {
	l.loading = slices.DeleteFunc(l.loading, func(h *Hold) bool {
		if done, _ := h.Done(); done {
			return true
		}
		ready, err := l.loaded(h)
		switch {
		case h.ctx.Err() != nil:
			l.drop(h, context.Cause(h.ctx))
		case err != nil && l.next == nil: // otherwise the reload may bring what is missing
			l.drop(h, err)
		case ready && h.scene == nil:
			l.settle(h, nil)
		default:
			return false
		}
		return true
	})
}

func (l *ledger) loaded(h *Hold) (bool, error) {
	c := l.current.claims[h]
	if c.bundles == nil {
		_, err := l.current.Find(h.key)
		return false, err
	}
	return c.loaded()
}

// A claim is what a hold needs under one manifest: nothing, if that lacks its key.
type claim struct {
	bundles []*manifest.Bundle
	entries []*entry
}

func (c claim) loaded() (ready bool, err error) {
	ready = true
	for _, e := range c.entries {
		if e.err != nil {
			return false, e.err
		}
		ready = ready && e.ready
	}
	return ready, nil
}

func (l *ledger) claim(ed *edition, h *Hold) {
	home := ed.Home(h.key)
	if home == nil || h.pin && !home.Persistent {
		return
	}
	c := claim{bundles: ed.Needs(home)}
	for _, b := range c.bundles {
		if b.Atlas() == "" {
			continue
		}
		e := l.entries[b.Atlas()]
		if e == nil || e.err != nil {
			e = &entry{bundle: b}
			l.entries[b.Atlas()], l.queue = e, append(l.queue, e)
		}
		e.count++
		c.entries = append(c.entries, e)
	}
	ed.claims[h] = c
}

func (l *ledger) unclaim(ed *edition, h *Hold) {
	for _, e := range ed.claims[h].entries {
		if e.count--; e.count == 0 && !e.listedIdle {
			l.idle, e.listedIdle = append(l.idle, e), true
		}
	}
	delete(ed.claims, h)
	l.signal()
}

func (l *ledger) signal() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}
