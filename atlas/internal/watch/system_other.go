//go:build !windows

package watch

import (
	"github.com/fsnotify/fsnotify"
)

// A system is the operating system's watch on a set of folders.
type system struct{ *fsnotify.Watcher }

// newSystem calls notify, on another goroutine, for each change to a watched
// folder or a file in it. The path is "" if some changes were lost.
func newSystem(notify func(path string, op fsnotify.Op)) (*system, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			var event fsnotify.Event
			var open bool
			select {
			case event, open = <-watcher.Events:
			case _, open = <-watcher.Errors:
			}
			if !open {
				return
			}
			notify(event.Name, event.Op)
		}
	}()
	return &system{watcher}, nil
}
