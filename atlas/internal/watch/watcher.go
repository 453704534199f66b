package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
)

// A Watcher learns what a build reads, so that [Loop] knows when to repeat
// it. Each file is followed before it is read, so no change falls in between.
// A nil Watcher follows nothing.
type Watcher struct {
	system *system
	woken  chan struct{} // holds a token while events may be waiting

	// Events have a lock of their own, since removing a watch waits for them to be taken.
	eventsMu sync.Mutex
	events   map[string]fsnotify.Op // by path; "" if some were lost

	mu sync.Mutex
	// Only folders are watched, by their real paths: a watch on a file would
	// end when an editor saves by renaming another over it.
	folders map[string]*watchedFolder
	outputs map[string]bool
	burst   map[string]fsnotify.Op // the changes that matter since the last build
	failed  bool                   // the last build did
	err     error

	// anchors has the number of the folder at each path, and kept the output by folder.
	anchors map[string]uint64
	kept    map[string]*keptFolder
	// realPaths has what resolve has found in this round.
	realPaths sync.Map
	// nextLook is the earliest time to compare listings again.
	nextLook time.Time
}

type watchedFolder struct {
	number   uint64
	followed bool // in this round
	// names holds those that matter, and whether this round has followed them.
	// They are in lower case, since some disks ignore it.
	names   map[string]bool
	matters func(path string, gone bool) bool
	// listing is nil if the system tells of every change.
	listing listing
}

// isRemote is a variable so that a test can take any folder for one.
var isRemote = onRemoteDisk

// anyFile stands for every name that the folder's matters function picks.
const anyFile = ""

func (f *watchedFolder) wants(name string) bool {
	_, ok := f.names[strings.ToLower(name)]
	return ok
}

func newWatcher() (*Watcher, error) {
	w := &Watcher{woken: make(chan struct{}, 1), events: map[string]fsnotify.Op{}, folders: map[string]*watchedFolder{}}
	var err error
	if w.system, err = newSystem(w.collect); err != nil {
		return nil, watchError("files", err)
	}
	return w, nil
}

func (w *Watcher) close() { _ = w.system.Close() }

// Folders returns the folders that the system watches.
func (w *Watcher) Folders() []string { return w.system.WatchList() }

// Wrote tells the watcher what the build changed, which starts no other.
func (w *Watcher) Wrote(paths []string) {
	if w == nil {
		return
	}
	w.outputs = map[string]bool{}
	for _, path := range paths {
		w.outputs[filepath.Join(disk.RealPath(filepath.Dir(path)), filepath.Base(path))] = true
	}
}

// Follow makes a change to the given file or link start the next build. The
// file need not exist yet.
func (w *Watcher) Follow(path string) {
	if w == nil {
		return
	}
	const mostLinks = 40
	path, _ = filepath.Abs(path) // on failure the build fails too, with the reason
	for links := 0; links < mostLinks && path != filepath.Dir(path); {
		dir := w.resolve(filepath.Dir(path))
		if !w.add(dir, filepath.Base(path)) {
			path = filepath.Dir(path)
			continue
		}
		target, err := os.Readlink(path)
		if err != nil {
			return
		}
		path, links = target, links+1
		if !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
}

// resolve anchors a folder and returns its real path. It asks the disk once in
// a round, since a format with a file for each sprite puts thousands in one.
func (w *Watcher) resolve(dir string) string {
	if known, ok := w.realPaths.Load(dir); ok {
		return known.(string)
	}
	w.Anchor(dir)
	resolved := disk.RealPath(dir)
	w.realPaths.Store(dir, resolved)
	return resolved
}

// FollowFolder is like [Watcher.Follow] for the files and folders directly in
// a folder, which is given by its real path. matters picks them, and is told
// whether the file has gone.
func (w *Watcher) FollowFolder(realDir string, matters func(path string, gone bool) bool) {
	if w != nil && w.add(realDir, anyFile) {
		w.folders[realDir].matters = matters
	}
}

// add watches a real folder for a name in it.
func (w *Watcher) add(dir, name string) (ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	folder := w.folders[dir]
	if folder == nil || !folder.followed {
		state, _ := disk.StateOf(dir)
		if !isFolder(dir) {
			return false
		}
		// A folder that is gone or closed to us is the build's to report.
		err := w.system.Add(dir)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return false
		}
		if errors.Is(err, syscall.EMFILE) { // which leaves the build no files to open either
			w.err = watchError(dir, err)
		}
		if folder == nil {
			folder = &watchedFolder{names: map[string]bool{}}
			w.folders[dir] = folder
			if err != nil || isRemote(dir) {
				folder.listing = list(dir)
			}
		}
		folder.number, folder.followed = state.Number, true
	}
	folder.names[strings.ToLower(name)] = true
	return true
}

// beginRound forgets folders that have moved, whose watches would otherwise go
// on under their old names.
func (w *Watcher) beginRound() {
	w.burst, w.anchors, w.kept = map[string]fsnotify.Op{}, map[string]uint64{}, map[string]*keptFolder{}
	w.realPaths.Clear()
	for dir, folder := range w.folders {
		folder.followed = false
		for name := range folder.names {
			folder.names[name] = false
		}
		if state, err := disk.StateOf(dir); err != nil || state.Number != folder.number {
			w.forget(dir)
		}
	}
}

// endRound forgets what a build had no use for, unless it stopped part-way.
func (w *Watcher) endRound(succeeded bool) error {
	w.failed = !succeeded
	if w.failed {
		return w.err
	}
	for dir, folder := range w.folders {
		maps.DeleteFunc(folder.names, func(_ string, followed bool) bool { return !followed })
		if !folder.followed {
			w.forget(dir)
		}
	}
	return w.err
}

func (w *Watcher) forget(dir string) {
	_ = w.system.Remove(dir) // the system may have dropped it first
	delete(w.folders, dir)
}

func watchError(what string, err error) error {
	if errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("cannot watch %s: the system allows no more watches; close other programs that watch files, "+
			"or raise fs.inotify.max_user_instances (Linux) or ulimit -n (macOS)", what)
	}
	return fmt.Errorf("cannot watch %s: %w", what, err)
}
