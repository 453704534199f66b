package target

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// earlierLayout returns the metadata that the target has in the output, or nil
// if it has none.
func (t *Target) earlierLayout(out *output.Folder) (*atlas.Atlas, error) {
	own, others, err := t.earlierFiles(out)
	if err != nil {
		return nil, err
	}
	for i, file := range slices.Concat(own, others) {
		earlier, err := out.TakeOver(file)
		if earlier != nil {
			return earlier, nil
		}
		if err != nil && i < len(own) {
			return nil, diag.Errorf(out.Dir, "keep-layout cannot read the layout there: %w; restore it, or run once without keep-layout", err)
		}
	}
	return nil, nil
}

// earlierFiles returns where the earlier layout may be: in the formats being
// written, the native one first, or else in another, as another tool's may be.
func (t *Target) earlierFiles(out *output.Folder) (own, others []string, err error) {
	if t.naming.byContent {
		installed, err := out.Manifest(t.naming.folder)
		if installed == nil {
			return nil, nil, err
		}
		was := installed.Home(manifest.Key{Kind: manifest.ByName, Text: t.listed.Name})
		if was != nil && was.Atlas() != "" {
			own = []string{path.Join(t.naming.folder, was.Atlas())}
		}
		return own, nil, nil
	}
	name := t.naming.Name + t.naming.Variant
	if data := t.naming.data; data.Data != nil {
		name = path.Join(data.Folder, data.Data(0))
		if data.DataExt != "" {
			return []string{name + data.DataExt}, nil, nil
		}
	}
	if t.naming.Hashed {
		return t.hashedFiles(out, name), nil, nil
	}
	if t.naming.Embed {
		own = []string{name + singleFileExt}
	}
	for _, format := range interop.Formats() {
		file, importable := format.Main(name)
		switch {
		case !importable:
		case slices.ContainsFunc(t.recipe.Formats, func(f interop.Format) bool { return f.Name == format.Name }):
			own = append(own, file)
		default:
			others = append(others, file)
		}
	}
	return own, others, nil
}

// hashedFiles returns the importable files that have a hash after the name.
func (t *Target) hashedFiles(out *output.Folder, name string) (files []string) {
	for _, format := range t.recipe.Formats {
		if format.Importable {
			// A bundle's file name has none of a pattern's signs, nor has a suffix.
			found, _ := fs.Glob(out.FS(), name+"."+strings.Repeat("[0-9a-f]", pack.HashDigits)+format.Suffix)
			files = append(files, found...)
		}
	}
	return files
}

// followRenames gives the sprites of an earlier atlas, which may be nil, the
// names that they have now: by ID, or without the extension that other tools keep.
func followRenames(earlier *atlas.Atlas, pieces []pack.Piece) {
	if earlier == nil {
		return
	}
	current, byID := make(map[string]bool, len(pieces)), map[string]string{}
	for i := range pieces {
		s := &pieces[i].Sprite
		current[s.Name] = true
		if s.ID != "" {
			byID[s.ID] = s.Name
		}
	}
	for i := range earlier.Sprites {
		s := &earlier.Sprites[i]
		if name, ok := byID[s.ID]; ok {
			s.Name = name
		} else if !current[s.Name] {
			s.Name = source.Stem(norm.NFC.String(s.Name))
		}
	}
}
