package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
)

// This file notices, by looking now and then, what no watch on a folder tells.

// Anchor makes it start a build if a path comes to lead to another folder, as
// when one of its parents is replaced. The old folder's watch stays silent then.
func (w *Watcher) Anchor(path string) {
	if w == nil {
		return
	}
	state, _ := disk.StateOf(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.anchors[path] = state.Number
}

// Keep makes it start a build if any of the files that a build made is removed.
func (w *Watcher) Keep(files []string) {
	if w == nil {
		return
	}
	for _, file := range files {
		dir := filepath.Dir(file)
		if w.kept[dir] == nil {
			w.kept[dir] = new(keptFolder)
		}
		w.kept[dir].files = append(w.kept[dir].files, file)
	}
}

// A keptFolder has some of a build's files, which were all there when the
// folder had the given state.
type keptFolder struct {
	files []string
	state disk.State
}

// poll reports whether an anchor has moved or a kept file has gone. It reports each only once.
func (w *Watcher) poll() (changed bool) {
	for path, number := range w.anchors {
		state, _ := disk.StateOf(path)
		changed, w.anchors[path] = changed || state.Number != number, state.Number
	}
	for dir, folder := range w.kept {
		state, err := disk.StateOf(dir)
		if err == nil && state == folder.state {
			continue
		}
		if state.Settled(time.Now()) {
			folder.state = state
		}
		if slices.ContainsFunc(folder.files, isMissing) {
			changed = true
			delete(w.kept, dir)
		}
	}
	return changed
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
