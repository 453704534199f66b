package interop

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// An Output says what an atlas's files are called, and where they will lie.
type Output struct {
	// Name is the atlas's base name, such as "game" or "game@0.5x".
	Name string
	// Hash, if there is one, follows Name in the names of the metadata files.
	Hash string
	// Existing is the output folder, and may be nil. Unity's identifiers and
	// settings, Godot's settings and the name of a Go package are taken from there.
	Existing fs.FS
	// Folder is the output folder's slash-separated path in the game's project,
	// such as "Assets/UI". It keeps the GUIDs of two folders apart in Unity.
	Folder string
	// PixelArt asks for the nearest filter, in the formats that set one.
	PixelArt bool
	// Bundled says that [Manifests] will list the atlas, so it needs no list of its own.
	Bundled bool

	// DataName and PageName, if set, give the names of each page's metadata and
	// picture without their extensions, where those do not follow from Name.
	DataName, PageName func(page int) string
	// Ext, if there is one, takes the place of the format's own extension.
	Ext string
}

// Export is [Output.Export] for an output with only a name and an existing folder.
func Export(formats []Format, a *atlas.Atlas, name string, existing fs.FS) ([]atlas.File, error) {
	return Output{Name: name, Existing: existing}.Export(formats, a)
}

// Export returns the metadata files of a in each format, under names relative
// to the output folder. It needs the pages' file names but not their pixels.
//
// An atlas that breaks the formats' [Needs], or a name that one of them cannot
// hold, is refused with the reason.
func (o Output) Export(formats []Format, a *atlas.Atlas) ([]atlas.File, error) {
	shared, err := share(formats)
	if err != nil {
		return nil, err
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	for _, f := range formats {
		if err := f.check(a); err != nil {
			return nil, err
		}
	}
	j := emit.NewJob(a, emit.Output(o))
	for _, f := range shared {
		if err := f.write(j, a); err != nil {
			return nil, fmt.Errorf("format %s: %w", f.Name, err)
		}
	}
	lists, err := o.ownManifests(formats, a)
	if err != nil {
		return nil, err
	}
	files := slices.Concat(j.Files, lists)
	return files, checkDistinct(a, files)
}

// write adds the format's files under their usual names. If the game chooses
// among several textures, each also gets files with its tag in their names.
func (f Format) write(j *emit.Job, a *atlas.Atlas) error {
	j.Atlas, j.Suffix = a, cmp.Or(j.Ext, f.Suffix)
	if f.Name == native || f.pageless {
		return f.writer.Write(j)
	}
	used, err := f.uses(a.StoredTextures())
	if err != nil {
		return err
	}
	j.Atlas = fallback(used).view(a)
	if err := f.writer.Write(j); err != nil || len(used) == 1 {
		return err
	}
	for _, t := range used {
		j.Atlas, j.Suffix = t.view(a), t.tag()+cmp.Or(j.Ext, f.Suffix)
		if err := f.writer.Write(j); err != nil {
			return err
		}
	}
	return nil
}

// Warnings returns a line for each thing in a that the formats hold, but that
// their engines would not use as one might expect.
func Warnings(formats []Format, a *atlas.Atlas) []string {
	var lines []string
	for _, f := range formats {
		if f.writer.Warn != nil && len(a.Animations) > 0 {
			lines = append(lines, f.writer.Warn(emit.NewJob(a, emit.Output{}))...)
		}
	}
	return lines
}
