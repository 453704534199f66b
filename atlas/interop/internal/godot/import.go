package godot

import (
	"regexp"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// importSuffix is what the file of a page's import settings adds to its name.
const importSuffix = ".import"

const (
	fixAlphaKey = "process/fix_alpha_border="
	noFixAlpha  = fixAlphaKey + "false"
)

var fixAlpha = regexp.MustCompile(`(?m)^` + fixAlphaKey + `\w*`)

// importSettings stops Godot's importer from painting colour under the clear
// pixels of premultiplied pages, where it would be drawn as a halo. The editor
// fills in the rest of a new file, and the rest of an existing one stays.
func (g syntax) importSettings(j *emit.Job) {
	if !j.Premultiplied || j.Texture().BlockSide() > 0 {
		return
	}
	for _, page := range j.Pages {
		file := page.File + importSuffix
		switch old := string(j.ReadExisting(file)); {
		case fixAlpha.MatchString(old):
			j.Print(fixAlpha.ReplaceAllString(old, noFixAlpha))
		case strings.Contains(old, "[params]"):
			j.Print(strings.Replace(old, "[params]", "[params]\n"+noFixAlpha, 1))
		case old != "":
			j.Printf("%s\n[params]\n\n%s\n", old, noFixAlpha)
		default:
			j.Printf("[remap]\n\n%simporter=\"texture\"\ntype=%q\n\n[params]\n\n%s\n", mark, g.imported, noFixAlpha)
		}
		j.Finish(file)
	}
}
