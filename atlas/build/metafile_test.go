package build

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

// metaFilesOf builds the art, and returns a function that edits it. An edit is
// written "key value name...", of sprites or, after "@", of animations.
func metaFilesOf(t *testing.T, s Settings) func(edit string) (*Change, error) {
	t.Helper()
	job := artJob(s)
	job.Mode, job.Detail = InMemory, true
	result, err := Run(t.Context(), job)
	must(t, err)
	return func(edit string) (*Change, error) {
		words := strings.Fields(edit)
		e := Edit{Key: words[0], Value: json.RawMessage(words[1]), Sprites: words[2:]}
		if words[2] == "@" {
			e.Sprites, e.Animations = nil, words[3:]
		}
		return result.MetaFiles.Apply(e)
	}
}

func TestEditsChangeOneKeyOfWhatTheFileHolds(t *testing.T) {
	const (
		rest    = "\ufeff# by the door\r\nid = 'a1' # stays\r\n"
		grid    = "grid = [4, 4]\n"
		common  = grid + "\n[[box]]\nname = 'hit' # all\nrect = [0, 0, 1, 1]\n"
		spelled = "[[animation]]\nname = 'x'\nframes = 'a'\n\n[[animation]]\nname = 'y'\nframes = 'b'\n"
	)
	for _, c := range []struct{ before, edit, after string }{
		{rest, "pivot [0.5,1] a", rest + "pivot = [0.5, 1.0]\r\n"},
		{"", "pivot [null,1] a", "pivot = [0.25, 1.0]\n"}, // x is the project's
		{"pivot = [1, 1]\n", "pivot null a", ""},
		{"borders = [1, 2, 3, 4]", "borders [99,null,null,-1] a", "borders = [5, 2, 3, 0]"},
		{grid, "borders [3,3,3,3] a/0", grid + "borders = [3, 3, 1, 1]\n"},
		{"", "trim false a", "trim = false\n"},
		{"", `box {"name":"hit","rect":[1,2,3,4]} a`, "[[box]]\nname = \"hit\"\nrect = [1, 2, 3, 4]\n"},
		{common, `box {"name":"hit","rename":"it"} a/0 a/1 a/2 a/3`, strings.Replace(common, "'hit'", `"it"`, 1)},
		{common, `box {"name":"hit","rect":[2,null,null,null]} a/3`, common + "\n[[box]]\nname = \"hit\"\nrect = [2, 0, 1, 1]\nframe = 3\n"},
		{common, `box {"name":"hit","remove":true} a/0 a/1 a/2 a/3`, grid},
		{grid, `direction "reverse" @ a`, grid + "direction = \"reverse\"\n"},
		{spelled, "fps 8 @ y", spelled + "ms = [125.0]\n"},
	} {
		files := tree{"art/a.png": tile(8, 0), "art/b.png": tile(8, 1)}
		if c.before != "" {
			files["art/a.png.toml"] = c.before
		}
		workspace(t, files)
		s := Settings{Scale: []float64{0.5}, SpriteSettings: SpriteSettings{Pivot: &[2]float64{0.25, 0.25}}}
		change, err := metaFilesOf(t, s)(c.edit)
		must(t, err)
		if got, exists := read(t, "art")["a.png.toml"]; got != c.after || exists != (c.after != "") {
			t.Errorf("%s made %q of %q, want %q", c.edit, got, c.before, c.after)
		}
		built(t, artJob(s))
		_, err = change.Undo()
		must(t, err)
		wantEqual(t, read(t, "art")["a.png.toml"], c.before)
	}
}

func TestAFramesOwnBoxesReplaceTheCommonOnes(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0), "art/a.png.toml": "grid = [8, 4]\n" +
		"[[box]]\nname = 'all'\nrect = [0, 0, 1, 1]\n[[box]]\nname = 'second'\nrect = [0, 0, 1, 1]\nframe = 1\n"})
	var names []string
	for _, s := range built(t, artJob(Settings{})).Sprites {
		for _, box := range s.Boxes {
			names = append(names, s.Name+" "+box.Name)
		}
	}
	wantEqual(t, strings.Join(names, ", "), "a/0 all, a/1 second")
}

func TestAnEditThatCannotBeWhollySavedChangesNothing(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0), "art/b.png": tile(8, 1), "art/c.png": tile(8, 2), "art/c.png.toml": "fps = 5", "art/d.png": tile(8, 3)})
	apply := metaFilesOf(t, Settings{SpriteSettings: SpriteSettings{Pivot: &[2]float64{}}})
	must(t, os.WriteFile("art/b.png.toml", []byte("pivot = [0.5"), 0o666))
	must(t, os.Chmod("art/c.png.toml", 0o444))
	must(t, os.Remove("art/d.png"))
	files := read(t, ".")
	for edit, want := range map[string]string{
		"pivot [1,1] a b": "b.png.toml", "pivot [1,1] a c": "read-only", "pivot [1,1] a d": "has gone", "pivot [1,1] a ../a": "no sprite",
		"pivot null a": "comes from the settings", "trim-threshold 256 a": "from 0 to 255", "trim 3 a": "cannot be 3", `id "x" a`: "cannot be edited",
		"fps 5 @ a": "no animation", `box {"name":"","rect":[0,0,-1,1]} a`: "negative",
	} {
		_, err := apply(edit)
		wantError(t, err, want)
	}
	wantSameFiles(t, read(t, "."), files)
}

func TestAnEditOfManyFilesChangesAllOrNone(t *testing.T) {
	files, edit := tree{}, "pivot [1,1]"
	for i := range 200 {
		name := fmt.Sprintf("%d/s%dx", i%3, i)
		files["art/"+name+".png"], edit = tile(2, 0), edit+" "+name
		if i%2 == 0 {
			files["art/"+name+".png.toml"] = "pivot = [0, 0]\n"
		}
	}
	workspace(t, files)
	apply, before := metaFilesOf(t, Settings{}), read(t, ".")
	const last = "art/0/s198x.png.toml"
	must(t, os.Chmod(last, 0o444))
	_, err := apply(edit)
	wantError(t, err, "read-only")
	wantSameFiles(t, read(t, "."), before)

	must(t, os.Chmod(last, 0o666))
	change, err := apply(edit)
	must(t, err)
	for _, s := range built(t, artJob(Settings{})).Sprites {
		wantEqual(t, *s.Pivot, atlas.Pivot{X: 1, Y: 1})
	}
	_, err = change.Undo()
	must(t, err)
	must(t, os.RemoveAll("out"))
	wantSameFiles(t, read(t, "."), before)
}

func TestEditsFindMetaFilesAsABuildDoes(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0), "common.toml": "fps = 5\n", "art/Hero.png": tile(8, 1), "art/hero.png.TOML": "fps = 6\n"})
	symlink(t, "../common.toml", "art/a.png.toml")
	_, err := metaFilesOf(t, Settings{})("pivot [1,1] a Hero")
	must(t, err)
	files := read(t, ".")
	wantEqual(t, files["common.toml"]+files["art/hero.png.TOML"], "fps = 5\npivot = [1.0, 1.0]\nfps = 6\npivot = [1.0, 1.0]\n")
	wantEqual(t, *built(t, artJob(Settings{})).Sprites[0].Pivot, atlas.Pivot{X: 1, Y: 1})
}

func TestUndoAndRedoRestoreEveryByte(t *testing.T) {
	workspace(t, tree{"art/a_1.png": tile(8, 0), "art/a_2.png": tile(8, 1), "art/a_2.png.toml": "\ufeff# ours\r\npivot=[0,0] # low"})
	apply, random := metaFilesOf(t, Settings{}), rand.New(rand.NewPCG(1, 2))
	edits := []string{
		"pivot [null,N] a_1 a_2", "pivot null a_1", "borders [N,null,N,null] a_2", "borders null a_2", "repeat N @ a",
		`box {"name":"N","rect":[N,0,1,1]} a_1 a_2`, `box {"name":"N","remove":true} a_2`,
	}
	states, changes := []tree{read(t, "art")}, []*Change{}
	for range 60 {
		change, err := apply(strings.ReplaceAll(edits[random.IntN(len(edits))], "N", fmt.Sprint(random.IntN(4))))
		must(t, err)
		states, changes = append(states, read(t, "art")), append(changes, change)
	}
	for range 2 { // all the way back, and then forward
		slices.Reverse(states)
		slices.Reverse(changes)
		for i := range changes {
			var err error
			changes[i], err = changes[i].Undo()
			must(t, err)
			wantSameFiles(t, read(t, "art"), states[i+1])
		}
	}
}

func TestANewProjectBuildsWhatItsFlagsDid(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(8, 0)})
	flags := Settings{MaxSize: &Size{X: 64, Y: 32}, Scale: []float64{0.5}, NoTrim: new(true)}
	_, err := Run(t.Context(), Job{Inputs: []string{"art"}, Output: "out/game", Flags: flags})
	must(t, err)
	change, err := ProjectEditor{File: "art/atlaspack.toml", Inputs: []string{"art"}, Output: "out/game", Flags: flags}.Create()
	must(t, err)
	job, err := LoadProject("art")
	must(t, err)
	result, err := Run(t.Context(), job)
	must(t, err)
	wantEqual(t, result.UpToDate(), true)
	_, err = change.Undo()
	must(t, err)
	wantEqual(t, listing(t, "art"), "a.png")
}

// Every key must survive the way from the table to a form, and on to the file.
func TestEverySettingIsSavedAsItIsShown(t *testing.T) {
	workspace(t, tree{"atlaspack.toml": "source = 'art'\nno-trim = true\npivot = [0.5, 1]\ngrid = [8, 4]\nexclude = '{a,b}'\n[[rule]]\nmatch = 'a'\n"})
	project := ProjectEditor{File: "atlaspack.toml"}
	before, _, err := project.Settings("")
	must(t, err)
	for _, setting := range before {
		_, err := project.Set("", setting.Name, setting.Values)
		must(t, err)
	}
	after, _, err := project.Settings("")
	must(t, err)
	for i, setting := range after {
		if !slices.Equal(setting.Values, before[i].Values) || len(setting.Values) > 0 && setting.Origin != "project" {
			t.Errorf("%s was %q, and is %q by the %s", setting.Name, before[i].Values, setting.Values, setting.Origin)
		}
	}
}
