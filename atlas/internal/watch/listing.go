package watch

import (
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
)

// This file follows the folders that the system cannot, or not wholly: it does
// not hear of what another machine, or a container's host, writes to a shared one.

// restPerLook is how many times as long as a look at those folders took the next one waits.
const restPerLook = 5

// A listing has the state of each thing in a folder, by its name.
type listing map[string]disk.State

func list(dir string) listing {
	entries, _ := os.ReadDir(dir) // one that has gone is empty
	found := make(listing, len(entries))
	for _, entry := range entries {
		found[entry.Name()], _ = disk.StateOf(filepath.Join(dir, entry.Name()))
	}
	return found
}

// update takes in a change that has been told, so that no look finds it again.
func (l listing) update(path string) {
	if state, err := disk.StateOf(path); err == nil {
		l[filepath.Base(path)] = state
	} else {
		delete(l, filepath.Base(path))
	}
}

// compareListings makes the events that the system would have for each folder that has a listing.
func (w *Watcher) compareListings() {
	began := time.Now()
	if began.Before(w.nextLook) {
		return
	}
	for dir, folder := range w.folders {
		if folder.listing == nil {
			continue
		}
		now := list(dir)
		for name, state := range now {
			if was, known := folder.listing[name]; !known {
				w.collect(filepath.Join(dir, name), fsnotify.Create)
			} else if state != was {
				w.collect(filepath.Join(dir, name), fsnotify.Write)
			}
		}
		for name := range folder.listing {
			if _, present := now[name]; !present {
				w.collect(filepath.Join(dir, name), fsnotify.Remove)
			}
		}
		folder.listing = now
	}
	w.nextLook = time.Now().Add(restPerLook * time.Since(began))
}
