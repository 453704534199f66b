package scan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
)

// expand returns the paths that an input with * or ? stands for, as a shell
// would. Windows has no shell that does, and a project file has none at all.
// An input that exists, or matches nothing, is itself.
func (w *walker) expand(input string) []string {
	if _, err := os.Lstat(input); err == nil {
		return []string{input}
	}
	found := w.matching(filepath.Clean(input))
	if len(found) == 0 {
		return []string{input}
	}
	return found
}

func (w *walker) matching(pattern string) (paths []string) {
	if !strings.ContainsAny(pattern[len(filepath.VolumeName(pattern)):], "*?") {
		return []string{pattern}
	}
	readings := glob.Readings(filename.Fold(filepath.Base(pattern)))
	for _, dir := range w.matching(filepath.Dir(pattern)) {
		w.Watcher.FollowFolder(disk.RealPath(dir), mayBeArt)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			matches := func(reading string) bool { return doublestar.MatchUnvalidated(reading, filename.Fold(entry.Name())) }
			if !strings.HasPrefix(entry.Name(), ".") && slices.ContainsFunc(readings, matches) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}
