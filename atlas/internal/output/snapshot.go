package output

import (
	"context"
	"errors"
	"iter"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A Snapshot is the state of all in a folder that a build read or wrote.
type Snapshot struct {
	Sums map[string][16]byte
	// Names covers the names in each folder that holds one of those files. A
	// new one may be a leftover to clear, or change what an exporter writes.
	Names [16]byte
}

// Snapshot returns the state that [Folder.Publish] left.
func (f *Folder) Snapshot() Snapshot { return Snapshot{f.seen, f.namesBeside(maps.Keys(f.seen))} }

// Matches reports whether the folder is still as it was.
func (f *Folder) Matches(ctx context.Context, s Snapshot) bool {
	names := slices.Collect(maps.Keys(s.Sums))
	err := parallel.For(ctx, len(names), func(buffer *disk.SumBuffer, i int) error {
		if disk.Sum(f.Path(names[i]), buffer) != s.Sums[names[i]] {
			return errors.New("it has changed")
		}
		return nil
	})
	return err == nil && f.namesBeside(slices.Values(names)) == s.Names
}

func (f *Folder) namesBeside(files iter.Seq[string]) [16]byte {
	var names []byte
	for _, folder := range foldersOf(files) {
		entries, _ := os.ReadDir(f.Path(folder))
		for _, entry := range entries {
			names = append(append(names, entry.Name()...), 0)
		}
	}
	return cache.Hash(names)
}

// foldersOf returns the folders that lead to the files, with each before those inside it.
func foldersOf(files iter.Seq[string]) []string {
	inner := map[string]bool{}
	for name := range files {
		for dir := path.Dir(name); path.Dir(dir) != dir && !inner[dir]; dir = path.Dir(dir) {
			inner[dir] = true
		}
	}
	return append([]string{"."}, slices.Sorted(maps.Keys(inner))...)
}
