package glob

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// mostDoubtful bounds the parts of a glob that are read both ways, since each doubles the readings.
const mostDoubtful = 4

var escaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// Readings returns the valid patterns that a [Clean] glob may mean. Brackets and
// braces are syntax, but also common in real names such as "tile[1]" and
// "home{m}", so each part of the path that has them is read both ways.
func Readings(glob string) []string {
	readings, doubtful := []string{""}, 0
	for _, part := range strings.SplitAfter(glob, "/") {
		n, literal := len(readings), escaper.Replace(part)
		// Braces that span a slash are syntax.
		whole := strings.Count(part, "{") == strings.Count(part, "}") && strings.Index(part, "{") <= strings.Index(part, "}")
		if literal != part && whole && doubtful < mostDoubtful {
			doubtful++
			for _, start := range readings[:n] {
				readings = append(readings, start+literal)
			}
		}
		for i := range n {
			readings[i] += part
		}
	}
	if doubtful == mostDoubtful {
		readings = append(readings, escaper.Replace(glob))
	}
	return slices.DeleteFunc(readings, func(pattern string) bool { return !doublestar.ValidatePattern(pattern) })
}

// Check reports the first of a key's globs that leaves a bracket or a brace open.
func Check(key string, globs []string) error {
	for _, glob := range globs {
		open := strings.Count(glob, "[") > strings.Count(glob, "]") || strings.Count(glob, "{") > strings.Count(glob, "}")
		if open && !doublestar.ValidatePattern(Clean(glob)) {
			return fmt.Errorf("%s %q is not a glob; close each [ and {, or write ? for one that is part of a name", key, glob)
		}
	}
	return nil
}
