package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/maruel/natural"

	"github.com/atlaspack/atlaspack/atlas"
)

// Sequences returns an animation for each run of two or more names that differ
// only in a final number: run_1, run_2 and run_10 give "run", in that order.
// Bare numbers give "default". Runs that would share a name, such as run_1…
// and run-1…, are told apart by their separators.
func Sequences(names []string) []atlas.Animation {
	runs := map[string][]atlas.Frame{}
	for _, name := range names {
		if prefix := strings.TrimRight(name, "0123456789"); prefix != name {
			runs[prefix] = append(runs[prefix], atlas.Frame{Sprite: name, Duration: atlas.DefaultFrameDuration})
		}
	}
	var animations []atlas.Animation
	taken := map[string]bool{}
	for _, prefix := range slices.Sorted(maps.Keys(runs)) {
		frames := runs[prefix]
		if len(frames) < 2 {
			continue
		}
		name := cmp.Or(strings.TrimRight(prefix, "_-. /"), "default")
		for next := prefix; taken[name]; next += "_" {
			name = next
		}
		taken[name] = true
		sortNaturally(frames, func(f atlas.Frame) string { return f.Sprite })
		animations = append(animations, atlas.Animation{Name: name, Frames: frames})
	}
	return animations
}

// sortNaturally puts w_2 before w_10. The first sort makes the result the same
// for any order of input, even among names that the natural order cannot rank.
func sortNaturally[T any](list []T, name func(T) string) {
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(name(a), name(b)) })
	slices.SortStableFunc(list, func(a, b T) int { return natural.Compare(name(a), name(b)) })
}
