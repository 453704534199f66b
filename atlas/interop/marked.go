package interop

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// Marked reports whether a file's content carries the mark that [Export] gives
// it, and which page the file describes: 0 for the first or for a whole atlas.
//
// A libGDX or Spine .atlas has no room for a mark, and a template's output has
// none. A Unity .meta file has one unless its userData was in use, and reports
// page 0, since it belongs to the picture that it is named after.
func Marked(file string, data []byte) (page int, ok bool) {
	data, err := text.Decode(data)
	if err != nil {
		return 0, false
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	ext := cmp.Or(strings.ToLower(path.Ext(file)), ".")
	for _, f := range table {
		if f.writer.Mark == nil || ext != path.Ext(f.Suffix) && ext != f.writer.Merges {
			continue
		}
		match := f.writer.Mark.FindSubmatch(data)
		if len(match) > 1 {
			page, _ = strconv.Atoi(string(match[1]))
		}
		if match != nil {
			return page, true
		}
	}
	return 0, false
}

// Merges reports whether a file that [Export] returns is one that an engine's
// editor also writes, as Unity does a .meta file and Godot a .import file.
// Export has then kept all that the existing file says but its own part.
func Merges(file string) bool {
	return slices.ContainsFunc(table, func(f Format) bool { return f.writer.Merges != "" && strings.HasSuffix(file, f.writer.Merges) })
}
