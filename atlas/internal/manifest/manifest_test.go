package manifest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

const frozenDir = "../../store/testdata/v1"

func frozen(t testing.TB) string {
	data, err := os.ReadFile(filepath.Join(frozenDir, Name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheFrozenManifestOpensAndIsWrittenTheSame(t *testing.T) {
	for _, saved := range []string{frozen(t), "\uFEFF" + strings.ReplaceAll(frozen(t), "\n", "\r\n")} {
		m, err := parse([]byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		var needs []string
		for _, b := range m.Needs(m.Home(Key{ByID, "id:logo"})) {
			needs = append(needs, b.Name)
		}
		if want := []string{"forest+menu", "font", "menu"}; !slices.Equal(needs, want) {
			t.Errorf("the logo needs %v, want %v", needs, want)
		}
		for _, f := range m.Files() {
			if !f.In(frozenDir) {
				t.Errorf("%s is not as listed", f.Name)
			}
		}
		if again, err := m.Marshal(); err != nil || string(again) != frozen(t) {
			t.Errorf("wrote %s, %v", again, err)
		}
	}
}

func TestBadManifestsGetErrors(t *testing.T) {
	good := frozen(t)
	m, _ := parse([]byte(good))
	file := m.Files()[0]
	edit := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range [][2]string{
		{edit(`"version":1`, `"version":3,"bundles":7`), "version 3, and this program reads up to 2; upgrade"},
		{"", "empty"},
		{"version https://git-lfs.github.com/spec/v1", "Git LFS"},
		{"<html>", "not a manifest of bundles"},
		{`{"name":"a web app"}`, "not a manifest of bundles"},
		{edit(`"bundles":[`, `"bundles":[null,`), "null"},
		{edit(`"depends":["cave+forest"]`, `"depends":["cave"]`), "not listed before it"},
		{edit(`"name":"font"`, `"name":"cave"`), `bundle "cave" is already`},
		{edit(`"name":"font"`, `"name":"\u001b[2J"`), "text on one line"},
		{edit(`"name":"rock"`, `"name":"tree"`), `sprite "tree" is already`},
		{edit(`"id:rock"`, `"id:tree"`), `sprite ID "id:tree" is already`},
		{edit(`"files":`, `"other":`), "both files and sprites"},
		{edit(file.SHA256, "abc"), "64 hex digits"},
		{edit(file.SHA256, strings.Repeat("0", 64)), "not named after"},
		{edit(`"size":`, `"size":-`), "outside the limit"},
		{edit(`"size":`+strconv.FormatInt(file.Size, 10), `"size":2000000000`), "outside the limit"},
		{edit(`"video_memory":`, `"video_memory":-`), "video memory"},
		{edit(`"bundles":[`, `"bundles":[`+strings.Repeat("{},", limit.Bundles)), "bundles are over the limit"},
		{edit(`"bundles":[`, `"bundles":[`+strings.Repeat("{},", mostObjects)), "objects"},
		{edit(`"bundles":[`, `"bundles":[`+strings.Repeat("0,", mostValues)), "values"},
		{edit(`"sprites":[`, `"sprites":[`+strings.Repeat("{},", limit.Sprites)), "over the limit of 1000000"},
	} {
		if _, err := Parse("here", []byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), "here: ") || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
	for n := range len(strings.TrimSpace(good)) {
		if _, err := parse([]byte(good[:n])); err == nil {
			t.Fatalf("its first %d bytes were taken for a manifest", n)
		}
	}
}

func TestOnlyUnlistedFilesOfOursAreUnneeded(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		return name
	}
	named := func(content string) string { return write(NewFile(".png", []byte(content)).Name, content) }
	stale := named("stale")
	write(Name, stale)
	write("Manifest-1.0.json", `{"version":99,"x":"`+named("of a kept release")+`"}`)
	write(NewFile(".png", []byte("a")).Name, "the user's, whatever its name")
	write("notes.png", "the user's")
	m := &Manifest{Bundles: []*Bundle{{Files: []File{{Name: named("current")}}}}}
	if got := Unneeded(dir, func(name string) bool {
		return slices.ContainsFunc(m.Files(), func(f File) bool { return f.Name == name })
	}, func(string) bool { return false }); !slices.Equal(got, []string{stale}) {
		t.Errorf("got %v, want %s", got, stale)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(frozen(f)))
	f.Add([]byte(`{"format":"atlaspack-bundles","version":1,"bundles":[{"name":"a"},{"name":"b","depends":["a"]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parse(data)
		if err != nil {
			return
		}
		for _, file := range m.Files() {
			if !filepath.IsLocal(file.Name) || filepath.Base(file.Name) != file.Name {
				t.Fatalf("%q leaves the folder", file.Name)
			}
		}
		for _, b := range m.Bundles {
			if needs := m.Needs(b); needs[len(needs)-1] != b {
				t.Fatalf("%q comes before a dependency", b.Name)
			}
		}
		written, _ := m.Marshal()
		again, err := parse(written)
		if err != nil {
			t.Fatal(err)
		}
		if twice, _ := again.Marshal(); !bytes.Equal(twice, written) {
			t.Fatalf("%s became %s", written, twice)
		}
	})
}
