package interop

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/filename"
)

// Leftovers returns the metadata files in existing that an earlier build of
// the named atlas wrote and that are now wrong: those of pages that have gone,
// and of sprites that have. The arguments are what this build writes and the
// page files that it removes. A file without atlaspack's mark is never listed.
func Leftovers(existing fs.FS, name string, written []atlas.File, gonePages []string) []string {
	if existing == nil {
		return nil
	}
	current := make(map[string]string, len(written))
	for _, file := range written {
		current[filename.Fold(file.Name)] = file.Name
	}
	var stale []string
	consider := func(file, mark string) {
		if !isCurrent(existing, file, current) && bytes.Contains(readExisting(existing, file), []byte(mark)) {
			stale = append(stale, file)
		}
	}
	entries, _ := fs.ReadDir(existing, ".") // a folder that is not there has no leftovers
	for _, entry := range entries {
		ext := path.Ext(entry.Name())
		stem := strings.TrimSuffix(entry.Name(), ext)
		digits, ours := strings.CutPrefix(stem, name+"-")
		page, err := strconv.Atoi(digits)
		rewritten := current[filename.Fold(name+ext)] != ""
		if ours && err == nil && page > 0 && pageMarks[ext] != nil && (rewritten || slices.Contains(gonePages, stem+".png")) {
			consider(entry.Name(), pageMarks[ext](page))
		}
	}
	for _, page := range gonePages {
		consider(page+unitySuffix, unityMark)
	}
	// With its first page gone, so is the whole atlas.
	if slices.Contains(gonePages, name+".png") {
		for _, ext := range slices.Sorted(maps.Keys(pageMarks)) {
			consider(name+ext, pageMarks[ext](0))
		}
		consider(name+".atlas", name+regionsMark)
		consider(name+".css", cssMark)
		consider(name+godotExt, godotMark)
	} else if current[filename.Fold(name+godotExt)] == "" {
		return stale
	}
	for _, folder := range []string{name + godotSprites, name + godotStyles} {
		_ = fs.WalkDir(existing, folder, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && path.Ext(file) == godotExt {
				consider(file, godotMark)
			}
			return nil
		})
	}
	return stale
}

// isCurrent reports whether this build writes file, perhaps in another letter
// case on a file system that ignores it.
func isCurrent(existing fs.FS, file string, current map[string]string) bool {
	written, ok := current[filename.Fold(file)]
	if !ok || written == file {
		return ok
	}
	old, oldErr := fs.Stat(existing, file)
	now, nowErr := fs.Stat(existing, written)
	return oldErr == nil && nowErr == nil && os.SameFile(old, now)
}
