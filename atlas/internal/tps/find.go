package tps

import (
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas/internal/filename"
)

// A finder finds files as the system that the project was saved on may have
// done: in any letter case, and with accents in either of Unicode's forms. It
// holds the listing of each folder that it has looked in.
type finder map[string]listing

// A listing maps each name in a folder, and the folded form of each, to the name.
type listing map[string]string

// find returns a clean path as the disk spells it, and whether it is there.
func (f finder) find(path string) (spelled string, found bool) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir != path && name != ".." {
		dir, _ = f.find(dir)
		for _, key := range []string{name, filename.Fold(name)} {
			if own, listed := f.list(dir)[key]; listed {
				return filepath.Join(dir, own), true
			}
		}
		path = filepath.Join(dir, name)
	}
	_, err := os.Stat(path) // its folder may be one that cannot be listed
	return path, err == nil
}

func (f finder) list(dir string) listing {
	if f[dir] == nil {
		f[dir] = listing{}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			f[dir][filename.Fold(entry.Name())] = entry.Name()
		}
		for _, entry := range entries {
			f[dir][entry.Name()] = entry.Name()
		}
	}
	return f[dir]
}
