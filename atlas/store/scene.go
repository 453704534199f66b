package store

import (
	"context"
	"errors"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// SwitchOptions change how [Store.Switch] leaves the old scene.
type SwitchOptions struct {
	// FreeFirst unloads the old scene before the new one is read, where memory
	// is short. If the load then fails, there is no scene.
	FreeFirst bool
	// BeforeUnload and AfterUnload are called once each, from [Store.Update],
	// with the bundles that go, which may be none. They can still be drawn in the
	// first, and are freed in the second. Both may use the store.
	BeforeUnload, AfterUnload func(bundles []string)
}

// scenes is the part of the ledger that switches use.
type scenes struct {
	// scene is what the game is in, and entering what it is switching to.
	scene, entering *Hold
	// left says that the switch under way has unloaded the old scene.
	left bool
	// pins are the persistent bundles that the store holds for scenes now left.
	pins map[string]bool
}

var errOvertaken = errors.New("a later switch took its place")

// Switch starts to load the named bundle as the next scene. Once it is loaded,
// the store releases the hold of the scene before it, but keeps that scene's
// persistent bundles. If it fails or is cancelled the old scene stays, and a
// later switch cancels it. Options may be nil.
func (st *Store[S]) Switch(ctx context.Context, scene string, options *SwitchOptions) (*Hold, error) {
	own := new(SwitchOptions)
	if options != nil {
		*own = *options
	}
	return st.acquire(ctx, manifest.Key{Kind: manifest.ByName, Text: scene}, own)
}

func (l *ledger) enter(h *Hold) {
	if l.switching() {
		l.drop(l.entering, errors.Join(errOvertaken, context.Canceled))
	}
	l.entering, l.left = h, false
}

func (l *ledger) switching() bool {
	_, live := l.holds[l.entering]
	return live
}

func (l *ledger) mustFreeFirst() bool { return l.switching() && l.entering.scene.FreeFirst && !l.left }

// changeScene leaves the old scene and enters the new, when their times have come.
func (st *Store[S]) changeScene() {
	st.mu.Lock()
	defer st.mu.Unlock()
	if !st.switching() {
		return
	}
	h := st.entering
	if ready, _ := st.loaded(h); !st.left && (ready || h.scene.FreeFirst) {
		st.leaveScene(h)
	}
	if ready, _ := st.loaded(h); ready && st.entering == h && st.switching() {
		st.scene, st.entering = h, nil
		st.settle(h, nil)
	}
}

// leaveScene is called with the lock, and lets go of it for the callbacks. One
// that calls Finish or Update may have entered another scene when it returns.
func (st *Store[S]) leaveScene(next *Hold) {
	st.left = true
	st.pinPersistent()
	old, going := st.scene, st.heldOnlyBy(st.scene)
	st.scene = nil
	st.unlocked(func() {
		if old != nil {
			defer func() { _ = old.Release() }() // which the game may have done
		}
		st.free() // what was idle already is no part of this switch
		call(next.scene.BeforeUnload, going)
	})
	st.unlocked(func() { call(next.scene.AfterUnload, st.free()) })
}

func (l *ledger) unlocked(do func()) {
	l.mu.Unlock()
	defer l.mu.Lock()
	do()
}

func call(callback func([]string), bundles []string) {
	if callback != nil {
		callback(bundles)
	}
}

func (l *ledger) pinPersistent() {
	for _, b := range l.current.claims[l.scene].bundles {
		if b.Persistent && !l.pins[b.Name] {
			pin := &Hold{key: manifest.Key{Kind: manifest.ByName, Text: b.Name}, pin: true}
			l.pins[b.Name] = true
			l.add(pin)
			l.settle(pin, nil)
		}
	}
}

func (l *ledger) heldOnlyBy(h *Hold) (names []string) {
	own := map[*entry]int{}
	if l.next != nil {
		for _, e := range l.next.claims[h].entries {
			own[e]++
		}
	}
	for _, e := range l.current.claims[h].entries {
		if e.count == own[e]+1 {
			names = append(names, e.bundle.Name)
		}
	}
	return names
}
