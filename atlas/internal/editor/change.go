// Package editor makes small changes to meta files and project files, and takes
// them back. Each is worked out from what the file holds at that moment, never
// from a build, so two editors and a person typing can share a file.
package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// A Change is what one edit did to files.
type Change struct{ files []fileChange }

// A content is what a file holds, if it exists.
type content struct {
	data   []byte
	exists bool
}

func (c content) equal(other content) bool {
	return c.exists == other.exists && bytes.Equal(c.data, other.data)
}

type fileChange struct {
	path          string
	before, after content
	// key is the one that changed, in table. It is empty if more did.
	table meta.Table
	key   string
}

// Paths returns the files that changed.
func (c *Change) Paths() (paths []string) {
	for _, f := range c.files {
		paths = append(paths, f.path)
	}
	return paths
}

// Undo restores the files, or only the key that changed in one that has had
// other edits since. If that key has changed again, it touches no file. To
// redo, undo its result.
func (c *Change) Undo() (*Change, error) {
	var back []fileChange
	for _, f := range c.files {
		now, err := read(f.path)
		if err != nil {
			return nil, err
		}
		restored, err := f.takenFrom(now)
		if err != nil {
			return nil, diag.In(f.path, err)
		}
		back = append(back, fileChange{f.path, now, restored, f.table, f.key})
	}
	return commit(back)
}

// takenFrom returns what a file would hold had the change not been made.
func (f fileChange) takenFrom(now content) (content, error) {
	if now.equal(f.after) {
		return f.before, nil
	}
	if f.key == "" || f.table.Get(now.data, f.key) != f.table.Get(f.after.data, f.key) {
		return content{}, errors.New("it has been changed since, so it is left as it is")
	}
	data, err := f.table.Set(now.data, f.key, f.table.Get(f.before.data, f.key))
	return holding(f.path, data), err
}

// holding returns the content of a file with this data. An empty file goes,
// unless it is a link, which others may share.
func holding(path string, data []byte) content {
	info, err := os.Lstat(path)
	return content{data, len(data) > 0 || err == nil && !info.Mode().IsRegular()}
}

// commit makes all the changes or none.
func commit(files []fileChange) (*Change, error) {
	files = slices.DeleteFunc(files, func(f fileChange) bool { return f.before.equal(f.after) })
	for _, f := range files {
		if err := checkWritable(f.path); err != nil {
			return nil, diag.In(f.path, err)
		}
	}
	for i, f := range files {
		if err := put(f.path, f.after); err != nil {
			for _, done := range files[:i] {
				err = errors.Join(err, put(done.path, done.before))
			}
			return nil, err
		}
	}
	return &Change{files}, nil
}

// checkWritable refuses what renaming a new file into place would not.
func checkWritable(path string) error {
	const ownerWrite = 0o200
	if info, err := os.Stat(path); err == nil && info.Mode()&ownerWrite == 0 {
		return errors.New("it is read-only; make it writable, or check it out")
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return errors.New("its folder has gone")
	}
	return nil
}

func read(path string) (content, error) {
	data, err := disk.Read(path, limit.SettingsBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return content{}, nil
	}
	return content{data, true}, err
}

func put(path string, c content) error {
	if !c.exists {
		return diag.In(path, os.Remove(path))
	}
	return Write(path, c.data)
}

// ReadMeta returns a meta file and what it says. The file need not exist.
func ReadMeta(path string) ([]byte, meta.File, error) {
	held, err := read(path)
	if err != nil {
		return nil, meta.File{}, err
	}
	parsed, err := meta.Parse(held.data)
	return held.data, parsed, diag.In(path, err)
}

// Write follows a link to its file. It waits for the disk only where there is
// something to lose, since that takes milliseconds a file.
func Write(path string, data []byte) error {
	if _, err := os.Stat(path); err == nil {
		return safefile.Write(disk.RealPath(path), data)
	}
	staged, err := safefile.Stage(path, data)
	if err != nil {
		return err
	}
	return staged.Commit()
}
