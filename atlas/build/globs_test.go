package build

import (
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
