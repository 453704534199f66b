// Package glob finds the images that the globs of rules and bundles name.
package glob

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Clean respells a glob that was typed as a path: with backslashes, "./" or a final slash.
func Clean(glob string) string {
	return strings.Trim(strings.TrimPrefix(norm.NFC.String(strings.ReplaceAll(glob, `\`, "/")), "./"), "/")
}

// CleanAll returns each of the globs, [Clean].
func CleanAll(globs []string) (clean []string) {
	for _, glob := range globs {
		clean = append(clean, Clean(glob))
	}
	return clean
}

// An Image is a source file. A glob may match either of its names.
type Image struct {
	// Path starts with Name.
	Name, Path string
}

// An Index is images sorted by path, so that those with one prefix are together.
type Index []numbered

type numbered struct {
	Image
	// position is in the list given to [NewIndex], and pairs is [pairsOf] its path.
	position int32
	pairs    uint64
}

// pairsOf hashes each two adjacent bytes to one of 64 bits. A text has all the bits
// of any text inside it, so most paths are ruled out without being searched.
func pairsOf(text string) (bits uint64) {
	for i := 1; i < len(text); i++ {
		bits |= 1 << ((uint32(text[i-1])<<8 | uint32(text[i])) * 2654435761 >> 26)
	}
	return bits
}

// NewIndex returns an index of the images.
func NewIndex(images []Image) Index {
	x := make(Index, len(images))
	for i, image := range images {
		x[i] = numbered{image, int32(i), pairsOf(image.Path)}
	}
	slices.SortFunc(x, func(a, b numbered) int { return strings.Compare(a.Path, b.Path) })
	return x
}

func (x Index) startingWith(prefix string) Index {
	x = x[sort.Search(len(x), func(i int) bool { return x[i].Path >= prefix }):]
	return x[:sort.Search(len(x), func(i int) bool { return !strings.HasPrefix(x[i].Path, prefix) })]
}

// Match returns the positions that the images of a valid, [Clean] glob had in
// the list given to [NewIndex]. It may list one twice.
func (x Index) Match(glob string) (found []int32) {
	for _, pattern := range Readings(glob) {
		for _, choice := range expand(pattern) {
			prefix, inside := literals(choice)
			candidates, pairs := x.startingWith(prefix), pairsOf(inside)
			for i := range candidates {
				if image := &candidates[i]; image.pairs&pairs == pairs && strings.Contains(image.Path, inside) &&
					(doublestar.MatchUnvalidated(pattern, image.Name) || doublestar.MatchUnvalidated(pattern, image.Path)) {
					found = append(found, image.position)
				}
			}
		}
	}
	return found
}

// expand spells out a glob's first {a,b} if it is plain, to give [literals] more to go on.
func expand(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	choices, after, ok := strings.Cut(rest, "}")
	if !ok || strings.ContainsAny(before+choices, `[{\`) {
		return []string{glob}
	}
	globs := strings.Split(choices, ",")
	for i, choice := range globs {
		globs[i] = before + choice + after
	}
	return globs
}

// wildcard matches what is not plain text in a glob: a star, a question mark, an
// escape, a [class], and all from the first brace to the last that closes anything.
var wildcard = regexp.MustCompile(`(?s)[*?]|\\.|\[(?:\\.|[^\\\]])*\]|\{.*[}\]]`)

// literals returns text that every match starts with, and the longest that each contains.
func literals(glob string) (prefix, inside string) {
	runs := wildcard.Split(glob, -1)
	// The slashes beside a ** may match nothing.
	for _, run := range runs[1:] {
		run = strings.Trim(run, "/")
		if len(run) > len(inside) {
			inside = run
		}
	}
	return strings.TrimRight(runs[0], "/"), inside
}
