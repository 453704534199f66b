package watch

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/windows"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
)

// A system is the operating system's watch on a set of folders.
//
// Windows lets no one rename a folder while anything inside it is open, and a
// watch is an open folder. So only the outermost ones are opened, each for its
// whole tree, which package fsnotify cannot do.
type system struct {
	notify func(path string, op fsnotify.Op)
	wanted map[string]bool
	trees  map[string]*tree
}

// A tree is the watch on one folder and all under it.
type tree struct {
	folder windows.Handle
	// The system writes to these while a read is under way.
	read    windows.Overlapped
	changes [16 << 10]uint32
	// stop is an event that ends the watch, and done is closed when it has ended.
	stop windows.Handle
	done chan struct{}
}

// newSystem calls notify, on other goroutines, for each change under a watched
// folder. The path is "" if some changes were lost.
func newSystem(notify func(path string, op fsnotify.Op)) (*system, error) {
	return &system{notify, map[string]bool{}, map[string]*tree{}}, nil
}

func isUnder(path, dir string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(dir, `\`)+`\`)
}

func (s *system) Add(dir string) error {
	s.wanted[dir] = true
	for root := range s.trees {
		if dir == root || isUnder(dir, root) {
			return nil
		}
	}
	t, err := s.open(dir)
	if err != nil {
		return err
	}
	for root, inner := range s.trees {
		if isUnder(root, dir) {
			inner.close()
			delete(s.trees, root)
		}
	}
	s.trees[dir] = t
	return nil
}

func (s *system) Remove(dir string) error {
	delete(s.wanted, dir)
	t := s.trees[dir]
	if t == nil {
		return nil
	}
	defer t.close() // after the folders in it have their own watches
	delete(s.trees, dir)
	for _, inner := range slices.Sorted(maps.Keys(s.wanted)) {
		_ = s.Add(inner) // one that has gone is the build's to report
	}
	return nil
}

func (s *system) WatchList() []string { return slices.Collect(maps.Keys(s.trees)) }

func (s *system) Close() error {
	for _, t := range s.trees {
		t.close()
	}
	return nil
}

// open returns once the system is recording changes.
func (s *system) open(dir string) (*tree, error) {
	t := &tree{done: make(chan struct{})}
	var errs [3]error
	t.folder, errs[0] = disk.OpenShared(dir, windows.FILE_LIST_DIRECTORY, windows.FILE_FLAG_OVERLAPPED)
	t.read.HEvent, errs[1] = windows.CreateEvent(nil, 1, 0, nil)
	t.stop, errs[2] = windows.CreateEvent(nil, 1, 0, nil)
	err := errors.Join(errs[:]...)
	if err == nil {
		err = t.beginRead()
	}
	if err != nil {
		close(t.done)
		t.close()
		return nil, err
	}
	go t.report(dir, s.notify)
	return t, nil
}

func (t *tree) beginRead() error {
	const kinds = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	return windows.ReadDirectoryChanges(t.folder, (*byte)(unsafe.Pointer(&t.changes)), uint32(unsafe.Sizeof(t.changes)), true, kinds, nil, &t.read, 0)
}

var actions = map[uint32]fsnotify.Op{
	windows.FILE_ACTION_ADDED: fsnotify.Create, windows.FILE_ACTION_RENAMED_NEW_NAME: fsnotify.Create,
	windows.FILE_ACTION_REMOVED: fsnotify.Remove, windows.FILE_ACTION_RENAMED_OLD_NAME: fsnotify.Rename,
	windows.FILE_ACTION_MODIFIED: fsnotify.Write,
}

func (t *tree) report(dir string, notify func(string, fsnotify.Op)) {
	defer close(t.done)
	for {
		var size uint32
		woken, err := windows.WaitForMultipleObjects([]windows.Handle{t.stop, t.read.HEvent}, false, windows.INFINITE)
		if err != nil || woken == windows.WAIT_OBJECT_0 {
			_ = windows.CancelIoEx(t.folder, &t.read)
			_ = windows.GetOverlappedResult(t.folder, &t.read, &size, true)
			return
		}
		if err := windows.GetOverlappedResult(t.folder, &t.read, &size, true); err != nil || size == 0 {
			notify("", 0)
			size = 0
		}
		for at := uint32(0); at < size; {
			change := (*windows.FileNotifyInformation)(unsafe.Add(unsafe.Pointer(&t.changes), at))
			name := windows.UTF16ToString(unsafe.Slice(&change.FileName, change.FileNameLength/2))
			if op, known := actions[change.Action]; known {
				notify(filepath.Join(dir, name), op)
			}
			at += cmp.Or(change.NextEntryOffset, size)
		}
		if t.beginRead() != nil { // the folder has been removed
			notify(dir, fsnotify.Remove)
			return
		}
	}
}

func (t *tree) close() {
	_ = windows.SetEvent(t.stop)
	<-t.done
	for _, handle := range []windows.Handle{t.folder, t.read.HEvent, t.stop} {
		_ = windows.CloseHandle(handle)
	}
}
