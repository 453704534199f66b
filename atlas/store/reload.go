package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// An edition is one manifest, and what each hold needs under it.
type edition struct {
	*manifest.Manifest
	data   []byte
	claims map[*Hold]claim
}

func readManifest(fsys fs.FS) ([]byte, error) {
	data, err := limit.ReadFile(fsys, manifest.Name, limit.ManifestBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; give the store the folder that the bundles were built in (fs.Sub finds one inside an embed.FS)", err)
	}
	return data, err
}

func newEdition(data []byte) (*edition, error) {
	m, err := manifest.Parse(manifest.Name, data)
	return &edition{m, data, map[*Hold]claim{}}, err
}

// Reload reads the manifest again. If it has changed, [Store.Update] loads the
// held bundles that differ, and then swaps them all in within one frame.
// Handles keep working, even those of sprites that moved to another bundle.
//
// The store also reloads by itself when it finds that a build or an update has
// removed a file that it needs.
func (st *Store[S]) Reload() error { return st.reload(nil) }

// Watch reloads whenever the manifest changes, looking once per interval until
// the store is closed. [Store.Update] returns what goes wrong, once for each change.
func (st *Store[S]) Watch(interval time.Duration) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.life.Err() != nil {
		return
	}
	seen := st.current.data
	st.background.Go(func() {
		for {
			select {
			case <-st.life.Done():
				return
			case <-time.After(max(interval, time.Millisecond)):
			}
			if err := st.reload(&seen); err != nil {
				st.mu.Lock()
				st.problem = reloadError(err)
				st.mu.Unlock()
			}
		}
	})
}

func reloadError(err error) error {
	return fmt.Errorf("the old art stays, as reloading failed: %w", err)
}

// reload starts on the manifest as it now is. If seen is not nil, it passes
// over a manifest equal to that, and otherwise updates it.
func (l *ledger) reload(seen *[]byte) error {
	l.reading.Lock()
	defer l.reading.Unlock()
	data, err := readManifest(l.fsys)
	if seen != nil {
		if bytes.Equal(data, *seen) {
			return nil
		}
		*seen = data
	}
	if err != nil || l.headsFor(data) {
		return err
	}
	next, err := newEdition(data)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.life.Err() != nil {
		return ErrClosed
	}
	l.abandonReload()
	l.next = next
	for h := range l.holds {
		l.claim(next, h)
	}
	l.signal()
	return nil
}

// headsFor reports whether data is the newest manifest that the store has.
func (l *ledger) headsFor(data []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next != nil {
		return bytes.Equal(data, l.next.data)
	}
	return bytes.Equal(data, l.current.data)
}

func (l *ledger) abandonReload() {
	if l.next != nil {
		l.retire(l.next)
		l.next = nil
	}
}

func (l *ledger) retire(ed *edition) {
	for h := range ed.claims {
		l.unclaim(ed, h)
	}
}

// A move is art that a reload takes from one entry to another.
type move struct{ from, to *entry }

// finishReload swaps in the next edition once all that is held is ready under it.
func (st *Store[S]) finishReload() {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.next == nil {
		return
	}
	allReady := true
	for _, c := range st.next.claims {
		ready, err := c.loaded()
		if err != nil {
			st.problem = reloadError(err)
			st.abandonReload()
			return
		}
		allReady = allReady && ready
	}
	if !allReady {
		return
	}
	adoptions, replacements := st.swapEditions()
	for _, m := range adoptions {
		m.to.sheet.(S).Adopt(m.from.sheet.(S))
	}
	// A bundle keeps its sheet, and with it the handles of sprites that may return.
	for _, m := range replacements {
		if err := m.from.sheet.(S).Replace(m.to.sheet.(S)); err != nil {
			st.problem = fmt.Errorf("reloading bundle %q: %w", m.to.bundle.Name, err)
			continue
		}
		m.to.sheet, m.from.sheet = m.from.sheet, nil
		m.from.ready = false
		delete(st.entries, m.from.bundle.Atlas())
	}
}

// swapEditions makes the next edition current. Of each loaded bundle that has
// changed, it returns the other bundles that its sprites went to, and the new
// bundle of its own name.
func (l *ledger) swapEditions() (adoptions, replacements []move) {
	old := l.current
	l.retire(old)
	l.current, l.next = l.next, nil
	resident := func(b *manifest.Bundle) *entry {
		if b == nil || l.entries[b.Atlas()] == nil || l.entries[b.Atlas()].count == 0 {
			return nil
		}
		return l.entries[b.Atlas()]
	}
	for _, b := range old.Bundles {
		from := l.entries[b.Atlas()]
		if from == nil || !from.ready || from.count > 0 {
			continue
		}
		heir := resident(l.current.Home(manifest.Key{Kind: manifest.ByName, Text: b.Name}))
		if heir != nil {
			replacements = append(replacements, move{from, heir})
		}
		seen := map[*entry]bool{nil: true, heir: true}
		for key := range b.Keys {
			if to := resident(l.current.Home(key)); !seen[to] {
				adoptions, seen[to] = append(adoptions, move{from, to}), true
			}
		}
	}
	for _, b := range l.current.Bundles {
		if e := resident(b); e != nil {
			e.bundle = b // the same art may have a new name
		}
	}
	return adoptions, replacements
}
