// Package editor makes small changes to meta files and project files, and takes
// them back. Each is worked out from what the file holds at that moment, never
// from a build, so two editors and a person typing can share a file.
package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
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
	back := make([]fileChange, len(c.files))
	err := forEach(len(c.files), func(i int) error {
		f := c.files[i]
		now, err := read(f.path)
		if err != nil {
			return err
		}
		restored, err := f.takenFrom(now)
		back[i] = fileChange{f.path, now, restored, f.table, f.key}
		return diag.In(f.path, err)
	})
	if err != nil {
		return nil, err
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
	if len(data) > 0 {
		return content{data, true}
	}
	info, err := os.Lstat(path)
	return content{data, err == nil && !info.Mode().IsRegular()}
}

func read(path string) (content, error) {
	data, err := disk.Read(path, limit.SettingsBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return content{}, nil
	}
	return content{data, true}, err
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
