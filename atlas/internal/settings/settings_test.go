package settings

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table of flags in the docs")

func TestEveryFieldHasOneRowOfTheTable(t *testing.T) {
	var names []string
	for _, key := range keys {
		names = append(names, key.Name)
		if key.IsSwitch() != (new(Settings).field(key.Name).Type() == reflect.TypeFor[*bool]()) {
			t.Errorf("%s needs a form unless it is a switch", key.Name)
		}
	}
	if got, want := slices.Sorted(slices.Values(names)), slices.Sorted(maps.Keys(fields)); !slices.Equal(got, want) {
		t.Errorf("the table has %v, and Settings has %v", got, want)
	}
}

func TestLaterLayersWinAndSaySo(t *testing.T) {
	s, origins := Layers{
		Project: Settings{Padding: new(3), Bleed: new(3), Align: new(3), NoTrim: new(true), Exclude: []string{"a"}},
		Bundle:  Settings{Bleed: new(4), Align: new(4), Scale: []float64{}},
		Flags:   Settings{Align: new(5), Exclude: []string{"b"}},
	}.Resolve()
	got := fmt.Sprint(*s.Padding, origins["padding"], *s.Bleed, origins["bleed"], *s.Align, origins["align"], s.Scale, origins["scale"], *s.Trim, s.Exclude)
	if want := "3project4bundle5flag[1]defaultfalse [a b]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The docs' table is made from the keys; "go test -update" makes it again.
func TestTheReferenceShowsTheTable(t *testing.T) {
	const path, heading = "../../../docs/commands.md", "| Setting | Default | Meaning |\n|---|---|---|\n"
	var rows strings.Builder
	for _, key := range keys {
		if key.NoFlag {
			continue
		}
		flags := "`" + strings.TrimSpace("--"+key.Name+" "+key.Form) + "`"
		if key.Short != "" {
			flags = "`-" + key.Short + "`, " + flags
		}
		fmt.Fprintf(&rows, "| %s | %s | %s |\n", flags, key.Default, strings.ToUpper(key.Help[:1])+key.Help[1:])
	}
	doc, err := os.ReadFile(path)
	before, rest, _ := strings.Cut(string(doc), heading)
	_, after, _ := strings.Cut(rest, "\n\n")
	want := before + heading + rows.String() + "\n" + after
	if err == nil && *update {
		err = os.WriteFile(path, []byte(want), 0o666)
	} else if string(doc) != want {
		t.Error("docs/commands.md is out of date; run go test ./atlas/internal/settings -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzProject(f *testing.F) {
	seed, err := os.ReadFile("../../build/testdata/project-v1.toml")
	if err != nil {
		f.Fatal(err)
	}
	for end := range len(seed) + 1 {
		_, _ = ParseProject(seed[:end], "nowhere")
	}
	f.Add(seed)
	f.Add(newProject("art"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := ParseProject(data, "nowhere"); err == nil && (len(p.Source) == 0 || p.Output == "") {
			t.Errorf("accepted %+v", p)
		}
	})
}
