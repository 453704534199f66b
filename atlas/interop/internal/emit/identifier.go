package emit

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"
)

// Identifiers returns a distinct [Identifier] for each name. Where names would
// share one, all get a checksum, so that a new sprite never takes over a
// constant that code already uses.
func Identifiers(names []string) []string {
	ids := make([]string, len(names))
	uses := map[string]int{"": 1}
	for i, name := range names {
		ids[i] = Identifier(name)
		uses[ids[i]]++
	}
	for i, id := range ids {
		if uses[id] == 1 {
			continue
		}
		sum := fnv.New32a()
		sum.Write([]byte(names[i]))
		for ids[i] = fmt.Sprintf("%s_x%08x", id, sum.Sum32()); uses[ids[i]] > 0; {
			ids[i] += "_"
		}
		uses[ids[i]]++
	}
	return ids
}

// Identifier returns a name's letters and digits in camel case. An underscore
// keeps numbers apart: Melee2/7 is not Melee/27.
func Identifier(name string) string {
	var out strings.Builder
	var last rune
	startsWord := true
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			startsWord = true
			continue
		}
		if startsWord {
			if r = unicode.ToUpper(r); unicode.IsDigit(last) && unicode.IsDigit(r) {
				out.WriteByte('_')
			}
		}
		out.WriteRune(r)
		last, startsWord = r, false
	}
	return out.String()
}
