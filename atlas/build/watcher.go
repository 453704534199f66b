package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// A Watcher learns what a build reads, so that [Watch] knows when to repeat
// it. Each file is followed before it is read, so no change falls in between.
// A nil Watcher follows nothing.
type Watcher struct {
	system *fsnotify.Watcher
	woken  chan struct{} // holds a token while events may be waiting

	// The system's events must be taken while a watch is being added, or
	// Windows deadlocks. So they have a lock of their own.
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
}

type watchedFolder struct {
	info     fs.FileInfo
	followed bool // in this round
	// names holds those that matter, and whether this round has followed them.
	// They are in lower case, since some disks ignore it.
	names map[string]bool
}

// anyArt stands for every name that a scan of the folder would look at.
const anyArt = ""

func (f *watchedFolder) wants(name string) bool {
	_, ok := f.names[strings.ToLower(name)]
	return ok
}

func newWatcher() (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, watchError("files", err)
	}
	w := &Watcher{
		system: system, woken: make(chan struct{}, 1),
		events: map[string]fsnotify.Op{}, folders: map[string]*watchedFolder{},
	}
	go w.collect()
	return w, nil
}

func (w *Watcher) close() { _ = w.system.Close() }

// Run is [Run], following all that the job reads. What it writes starts no build.
func (w *Watcher) Run(ctx context.Context, job Job) (*Result, error) {
	if w == nil {
		return Run(ctx, job)
	}
	for _, input := range job.Inputs {
		// A plain folder's own watch tells when it goes.
		if info, err := os.Lstat(filepath.Clean(input)); err != nil || !info.IsDir() || !w.add(realPath(input), anyArt) {
			w.Follow(input)
			w.Follow(input + meta.Ext)
		}
	}
	w.followTemplates(job)
	job.watcher = w
	result, err := Run(ctx, job)
	if err != nil {
		return nil, err
	}
	w.outputs = map[string]bool{}
	for _, path := range slices.Concat(result.Written, result.Removed) {
		w.outputs[filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))] = true
	}
	return result, nil
}

// LoadProject is [LoadProject], following the project file.
func (w *Watcher) LoadProject(path string) (Job, error) {
	if w == nil {
		return LoadProject(path)
	}
	file, err := FindProject(path)
	if err != nil {
		w.Follow(filepath.Join(path, ProjectFile))
		file = path
	}
	w.Follow(file)
	// The fault in a project may be in a template that it names.
	if data, err := readFile(file, limit.SettingsBytes); err == nil {
		job, _ := parseProject(data, filepath.Dir(file))
		w.followTemplates(job)
	}
	return LoadProject(path)
}

func (w *Watcher) followTemplates(job Job) {
	formats := slices.Clone(job.Format)
	for _, bundle := range job.Bundles {
		formats = append(formats, bundle.Format...)
	}
	for _, format := range formats {
		if isTemplate(format) {
			w.Follow(format)
		}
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
		dir := realPath(filepath.Dir(path))
		if !w.add(dir, filepath.Base(path)) {
			path = filepath.Dir(path)
			continue
		}
		target, err := os.Readlink(path)
		if err != nil {
			return
		}
		if path, links = target, links+1; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
}

// followFolder is like [Watcher.Follow] for the art and folders directly in a folder.
func (w *Watcher) followFolder(realDir string) {
	if w != nil {
		w.add(realDir, anyArt)
	}
}

// add watches a real folder for a name in it.
func (w *Watcher) add(dir, name string) (ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	folder := w.folders[dir]
	if folder == nil || !folder.followed {
		info, err := os.Stat(dir)
		if err != nil || !info.IsDir() {
			return false
		}
		// A folder that is gone or closed to us is the build's to report.
		if err := w.system.Add(dir); errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return false
		} else if err != nil {
			w.err = watchError(dir, err)
		}
		if folder == nil {
			folder = &watchedFolder{names: map[string]bool{}}
			w.folders[dir] = folder
		}
		folder.info, folder.followed = info, true
	}
	folder.names[strings.ToLower(name)] = true
	return true
}

// beginRound forgets folders that have moved, whose watches would otherwise go
// on under their old names.
func (w *Watcher) beginRound() {
	w.burst = map[string]fsnotify.Op{}
	for dir, folder := range w.folders {
		folder.followed = false
		for name := range folder.names {
			folder.names[name] = false
		}
		if info, err := os.Lstat(dir); err != nil || !os.SameFile(info, folder.info) {
			w.forget(dir)
		}
	}
}

// endRound forgets what a build had no use for, unless it stopped part-way.
func (w *Watcher) endRound(succeeded bool) error {
	if w.failed = !succeeded; w.failed {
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
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("cannot watch %s: the system allows no more watches; close other programs that watch files, "+
			"or raise fs.inotify.max_user_watches and max_user_instances (Linux) or ulimit -n (macOS)", what)
	}
	return fmt.Errorf("cannot watch %s: %w", what, err)
}
