// Package hostfs gives the whole disk as an [fs.FS].
package hostfs

import (
	"fmt"
	"io/fs"
	"os"
)

// FS opens any path as the user would, where [os.DirFS] allows no "..".
// It opens only plain files, as reading a pipe or a device might never end.
type FS struct{}

// Open implements [fs.FS].
func (FS) Open(name string) (fs.File, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	return os.Open(name)
}

// ReadDir implements [fs.ReadDirFS].
func (FS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
