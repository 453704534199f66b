package editor

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// Write gives the file at each path its new text, or changes none.
func Write(texts map[string][]byte) error {
	var files []fileChange
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		held, err := read(path)
		if err != nil {
			return err
		}
		files = append(files, fileChange{path: path, before: held, after: content{texts[path], true}})
	}
	_, err := commit(files)
	return err
}

// commit makes all the changes or none.
func commit(files []fileChange) (*Change, error) {
	files = slices.DeleteFunc(files, func(f fileChange) bool { return f.before.equal(f.after) })
	done, err := put(files)
	if err == nil {
		return &Change{files}, nil
	}
	for i, f := range done {
		done[i].before, done[i].after = f.after, f.before
	}
	_, undoErr := put(done)
	return nil, errors.Join(err, undoErr)
}

// put writes every file aside, and only then puts them in place. It returns the
// changes that it made, which after a failure may be some.
func put(files []fileChange) (done []fileChange, err error) {
	staged, placed := make([]safefile.Staged, len(files)), make([]bool, len(files))
	err = forEach(len(files), func(i int) (err error) {
		staged[i], err = files[i].stage()
		return err
	})
	if err == nil {
		// These files cannot be built again, so the old text goes only once the disk has the new.
		err = forEach(len(files), func(i int) error {
			if files[i].before.exists && files[i].after.exists {
				return staged[i].Sync()
			}
			return nil
		})
	}
	if err == nil {
		err = forEach(len(files), func(i int) error {
			err := files[i].place(staged[i])
			placed[i] = err == nil
			return err
		})
	}
	for i, f := range files {
		if placed[i] {
			done = append(done, f)
		} else {
			staged[i].Discard()
		}
	}
	return done, err
}

// stage writes the new text aside, if there is one. It follows a link to its
// file, and refuses a read-only one, which a rename would replace all the same.
func (f fileChange) stage() (safefile.Staged, error) {
	const ownerWrite = 0o200
	path := f.path
	info, err := os.Lstat(path)
	if err == nil && !info.Mode().IsRegular() {
		path = disk.RealPath(path)
		info, err = os.Stat(path)
	}
	if err == nil && info.Mode()&ownerWrite == 0 {
		return safefile.Staged{}, diag.Errorf(f.path, "it is read-only; make it writable, or check it out")
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return safefile.Staged{}, diag.Errorf(f.path, "its folder has gone")
	}
	if !f.after.exists {
		return safefile.Staged{}, nil
	}
	return safefile.Stage(path, f.after.data)
}

func (f fileChange) place(staged safefile.Staged) error {
	if !f.after.exists {
		return diag.In(f.path, os.Remove(f.path))
	}
	return staged.Commit()
}

// filesAtOnce is far more than the cores, since the work is mostly waiting, and
// a disk serves many requests to sync in the time of one.
const filesAtOnce = 64

// forEach calls do for each i below n, and returns the error of the lowest that
// fails. Each goroutine takes a run of neighbours: those share a folder, which
// the system lets only one change at a time.
func forEach(n int, do func(i int) error) error {
	problems := make([]error, min(n, filesAtOnce))
	var running sync.WaitGroup
	for run := range problems {
		running.Go(func() {
			for i := run * n / len(problems); i < (run+1)*n/len(problems) && problems[run] == nil; i++ {
				problems[run] = do(i)
			}
		})
	}
	running.Wait()
	return cmp.Or(problems...)
}
