package build

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

func checkGlobs(key string, patterns []string) error {
	for _, pattern := range patterns {
		if !doublestar.ValidatePattern(glob.Clean(pattern)) {
			return fmt.Errorf("%s %q is not a glob; close each [ and {", key, pattern)
		}
	}
	return nil
}

func cleanGlobs(patterns []string) (clean []string) {
	for _, pattern := range patterns {
		clean = append(clean, glob.Clean(pattern))
	}
	return clean
}

func indexOf(assets []*asset) glob.Index {
	images := make([]glob.Image, len(assets))
	for i, a := range assets {
		images[i] = glob.Image{Name: a.name, Path: a.rel}
	}
	return glob.NewIndex(images)
}

// An exclusion is a glob in lower case, for a path under an input or else for
// a name at any depth.
type exclusion struct {
	pattern  string
	anyDepth bool
}

// exclusions prepares globs for one input. One may start with the input's own
// path or name, as a shell completes it.
func exclusions(patterns []string, input string) (all []exclusion) {
	input = fold(glob.Clean(input))
	for _, typed := range patterns {
		pattern := fold(glob.Clean(typed))
		all = append(all, exclusion{pattern, !strings.ContainsAny(strings.TrimRight(typed, `/\`), `/\`)})
		for _, start := range []string{input, path.Base(input)} {
			if inside, ok := strings.CutPrefix(pattern, start+"/"); ok {
				all = append(all, exclusion{pattern: inside})
			}
		}
	}
	return all
}

// excluded matches in any letter case, with or without the extension.
func (w *walker) excluded(rel string) bool {
	if len(w.exclude) == 0 {
		return false
	}
	rel = fold(rel)
	return slices.ContainsFunc(w.exclude, func(e exclusion) bool {
		target := rel
		if e.anyDepth {
			target = path.Base(rel)
		}
		stem := source.Stem(target)
		// A name such as "tile[1]" is also taken as it is.
		return e.pattern == target || e.pattern == stem ||
			doublestar.MatchUnvalidated(e.pattern, target) || doublestar.MatchUnvalidated(e.pattern, stem)
	})
}

// applyRules gives each asset the settings of the rules that match it, later over earlier.
func (b *builder) applyRules(assets []*asset) error {
	if len(b.job.Rules) == 0 {
		return nil
	}
	index, unmatched := indexOf(assets), 0
	for _, rule := range b.job.Rules {
		if err := rule.check(); err != nil {
			return err
		}
		for _, pattern := range cleanGlobs(rule.Match) {
			found := index.Match(pattern)
			for _, i := range found {
				assets[i].rules = rule.Over(assets[i].rules)
			}
			if len(found) > 0 {
				continue
			}
			hint := ""
			if unmatched++; unmatched <= glob.MostHinted {
				hint = index.Hint(pattern)
			}
			b.notef("the rule for %q matches no image%s", pattern, hint)
		}
	}
	return nil
}

func (r *Rule) check() error {
	if len(r.Match) == 0 || slices.Contains(r.Match, "") {
		return errors.New(`a [[rule]] has no glob; add one such as match = "hero/**"`)
	}
	if err := cmp.Or(checkGlobs("match", r.Match), r.Check()); err != nil {
		return fmt.Errorf("the rule for %q: %w", r.Match[0], err)
	}
	return nil
}
