package interop

import (
	"encoding/json"
	"encoding/xml"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

var hostileNames = []string{
	`"`, `'`, `\`, `a\"b`, "<a>", "]]>", "&amp;", "&#10;", "</style>", "*/", "a\nb", "a\r\nb", "\t", "\x00", "\x7f", "\u0085", "\u2028", "\uFEFFa",
	" a", "a ", "a: b", "- a", "#a", "null", "1e3", "007", "{a}", "[a]", "%s", "{{.}}", "`", "é", "e\u0301", "😀", "..", "../a", "/a", `C:\a`,
	"CON", "aux.x", "a/", "a//b", ".a", "size", "a_1", "__proto__", strings.Repeat("long ", 300) + "name",
}

// nameIn finds the only sprite's name with a parser that is not ours.
func nameIn(t rapid.TB, format string, folder fstest.MapFS) string {
	file, _ := must(Lookup(format)).Main("game")
	data := folder[file].Data
	var err error
	switch format {
	case "json-array":
		var doc struct{ Frames []struct{ Filename string } }
		if err = json.Unmarshal(data, &doc); err == nil {
			return doc.Frames[0].Filename
		}
	case "starling":
		var doc struct {
			SubTexture struct {
				Name string `xml:"name,attr"`
			}
		}
		if err = xml.Unmarshal(data, &doc); err == nil {
			return doc.SubTexture.Name
		}
	case "cocos":
		var doc struct {
			Keys []string `xml:"dict>dict>key"`
		}
		if err = xml.Unmarshal(data, &doc); err == nil {
			return doc.Keys[0]
		}
	case "unity":
		return parseUnity(t, data).TextureImporter.SpriteSheet.Sprites[0].Name
	case "go":
		var parsed *ast.File
		if parsed, err = parser.ParseFile(token.NewFileSet(), file, data, 0); err == nil {
			return must(strconv.Unquote(parsed.Decls[2].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0].(*ast.BasicLit).Value))
		}
	default:
		return must(LoadMetadata(folder, file)).Sprites[0].Name
	}
	t.Fatalf("%s: %v in\n%s", format, err, data)
	return ""
}

var (
	cssRule   = regexp.MustCompile(`^\.(?:[\pL\p{Nd}_-]|\\[0-9a-f]+ |\\[/.@+-])+ \{ [^{}<]* \}\n$`)
	godotName = regexp.MustCompile(`\n"name": &?"(?:[^"\\\n]|\\.)*",\n"speed"`)
)

// checkName exports a sprite and an animation of that name in every format.
// Each must refuse it, or keep it as text and inside the output folder.
func checkName(t rapid.TB, name string) {
	for _, f := range Formats() {
		if f.Grid { // a tileset holds no names
			continue
		}
		files, err := Export([]Format{f}, gem(named(name), animated(name)), "game", nil)
		if err != nil {
			if f.writer.CheckName == nil && f.Suffix != ".tres" {
				t.Errorf("%s refused %q: %v", f.Name, name, err)
			}
			continue
		}
		folder := folderOf(files)
		for file := range folder {
			if !fs.ValidPath(file) || strings.ContainsAny(file, `\:`) {
				t.Errorf("%s writes %q", f.Name, file)
			}
		}
		switch f.Suffix {
		case ".css":
			if rule := slices.Collect(strings.Lines(string(files[0].Data)))[2]; !cssRule.MatchString(rule) {
				t.Errorf("%q gives the rule %q", name, rule)
			}
		case ".tres":
		default:
			if got := nameIn(t, f.Name, folder); got != name {
				t.Errorf("%s turns %q into %q", f.Name, name, got)
			}
			if file, importable := f.Main("game"); importable && must(LoadMetadata(folder, file)).Sprites[0].Name != name {
				t.Errorf("%s does not give %q back", f.Name, name)
			}
		}
	}
	if files := must(Export(formats("godot"), gem(animated(name)), "game", nil)); !godotName.Match(files[1].Data) {
		t.Errorf("%q gives\n%s", name, files[1].Data)
	}
}

func TestNamesStayTextAndStayInside(t *testing.T) {
	for _, name := range hostileNames {
		checkName(t, name)
	}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(hostileNames), rapid.StringN(1, 4, -1)), 1, 3).Draw(t, "parts")
		checkName(t, strings.Join(parts, ""))
	})
}
