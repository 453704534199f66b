package glob

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestTheIndexFindsWhatPlainMatchingDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	word := func(parts ...string) (text string) {
		for range 1 + r.IntN(5) {
			text += parts[r.IntN(len(parts))]
		}
		return text
	}
	var images []Image
	for range 200 {
		name := "a" + word("a", "b", "a/b", "/a", "é")
		images = append(images, Image{name, name + ".png"})
	}
	x := NewIndex(images)
	for range 2000 {
		glob := word("a", "b", "a/", "/", "*", "?", "**", "**/", "/**", "[ab]", "[a}]", "[^b]", "{a,b/}", "{,a}", "{a,{b,*}}", "é", ".png")
		found := x.Match(glob)
		for i, image := range images {
			want := doublestar.MatchUnvalidated(glob, image.Name) || doublestar.MatchUnvalidated(glob, image.Path)
			if slices.Contains(found, int32(i)) != want {
				t.Fatalf("%q against %q: want %v", glob, image.Path, want)
			}
		}
	}
}

func TestHintsGiveAGlobThatWorks(t *testing.T) {
	x := NewIndex([]Image{{"ui/button", "ui/button.png"}, {"hero/run_old", "hero/run_old.png"}})
	for glob, want := range map[string]string{
		"ui":        `; did you mean "ui/**"?`,
		"*_old":     `; did you mean "**/*_old"?`,
		"art/ui":    `; did you mean "ui/**"?`,
		"art/ui/**": `; did you mean "ui/**"?`,
		"art/ui/*":  `; did you mean "ui/*"?`,
		"Run*":      `; did you mean "**/run*"?`,
		"Hero/**":   `; did you mean "hero"?`,
		"level/**":  "; globs start inside the source folder",
		"level":     "; globs start inside the source folder",
	} {
		if got := x.Hint(glob); got != want {
			t.Errorf("%q: got %q, want %q", glob, got, want)
		}
	}
}
