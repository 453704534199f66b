package meta

import (
	"bytes"
	"image"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/atlaspack/atlaspack/atlas"
)

var everyKey = File{
	Version: 1,
	ID:      "0123456789abcdef0123456789abcdef",
	Import: Import{
		Pivot: &[2]float64{0.5, 1}, Borders: &[4]int{1, 2, 3, 4}, Trim: new(false), TrimThreshold: new(8),
		Grid: &[2]int{32, 48}, GridMargin: new(1), GridSpacing: new(2), FPS: new(12.5), KeepColor: new(true),
	},
	Boxes: []Box{{Name: "hit", Rect: &[4]int{4, 2, 8, 12}}, {Name: "hit", Rect: &[4]int{-1, 0, 3, 3}}},
}

func frozen(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/version1.png.toml")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFrozenVersion1(t *testing.T) {
	for name, data := range savedForms(string(frozen(t))) {
		if got, err := Parse(data); err != nil || !reflect.DeepEqual(got, everyKey) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	if _, want, _ := bytes.Cut(frozen(t), []byte("\n")); !bytes.Equal(everyKey.Marshal(), want) {
		t.Errorf("Marshal gave\n%s", everyKey.Marshal())
	}
}

func TestExamplesInTheDocsParse(t *testing.T) {
	page, err := os.ReadFile("../../../docs/inputs.md")
	examples := regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatalf("no examples found: %v", err)
	}
	for _, example := range examples {
		if _, err := Parse(example[1]); err != nil {
			t.Errorf("%s: %v", example[1], err)
		}
	}
	for key := range keysOf(reflect.TypeFor[File]()) {
		if !regexp.MustCompile(`\| .*\b` + key + "]*`").Match(page) {
			t.Errorf("%q is not in the table of keys", key)
		}
	}
}

func TestNewerVersionIsRefused(t *testing.T) {
	_, err := Parse([]byte("sparkle = true\nversion = 2\n"))
	if err == nil || !strings.Contains(err.Error(), "version 2") || !strings.Contains(err.Error(), "update atlaspack") {
		t.Errorf("got %v", err)
	}
}

func TestEmptyFileSetsNothing(t *testing.T) {
	for _, doc := range []string{"", "\n", "\ufeff", "# nothing yet"} {
		if got, err := Parse([]byte(doc)); err != nil || !reflect.DeepEqual(got, File{}) {
			t.Errorf("%q: got %+v, %v", doc, got, err)
		}
	}
}

func TestOutOfRange(t *testing.T) {
	for doc, want := range map[string]string{
		"version = 0":                     "there is no version 0",
		`id = "a\u000Ab"`:                 `"id" must be text on one line`,
		"pivot = [nan, 1]":                `"pivot" is [nan, 1.0]`,
		"content-padding = [-1, 0, 0, 0]": `"content-padding" is [-1, 0, 0, 0]`,
		"borders = [1, -2, 3, 4]":         `"borders" is [1, -2, 3, 4]`,
		"grid = [0, 16]":                  `"grid" is [0, 16]; each must be from 1`,
		"grid-margin = -1":                `"grid-margin" is -1`,
		"grid-spacing = 70000":            `"grid-spacing" is 70000`,
		"trim-threshold = 256":            `"trim-threshold" is 256; it must be from 0 to 255`,
		"\nfps = 0":                       `line 2: "fps" is 0`,
		"fps = nan":                       `"fps" is NaN`,
		"[[box]]\nrect = [0, 0, -1, 1]":   "box 1",
		"[[box]]\nname = 'hit'":           `box 1 ("hit"): "rect" must be`,
		"[[box]]\nfps = 1":                `line 2: unknown key "fps"; it cannot be set in this table, only above the first one`,
	} {
		if _, err := Parse([]byte(doc)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", doc, err, want)
		}
	}
}

func TestOver(t *testing.T) {
	if got := (Import{}).Over(everyKey.Import); !reflect.DeepEqual(got, everyKey.Import) {
		t.Errorf("unset keys were not taken from the base: %+v", got)
	}
	if got := everyKey.Over(Import{Trim: new(true), FPS: new(1.0)}); !reflect.DeepEqual(got, everyKey.Import) {
		t.Errorf("set keys gave way to the base: %+v", got)
	}
}

func TestMarshalKeepsNamesAndNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boxes := []atlas.Box{{Name: rapid.String().Draw(t, "name"), Rect: image.Rect(-2, 3, 4, 9)}}
		want := File{Import: Import{Pivot: &[2]float64{rapid.Float64().Draw(t, "x"), 1}}, Boxes: BoxesOf(boxes)}
		got, err := Parse(want.Marshal())
		if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(got.AtlasBoxes(0), boxes) {
			t.Fatalf("%s gave %+v, %v", want.Marshal(), got, err)
		}
	})
}

func TestSetKeepsEverythingElse(t *testing.T) {
	const box = "# the sword\n[[box]]\nrect = [0, 0, 1, 1]\n"
	for _, test := range []struct {
		before, key string
		value       any
		after       string
	}{
		{"# hé\n", "id", `a"\b`, "# hé\nid = \"a\\\"\\\\b\"\n"},
		{"\ntrim = true # why", "fps", 12, "\ntrim = true # why\nfps = 12\n"},
		{"trim = true\n\n" + box, "id", "a", "trim = true\nid = \"a\"\n\n" + box},
		{"# top\n\n" + box, "trim", false, "# top\n\ntrim = false\n" + box},
		{"  Pivot\t=  [\n0,\n0 ] # feet\nfps = 1\n", "pivot", [2]float64{0.25, 1}, "  Pivot\t=  [0.25, 1.0] # feet\nfps = 1\n"},
		{"# id = 'x'\n'id' = ''\n", "id", "a", "# id = 'x'\n'id' = \"a\"\n"},
		{"id = 'a'\n pivot = [0, 0]\nfps = 1\n", "pivot", nil, "id = 'a'\nfps = 1\n"},
		{"pivot = [0, 0] # feet\n", "pivot", (*[2]float64)(nil), "# feet\n"},
		{"fps = 1\n", "pivot", nil, "fps = 1\n"},
	} {
		want := savedForms(test.after)
		for name, data := range savedForms(test.before) {
			if got, err := Set(data, test.key, test.value); err != nil || !bytes.Equal(got, want[name]) {
				t.Errorf("%s of %q: got %q, %v", name, test.before, got, err)
			}
		}
	}
	if got, err := Set(nil, "id", "a"); err != nil || string(got) != "id = \"a\"\n" {
		t.Errorf("a new file: got %q, %v", got, err)
	}
}

func TestSetRefusesToLeaveABadFile(t *testing.T) {
	for _, doc := range []string{"pivot = ", "version = 2", "pivto = [0, 0]", "fps = 1\n[[box"} {
		if got, err := Set([]byte(doc), "id", "a"); err == nil {
			t.Errorf("%q: got %q", doc, got)
		}
	}
	if got, err := Set(nil, "fps", -1); err == nil {
		t.Errorf("a bad value: got %q", got)
	}
}

func TestNewID(t *testing.T) {
	if a, b := NewID(), NewID(); a == b || !regexp.MustCompile(`^[0-9a-f]{32}$`).MatchString(a) {
		t.Errorf("got %s and %s", a, b)
	}
}

// checkSet holds that a file which parses can be edited, in that key alone.
func checkSet(t *testing.T, data []byte) {
	want, err := Parse(data)
	if err != nil {
		return
	}
	for _, pivot := range []*[2]float64{{0.125, 2}, nil} {
		want.Pivot = pivot
		edited, err := Set(data, "pivot", pivot)
		if got, _ := Parse(edited); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q became %q, %v", data, edited, err)
		}
	}
}

func TestEveryTruncationOfAMetaFile(t *testing.T) {
	for _, data := range savedForms(string(frozen(t))) {
		for n := range data {
			checkSet(t, data[:n])
		}
	}
}

func FuzzParseAndSet(f *testing.F) {
	for _, data := range savedForms(string(frozen(f))) {
		f.Add(data)
	}
	f.Add([]byte("id = '''\na'''\nbox = [{name = 'a', rect = [1, 2, 3, 4]}]"))
	f.Fuzz(checkSet)
}

func TestFramesFindTheirSpritesWhateverFormAccentsHave(t *testing.T) {
	if got := (Animation{Frames: []string{"cafe\u0301"}}).Model(1).Frames[0].Sprite; got != "caf\u00e9" {
		t.Errorf("got %+q", got)
	}
}
