package preview

import (
	"errors"
	"fmt"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// mostChanges is how many can be undone, between all open pages.
const mostChanges = 1000

// A history holds the latest changes by their numbers. Each page keeps the
// numbers of its own, so it undoes no other's.
type history struct {
	// mu is held while files are read and then written.
	mu      sync.Mutex
	changes map[int]*build.Change
	last    int
}

// wait returns once no change is being made, so that a build does not start on half of one.
func (h *history) wait() {
	h.mu.Lock()
	defer h.mu.Unlock()
}

// saved is the reply to a change.
type saved struct {
	// Change is the number to undo it by, or 0 if the files were already so.
	Change int `json:"change"`
	// Files are cut short; Count is of them all.
	Files []string `json:"files"`
	Count int      `json:"count"`
}

// change makes one change at a time, and then builds.
func (s *Server) change(apply func() (*build.Change, error)) (saved, error) {
	h := &s.history
	h.mu.Lock()
	defer h.mu.Unlock()
	change, err := apply()
	if err != nil {
		return saved{}, err
	}
	paths := change.Paths()
	if len(paths) == 0 {
		return saved{Files: []string{}}, nil
	}
	if h.changes == nil {
		h.changes = map[int]*build.Change{}
	}
	h.last++
	h.changes[h.last] = change
	delete(h.changes, h.last-mostChanges)
	s.rebuild(func() {})
	return saved{h.last, firstFew(paths), len(paths)}, nil
}

// undo is also redo, given the number of an undo.
func (s *Server) undo(r struct{ Change int }) (saved, error) {
	return s.change(func() (*build.Change, error) {
		change := s.history.changes[r.Change]
		if change == nil {
			return nil, fmt.Errorf("only the last %d changes are kept", mostChanges)
		}
		return change.Undo()
	})
}

var errBuilt = errors.New("an atlas that is already built cannot be edited; open its art or its project")

func (s *Server) marks(r struct{ Sprites []string }) (any, error) {
	_, shown := s.current()
	if shown.MetaFiles == nil {
		return nil, errBuilt
	}
	return shown.MetaFiles.Marks(r.Sprites), nil
}

// edit is given no path: only the sources of the sprites on show can be reached.
func (s *Server) edit(e build.Edit) (saved, error) {
	_, shown := s.current()
	if shown.MetaFiles == nil {
		return saved{}, errBuilt
	}
	return s.change(func() (*build.Change, error) { return shown.MetaFiles.Apply(e) })
}
