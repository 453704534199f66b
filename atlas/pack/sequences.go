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
// The number may be in brackets, as in "run (1)", and a scale may follow it:
// run_1@2x and run_2@2x give "run@2x". Bare numbers give "default". Runs that
// would share a name, such as run_1… and run-1…, are told apart by their separators.
func Sequences(names []string) []atlas.Animation {
	runs := map[numbering][]atlas.Frame{}
	for _, name := range names {
		if r, ok := numberingOf(name); ok {
			runs[r] = append(runs[r], atlas.Frame{Sprite: name, Duration: atlas.DefaultFrameDuration})
		}
	}
	var animations []atlas.Animation
	taken := map[string]bool{}
	// Brackets come last, so that they take no name from plain numbers.
	order := slices.SortedFunc(maps.Keys(runs), func(a, b numbering) int {
		return cmp.Or(cmp.Compare(a.close, b.close), cmp.Compare(a.prefix, b.prefix), cmp.Compare(a.scale, b.scale))
	})
	for _, r := range order {
		frames := runs[r]
		if len(frames) < 2 {
			continue
		}
		stem := r.prefix
		if r.close != "" {
			stem = strings.TrimSuffix(stem, "(")
		}
		name := cmp.Or(strings.TrimRight(stem, "_-. /"), "default") + r.scale
		for next := r.prefix + r.close + r.scale; taken[name]; next += "_" {
			name = next
		}
		taken[name] = true
		sortNaturally(frames, func(f atlas.Frame) string { return f.Sprite[len(r.prefix):] })
		animations = append(animations, atlas.Animation{Name: name, Frames: frames})
	}
	return animations
}

// A numbering is what the names of one sequence have around their numbers.
type numbering struct{ prefix, close, scale string }

const digits = "0123456789"

func numberingOf(name string) (r numbering, numbered bool) {
	if at := strings.LastIndexByte(name, '@'); at >= 0 && len(name)-at > len("@x") && strings.TrimLeft(name[at+1:], digits+".") == "x" {
		name, r.scale = name[:at], name[at:]
	}
	if inside, ok := strings.CutSuffix(name, ")"); ok {
		name, r.close = inside, ")"
	}
	r.prefix = strings.TrimRight(name, digits)
	return r, r.prefix != name && (r.close == "" || strings.HasSuffix(r.prefix, "("))
}

// sortNaturally puts w_2 before w_10. The first sort makes the result the same
// for any order of input, even among names that the natural order cannot rank.
func sortNaturally[T any](list []T, name func(T) string) {
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(name(a), name(b)) })
	slices.SortStableFunc(list, func(a, b T) int { return natural.Compare(name(a), name(b)) })
}
