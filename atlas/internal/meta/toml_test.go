package meta

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A side is written as a number or as text.
type side int

func (s *side) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.TrimSuffix(string(text), "px"))
	if err != nil {
		return fmt.Errorf("%s is no size", text)
	}
	*s = side(n)
	return nil
}

type options struct {
	MaxSize *side     `toml:"max-size"`
	Scale   []float64 `toml:"scale"`
	Padding uint8     `toml:"padding"`
}

type bundle struct {
	options
	Sprites []string `toml:"sprites"`
}

type rule struct {
	Match string `toml:"match"`
	Import
}

type project struct {
	options
	Source  []string          `toml:"source"`
	Bundles map[string]bundle `toml:"bundle"`
	Rules   []rule            `toml:"rule"`
}

const projectText = `# Größe
source = "art"
max-size = 512
scale = [1, 0.5]

[bundle.Menu]
sprites = ["ui/**", 'a\b']
max-size = "256px"
scale = 2

[[rule]]
match = "hero/**"
pivot = [0, 1]

[[rule]]
match = "c:\\art"
`

func TestUnmarshalAsEditorsSave(t *testing.T) {
	want := project{
		options: options{MaxSize: new(side(512)), Scale: []float64{1, 0.5}},
		Source:  []string{"art"},
		Bundles: map[string]bundle{"Menu": {options{MaxSize: new(side(256)), Scale: []float64{2}}, []string{"ui/**", `a\b`}}},
		Rules:   []rule{{"hero/**", Import{Pivot: &[2]float64{0, 1}}}, {Match: `c:\art`}},
	}
	for name, doc := range savedForms(projectText) {
		var got project
		if err := Unmarshal(doc, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	var got project
	typed := strings.NewReplacer("max-size", "Max-Size", "source", "SOURCE").Replace(projectText)
	typed = strings.Replace(typed, "[[rule]]", "[[Rule]]", 1)
	if err := Unmarshal([]byte(typed), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("in other letter case: got %+v, %v", got, err)
	}
}

func savedForms(doc string) map[string][]byte {
	windows := strings.ReplaceAll(doc, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) []byte {
		data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(windows))
		return data
	}
	return map[string][]byte{
		"plain": []byte(doc), "CRLF": []byte(windows), "BOM": []byte("\ufeff" + windows),
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	}
}

func TestUnmarshalErrors(t *testing.T) {
	for _, test := range []struct{ doc, want string }{
		{"\nmax_size = 1", `line 2: unknown key "max_size"; did you mean "max-size"?`},
		{"[[rule]]\n\npivto = [0, 1]", `line 3: unknown key "pivto"; did you mean "pivot"?`},
		{"[bundle.a]\nsprite = []", `line 2: unknown key "sprite"; did you mean "sprites"?`},
		{"[[rules]]", `line 1: unknown key "rules"; did you mean "rule"?`},
		{"bundle.a.zzz = 1", `unknown key "zzz"; the keys here are max-size, padding, scale, sprites`},
		{"rule = [{mtch = 'a'}]", `did you mean "match"?`},
		{"[rule]", `line 1: "rule" must be a list of tables, each headed [[rule]]`},
		{"rule = 1", `"rule" must be a list of tables`},
		{"[[bundle]]", `"bundle" must be named tables, each headed [bundle.NAME]`},
		{"[bundle]\nsprites = ['a']", `line 2: "sprites" must be a table, headed [bundle.sprites]`},
		{"[[bundle.a]]", `"a" must be a table, headed [bundle.a]`},
		{"padding.x = 1", `"padding" must be a whole number`},
		{`padding = "2"`, `line 1: "padding" must be a whole number, without quotes`},
		{"padding = 2.5", `"padding" must be a whole number`},
		{"padding = 300", `line 1: "padding" cannot be 300`},
		{"padding = -1", `line 1: "padding" cannot be -1`},
		{"[[rule]]\ngrid-margin = 99999999999999999999", `line 2: "grid-margin" cannot be`},
		{"scale = ['1']", `"scale" must be a list of numbers in [brackets]`},
		{"source = true", `"source" must be a list of "quoted" texts`},
		{"max-size = 'big'", `line 1: "max-size": big is no size`},
		{"max-size = [1]", `"max-size" must be a single value`},
		{"[[rule]]\npivot = [1]", `line 2: "pivot" must be a list of 2 numbers`},
		{"[[rule]]\npivot = [0,5, 1]", `"pivot" must be a list of 2 numbers`},
		{"[[rule]]\npivot = 1", `"pivot" must be a list of 2 numbers`},
		{"[[rule]]\ntrim = 'no'", `"trim" must be true or false`},
		{"padding = 1\nPadding = 2", `line 2: "padding" is set twice`},
		{"[bundle.a]\n[bundle.a]", `line 2: "a" is set twice`},
		{"padding = 010", "line 1: cannot read"},
		{"padding = 1__0", "line 1: cannot read"},
		{"scale = 1e999", `"scale" cannot be 1e999`},
		{`source = "C:\Users\me"`, "line 1: a backslash"},
		{`source = "art\tiles"`, `line 1: "source": a backslash`},
		{`source = ["a", "art\new"]`, "a backslash"},
		{`source = "art\"`, "a backslash"},
		{"source = “art”", "curly quotes"},
		{"source\u00a0= 'art'", "no-break space"},
		{"\n# Gr\xf6\xdfe", "line 2: the text is not UTF-8"},
		{"padding = 1\rscale = 1\r", "lines end in CR alone"},
		{"source = art", "line 1: cannot read `source = art`"},
		{"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
		{"scale = " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "must be a list of numbers"},
		{"scale = " + strings.Repeat("[", 1<<20), "line 1: cannot read"},
		{strings.Repeat("#", limit.SettingsBytes+1), "over the limit"},
	} {
		if err := Unmarshal([]byte(test.doc), new(project)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60q: got %v, want %s", test.doc, err, test.want)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add([]byte(projectText))
	f.Add([]byte("source = ['a']\n[bundle.a]\npadding = 1\n[[rule]]\nfps = 2\ngrid = [1, 2]"))
	f.Add([]byte("bundle = {a = {scale = [1_0.5, 0x10], max-size = 2}}\nrule = [{trim = true}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got project
		err := Unmarshal(data, &got)
		for _, goWord := range []string{"meta.", "float64", "uint8", "struct"} {
			if err != nil && strings.Contains(err.Error(), goWord) && !strings.Contains(string(data), goWord) {
				t.Errorf("the error speaks of Go: %v", err)
			}
		}
		// Where the library's own binding also accepts the file, the two agree.
		var want project
		if err == nil && bytes.Equal(bytes.ToLower(data), data) && toml.Unmarshal(data, &want) == nil &&
			!cmp.Equal(got, want, cmp.AllowUnexported(got, bundle{}), cmpopts.EquateEmpty(), cmpopts.EquateNaNs()) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func BenchmarkUnmarshal(b *testing.B) {
	for _, n := range []int{10, 1000, 30000} {
		var doc []byte
		for i := range n {
			doc = fmt.Appendf(doc, "[bundle.b%d]\nsprites = 'a'\n[[rule]]\nmatch = 'a'\n", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.SetBytes(int64(len(doc)))
			for b.Loop() {
				if err := Unmarshal(doc, new(project)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
