package watch

import (
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// vanished marks a path whose first event was its leaving, as when an editor
// moves the old file aside before it writes the new one.
const vanished fsnotify.Op = 1 << 31

// collect gathers the system's events until it is closed.
func (w *Watcher) collect() {
	for {
		var event fsnotify.Event
		var open bool
		select {
		case event, open = <-w.system.Events:
		case _, open = <-w.system.Errors:
		}
		if !open {
			return
		}
		if event.Has(fsnotify.Remove | fsnotify.Rename) {
			event.Op |= vanished
		}
		w.eventsMu.Lock()
		merge(w.events, event.Name, event.Op)
		w.eventsMu.Unlock()
		select {
		case w.woken <- struct{}{}:
		default:
		}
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
	return parent.wants(anyFile) && parent.matters(path, op.Has(vanished))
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
