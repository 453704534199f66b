package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// An exclusion is a glob in lower case, for a path under an input or else for
// a name at any depth.
type exclusion struct {
	pattern  string
	anyDepth bool
}

// exclusions prepares globs for one input. One may start with the input's own
// path or name, as a shell completes it.
func exclusions(patterns []string, input string) (all []exclusion) {
	add := func(pattern string, anyDepth bool) {
		for _, reading := range glob.Readings(pattern) {
			all = append(all, exclusion{reading, anyDepth})
		}
	}
	input = filename.Fold(glob.Clean(input))
	for _, typed := range patterns {
		pattern := filename.Fold(glob.Clean(typed))
		add(pattern, !strings.ContainsAny(strings.TrimRight(typed, `/\`), `/\`))
		for _, start := range []string{input, path.Base(input)} {
			if inside, ok := strings.CutPrefix(pattern, start+"/"); ok {
				add(inside, false)
			}
		}
	}
	return all
}

// excluded matches in any letter case, with or without the extension.
func (w *walker) excluded(rel string) bool {
	if len(w.exclusions) == 0 {
		return false
	}
	rel = filename.Fold(rel)
	return slices.ContainsFunc(w.exclusions, func(e exclusion) bool {
		target := rel
		if e.anyDepth {
			target = path.Base(rel)
		}
		return doublestar.MatchUnvalidated(e.pattern, target) || doublestar.MatchUnvalidated(e.pattern, source.Stem(target))
	})
}
