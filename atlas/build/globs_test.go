package build

import (
	"fmt"
	"strings"
	"testing"
)

func TestExcludeAsPeopleTypeIt(t *testing.T) {
	workspace(t, tree{"art/wip/a.png": tile(2, 1), "art/hero/wip/b.png": tile(2, 2), "art/c[1].png": tile(2, 3)})
	for pattern, want := range map[string]string{
		"wip":        "c[1]",
		"WIP/":       "c[1]",
		"./wip":      "c[1]|hero/wip/b",
		"/wip":       "c[1]|hero/wip/b",
		"art/wip/":   "c[1]|hero/wip/b",
		`art\wip\**`: "c[1]|hero/wip/b",
		"c[1].png":   "hero/wip/b|wip/a",
	} {
		if got := spriteNames(built(t, artJob(Settings{Exclude: []string{pattern}}))); got != want {
			t.Errorf("%q left %s, want %s", pattern, got, want)
		}
	}
}

func TestAnExcludeFlagAddsToTheProjects(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(Settings{Exclude: []string{"a"}})
	job.Flags = Settings{Exclude: []string{"b"}}
	wantEqual(t, spriteNames(built(t, job)), "c")
}

func TestARuleThatMatchesNothingSuggestsAGlob(t *testing.T) {
	workspace(t, tree{"art/ui/a.png": tile(2, 1)})
	job := artJob(Settings{})
	job.Rules = []Rule{{Match: []string{"ui"}}}
	wantEqual(t, notesOf(mustRun(t, job)), `the rule for "ui" matches no image; did you mean "ui/**"?`)
}

func TestAGlobMatchesThePathThatItSpellsOut(t *testing.T) {
	workspace(t, tree{"art/home{m}/ui[2]/a.png": tile(2, 1), "art/home{m}/b[].png": tile(2, 2), "art/other.png": tile(2, 3)})
	for pattern, want := range map[string]string{
		"home{m}/**":           "home{m}/b[]|home{m}/ui[2]/a",
		"home{m}/ui[2]/*":      "home{m}/ui[2]/a",
		"home{m}/**/{a,x}.png": "home{m}/ui[2]/a",
		"**/b[]*":              "home{m}/b[]",
	} {
		mustRun(t, bundleJob(t, fmt.Sprintf("[bundle.all]\nsprites = %q", pattern)))
		wantEqual(t, spriteNames(bundlesIn(t, "out")["all"]), want)
		wantEqual(t, len(built(t, artJob(Settings{Exclude: []string{pattern}})).Sprites), 2-strings.Count(want, "|"))
	}
}
