package output

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// This file knows Godot's file for each sprite when there is no record. Users
// copy and edit such files, and a copy has the mark too. But it shows some of
// the same pixels as the file that it was copied from, where a build gives each
// sprite a place of its own.

// resourceFolders follow the atlas's name.
var resourceFolders = regexp.MustCompile(`^(@[0-9.]+x)?\.(sprites|styles)$`)

// resourceForm matches a whole file as a build writes it, and takes its page and place.
var resourceForm = regexp.MustCompile(`\A\[gd_resource [^\n]*\n\n;[^\n]*\n\[ext_resource type="\w+" path="(?:\.\./)+([^"/]+)" id="?\d+"?\]\n\n\[resource\]\n` +
	`\w+ = ExtResource\("?\d+"?\)\nregion(?:_rect)? = Rect2\((\d+, \d+, \d+, \d+)\)\n(?:(?:\w*margin\w*|metadata/pivot|__meta__) = [^\n]*\n)*`)

type resource struct {
	name, page string
	place      image.Rectangle
	unedited   bool
}

// recogniseResources claims the files in a folder that show a place on one of
// the record's pages which no other file there does.
func (f *Folder) recogniseResources(r record, folder string) {
	var all []resource
	_ = fs.WalkDir(os.DirFS(f.Dir), folder, func(name string, _ fs.DirEntry, _ error) error {
		content := withLF(disk.Head(f.Path(name)))
		match := resourceForm.FindSubmatch(content)
		if _, marked := interop.Marked(name, content); marked && match != nil {
			var at, size image.Point
			_, _ = fmt.Sscanf(string(match[2]), "%d, %d, %d, %d", &at.X, &at.Y, &size.X, &size.Y)
			all = append(all, resource{name, string(match[1]), image.Rectangle{at, at.Add(size)}, len(match[0]) == len(content)})
		}
		return nil
	})
	slices.SortFunc(all, func(a, b resource) int { return cmp.Or(cmp.Compare(a.page, b.page), a.place.Min.Y-b.place.Min.Y) })
	shared := make([]bool, len(all))
	for i, a := range all {
		for j := i + 1; j < len(all) && all[j].page == a.page && all[j].place.Min.Y < a.place.Max.Y; j++ {
			if all[j].place.Overlaps(a.place) {
				shared[i], shared[j] = true, true
			}
		}
		if a.unedited && !shared[i] && r.has(a.page, pictureEntry) {
			f.claim(r, a.name, textEntry)
		}
	}
}
