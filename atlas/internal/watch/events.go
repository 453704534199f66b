package watch

import (
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// vanished marks a path whose first event was its leaving, as when an editor
// moves the old file aside before it writes the new one.
const vanished fsnotify.Op = 1 << 31

// collect takes one of the system's events.
func (w *Watcher) collect(path string, op fsnotify.Op) {
	if op.Has(fsnotify.Remove | fsnotify.Rename) {
		op |= vanished
	}
	w.eventsMu.Lock()
	merge(w.events, path, op)
	w.eventsMu.Unlock()
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

func merge(into map[string]fsnotify.Op, path string, op fsnotify.Op) {
	if earlier, seen := into[path]; seen {
		op = earlier | op&^vanished
	}
	into[path] = op
}

// takeChanges reports whether any of the events gathered so far matters.
func (w *Watcher) takeChanges() (changed bool) {
	w.eventsMu.Lock()
	events := w.events
	w.events = map[string]fsnotify.Op{}
	w.eventsMu.Unlock()
	for path, op := range events {
		if parent := w.folders[filepath.Dir(path)]; parent != nil && parent.listing != nil {
			parent.listing.update(path)
		}
		if w.matters(path, op) {
			merge(w.burst, path, op)
			changed = true
		}
	}
	return changed
}

func (w *Watcher) matters(path string, op fsnotify.Op) bool {
	name, parent := filepath.Base(path), w.folders[filepath.Dir(path)]
	switch {
	case path == "":
		return true
	case op == fsnotify.Chmod && !w.failed, w.outputs[path]:
		return false
	case w.folders[path] != nil:
		return op != fsnotify.Write // which only echoes a change inside it
	case parent == nil:
		return false
	case parent.wants(name):
		return true
	}
	if op == fsnotify.Write && isFolder(path) { // an echo of a change inside one that is not followed
		return false
	}
	return parent.wants(anyFile) && parent.matters(path, op.Has(vanished))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// missesFiles reports whether something that was there before this burst of
// changes is not there now.
func (w *Watcher) missesFiles() bool {
	for path, op := range w.burst {
		if op.Has(vanished) {
			if _, err := os.Lstat(path); err != nil {
				return true
			}
			w.burst[path] = op &^ vanished
		}
	}
	return false
}
