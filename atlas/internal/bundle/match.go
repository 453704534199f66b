package bundle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// mostHinted bounds the globs that get a suggestion, as each searches every name.
const mostHinted = 10

// match returns the scenes that list each image, ascending.
func match(scenes []Scene, images []Image) ([][]uint16, error) {
	found := matchAll(scenes, images)
	users := make([][]uint16, len(images))
	// An image is marked once the scene has listed or excluded it.
	marked := make([]int, len(images))
	var problems []error
	for s, scene := range scenes {
		for n, glob := range slices.Concat(scene.Exclude, scene.Globs) {
			if len(found[glob]) == 0 {
				problems = append(problems, noMatch(scene.Name, glob, images, len(problems) < mostHinted))
			}
			for _, i := range found[glob] {
				if marked[i] != s+1 && n >= len(scene.Exclude) {
					users[i] = append(users[i], uint16(s))
				}
				marked[i] = s + 1
			}
		}
	}
	return users, errors.Join(problems...)
}

// matchAll returns the images of each distinct glob.
func matchAll(scenes []Scene, images []Image) map[string][]int32 {
	var globs []string
	for _, scene := range scenes {
		globs = append(append(globs, scene.Globs...), scene.Exclude...)
	}
	slices.Sort(globs)
	globs = slices.Compact(globs)
	x := newIndex(images)
	lists := make([][]int32, len(globs))
	_ = parallel.For(context.Background(), len(globs), func(_ *struct{}, i int) error {
		lists[i] = x.match(globs[i])
		return nil
	})
	found := make(map[string][]int32, len(globs))
	for i, glob := range globs {
		found[glob] = lists[i]
	}
	return found
}

// An index is images sorted by path, so that those with one prefix are together.
type index []numbered

type numbered struct {
	Image
	position int32
	pairs    uint64
}

// pairsOf hashes each two adjacent bytes to a bit. A text has the bits of all that it contains.
func pairsOf(text string) (bits uint64) {
	for i := 1; i < len(text); i++ {
		bits |= 1 << ((uint32(text[i-1])<<8 | uint32(text[i])) * 2654435761 >> 26)
	}
	return bits
}

func newIndex(images []Image) index {
	x := make(index, len(images))
	for i, image := range images {
		x[i] = numbered{image, int32(i), pairsOf(image.Path)}
	}
	slices.SortFunc(x, func(a, b numbered) int { return strings.Compare(a.Path, b.Path) })
	return x
}

func (x index) startingWith(prefix string) index {
	x = x[sort.Search(len(x), func(i int) bool { return x[i].Path >= prefix }):]
	return x[:sort.Search(len(x), func(i int) bool { return !strings.HasPrefix(x[i].Path, prefix) })]
}

// match may list an image twice.
func (x index) match(glob string) (found []int32) {
	// A name such as "tile[1]" is also taken as it is.
	for _, image := range x.startingWith(glob) {
		if image.Name == glob || image.Path == glob {
			found = append(found, image.position)
		}
	}
	if !strings.ContainsAny(glob, "*?[{") {
		return found
	}
	for _, choice := range expand(glob) {
		prefix, inside := literals(choice)
		candidates, pairs := x.startingWith(prefix), pairsOf(inside)
		for i := range candidates {
			if image := &candidates[i]; image.pairs&pairs == pairs && strings.Contains(image.Path, inside) &&
				(doublestar.MatchUnvalidated(glob, image.Name) || doublestar.MatchUnvalidated(glob, image.Path)) {
				found = append(found, image.position)
			}
		}
	}
	return found
}

// expand spells out a glob's first {a,b} if it is plain, to give [literals] more to go on.
func expand(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	choices, after, ok := strings.Cut(rest, "}")
	if !ok || strings.ContainsAny(before+choices, "[{") {
		return []string{glob}
	}
	globs := strings.Split(choices, ",")
	for i, choice := range globs {
		globs[i] = before + choice + after
	}
	return globs
}

// literals returns text that every match starts with, and the longest that each contains.
func literals(glob string) (prefix, inside string) {
	if end := strings.IndexAny(glob, `[{\`); end >= 0 {
		glob = glob[:end]
	}
	// The slashes beside a ** may match nothing.
	for i, run := range strings.Split(strings.ReplaceAll(glob, "?", "*"), "*") {
		if i == 0 {
			prefix = strings.TrimRight(run, "/")
		} else if run = strings.Trim(run, "/"); len(run) > len(inside) {
			inside = run
		}
	}
	return prefix, inside
}

func noMatch(scene, glob string, images []Image, hinted bool) error {
	hint := ""
	if hinted {
		hint = suggest.Hint(strings.TrimRight(glob, "/*"), func(yield func(string) bool) {
			folders := map[string]bool{}
			for _, image := range images {
				more := yield(image.Name)
				for end, c := range image.Name {
					if folder := image.Name[:end]; more && c == '/' && !folders[folder] {
						folders[folder], more = true, yield(folder)
					}
				}
				if !more {
					return
				}
			}
		})
	}
	if hint == "" {
		hint = "; globs start inside the source folder"
	}
	if strings.HasSuffix(hint, fmt.Sprintf(" %q?", glob)) {
		hint = fmt.Sprintf("; for all that is in the folder write %q", glob+"/**")
	}
	return fmt.Errorf("bundle %q: %q matches no image%s", scene, glob, hint)
}
