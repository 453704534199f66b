// Package suggest finds what a mistyped name was meant to be.
package suggest

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const mostHints = 3

// Hint returns `; did you mean "x"?` with the names nearest to typed, or ""
// if none is near. It is made to end an error message.
func Hint(typed string, names iter.Seq[string]) string {
	type match struct {
		distance int
		name     string
	}
	typed = strings.ToLower(typed)
	reach := min(1+len(typed)/3, 5)
	var near []match
	for name := range names {
		lower := strings.ToLower(name)
		distance := reach + 1
		switch {
		case lower == strings.TrimSuffix(typed, path.Ext(typed)), path.Base(lower) == typed:
			distance = 1
		case max(len(lower)-len(typed), len(typed)-len(lower)) <= reach:
			distance = levenshtein.ComputeDistance(typed, lower)
		}
		if distance <= reach {
			near = append(near, match{distance, name})
		}
	}
	if len(near) == 0 {
		return ""
	}
	slices.SortFunc(near, func(a, b match) int { return cmp.Or(a.distance-b.distance, cmp.Compare(a.name, b.name)) })
	var quoted []string
	for _, m := range near[:min(len(near), mostHints)] {
		if m.distance == near[0].distance {
			quoted = append(quoted, fmt.Sprintf("%q", m.name))
		}
	}
	return "; did you mean " + strings.Join(quoted, " or ") + "?"
}
