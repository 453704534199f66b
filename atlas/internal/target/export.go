package target

import (
	"cmp"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// Export makes the metadata in each format.
func (t *Target) Export(out *output.Folder) error {
	a, formats := t.Layout.Atlas, t.recipe.Formats
	t.exported = t.output(out)
	files, err := t.exported.Export(formats, a)
	if err == nil && t.naming.Hashed {
		t.exported.Hash = hashOf(files)
		files, err = t.exported.Export(formats, a)
	}
	for _, file := range files {
		text := artifact.Text(file.Name, artifact.Metadata, file.Data)
		if file.Name == t.exported.Name+sidecarExt || t.listed == nil {
			t.add(text)
		} else { // it is for an engine or a compiler, and not for package store
			t.Files = append(t.Files, text)
		}
	}
	for _, warning := range interop.Warnings(formats, a) {
		t.Notes = append(t.Notes, diag.Diagnostic{Text: warning})
	}
	return err
}

// output describes the target's files to the formats.
func (t *Target) output(out *output.Folder) interop.Output {
	names := t.naming.data
	existing, _ := fs.Sub(out.FS(), cmp.Or(names.Folder, ".")) // the recipe has checked the name
	name := t.naming.Name + t.naming.Variant
	if names.Data != nil {
		name = names.Name
	}
	return interop.Output{
		Name: name, DataName: names.Data, PageName: names.Page, Ext: names.DataExt,
		Existing: existing, Folder: inProject(out.Path(names.Folder)),
		Bundled: t.listed != nil,
		// Without a gutter, any other filter would show a sprite's neighbours.
		PixelArt: t.options.Nearest || t.options.Padding < 2 && t.options.MipLevels == 0,
	}
}

// pagesToKeep returns the earlier layout, if a format needs sprites to stay on their pages.
func (t *Target) pagesToKeep(out *output.Folder) *atlas.Atlas {
	sprites := make([]*atlas.Sprite, len(t.pieces))
	for i := range sprites {
		sprites[i] = &t.pieces[i].Sprite
	}
	return t.output(out).PagesToKeep(t.recipe.Formats, sprites)
}

func hashOf(files []atlas.File) string {
	var sums []byte
	for _, file := range files {
		sum := cache.Hash(file.Data)
		sums = append(sums, sum[:]...)
	}
	sum := cache.Hash(sums)
	return hex.EncodeToString(sum[:])[:pack.HashDigits]
}

// inProject returns a folder's path within its Unity project, which is the same
// on every machine. A project is known by its ProjectSettings folder, or else
// by Assets. Outside one, only the folder's own name is the same everywhere.
func inProject(dir string) string {
	dir, _ = filepath.Abs(dir) // it fails only without a working folder, as the build then does
	parts := strings.Split(filepath.ToSlash(dir), "/")
	start := len(parts) - 1
	for i, part := range slices.Backward(parts) {
		if part != "Assets" && part != "Packages" {
			continue
		}
		if _, err := os.Stat(filepath.FromSlash(strings.Join(parts[:i], "/") + "/ProjectSettings")); err == nil {
			return strings.Join(parts[i:], "/")
		}
		if parts[start] != "Assets" && parts[start] != "Packages" {
			start = i
		}
	}
	return strings.Join(parts[start:], "/")
}
