package output

import (
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// spellings finds how the disk spells names. On Windows and macOS, writing
// "hero.png" over "Hero.png" may leave the old spelling, which a web server
// would not find.
type spellings struct {
	*Folder
	// byFolder maps each name in a folder, and its folded form, to that name.
	byFolder map[string]map[string]string
}

// of returns the name under which the disk has a file or folder, or would.
func (s *spellings) of(name string) string {
	if name == "." {
		return name
	}
	dir, base := s.of(path.Dir(name)), path.Base(name)
	names := s.namesIn(dir)
	if other := names[folded(base)]; names[base] == "" && other != "" {
		if _, err := os.Lstat(s.Path(path.Join(dir, base))); err == nil {
			base = other
		}
	}
	return path.Join(dir, base)
}

func (s *spellings) namesIn(dir string) map[string]string {
	if s.byFolder[dir] == nil {
		entries, _ := os.ReadDir(s.Path(dir))
		names := make(map[string]string, 2*len(entries))
		for _, entry := range entries {
			// Some disks take accents apart, whatever they are given.
			name := norm.NFC.String(entry.Name())
			names[name], names[folded(name)] = name, name
		}
		s.byFolder[dir] = names
	}
	return s.byFolder[dir]
}

// folded is no real name, as it has a slash.
func folded(name string) string { return "/" + strings.ToLower(name) }

// respellings returns the renames, outer folders first, that give the disk the
// wanted spelling of each name.
func (s *spellings) respellings(names []string) (renames [][2]string) {
	all := slices.Concat(foldersOf(slices.Values(names)), names)
	// Two folders that differ only in case are one there, and it keeps its name.
	settled := map[string]bool{}
	for _, name := range all {
		settled[name] = true
	}
	for _, name := range all {
		now := s.of(name)
		if path.Base(now) != path.Base(name) && !settled[now] {
			renames, settled[now] = append(renames, [2]string{now, name}), true
		}
	}
	return renames
}
