package interop

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

// regionsMark follows a page's name in a .atlas file, which has no room for a comment.
const regionsMark = ".png\nsize:"

// pageMarks give, by extension, the text that proves a file to be a given page's.
var pageMarks = map[string]func(page int) string{
	".json":  func(page int) string { return jsonMark(page) + "}" },
	".xml":   starlingMark,
	".plist": cocosMark,
}

// IsMetadata reports whether an existing file, under a name that [Export]
// gives to a built-in format, is the metadata of an atlas, from atlaspack or
// another tool. Anything else there is the user's own.
func IsMetadata(existing fs.FS, name string) bool {
	ext := path.Ext(name)
	if strings.HasSuffix(name, sidecarSuffix) || ext == godotExt && path.Dir(name) != "." {
		return true // nothing else has such a name
	}
	data := readExisting(existing, name)
	has := func(mark string) bool { return bytes.Contains(data, []byte(strings.TrimSpace(mark))) }
	switch ext {
	case ".css":
		return has(cssMark)
	case ".go":
		return has(goMark)
	case unitySuffix:
		return has(unityMark)
	case godotExt:
		// Godot drops comments when it saves a resource again.
		return has(godotMark) || has(`"SpriteFrames"`) && has(strings.TrimSuffix(name, ext)+godotSprites+"/")
	}
	// Marks come first, as a file of ours may be damaged by a merge.
	if mark := pageMarks[ext]; mark != nil {
		if anyPage, _, _ := strings.Cut(mark(0), "0"); has(anyPage) {
			return true
		}
	} else if has(strings.ReplaceAll(regionsMark, "\n", "\r\n")) || has(regionsMark) {
		return true
	}
	r := &reader{Atlas: &atlas.Atlas{Scale: 1}, fsys: existing, name: name, file: name}
	return r.parse(data) == nil && len(r.Sprites) > 0
}
