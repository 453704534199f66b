package glob

import (
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// MostHinted is how many globs should be given an [Index.Hint], as each searches every name.
const MostHinted = 10

// Hint returns the end of a message about a glob that matches no image.
func (x Index) Hint(glob string) string {
	guesses := []string{glob + "/**", "**/" + glob}
	if _, inside, hasFolder := strings.Cut(glob, "/"); hasFolder {
		guesses = append(guesses, inside, inside+"/**")
	} else {
		guesses = append(guesses, "**/"+strings.ToLower(glob))
	}
	for _, meant := range guesses {
		meant = strings.Replace(meant, "**/**", "**", 1)
		if meant != "**" && len(x.Match(meant)) > 0 {
			return fmt.Sprintf("; did you mean %q?", meant)
		}
	}
	if hint := suggest.Hint(strings.TrimRight(glob, "/*"), x.namesAndFolders); hint != "" {
		return hint
	}
	return "; globs start inside the source folder"
}

func (x Index) namesAndFolders(yield func(string) bool) {
	seen := map[string]bool{}
	for _, image := range x {
		for end, c := range image.Name + "/" {
			if name := image.Name[:end]; c == '/' && !seen[name] {
				seen[name] = true
				if !yield(name) {
					return
				}
			}
		}
	}
}
