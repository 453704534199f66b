package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// earlierLayout returns the metadata of the existing output, or nil if there
// is none. It prefers the formats being written, and of those the native one.
func (b *builder) earlierLayout(r *recipe, name string) (*atlas.Atlas, error) {
	var own, others []string
	for _, format := range interop.Formats() {
		file, importable := format.Main(name)
		switch {
		case !importable:
		case !r.embed && slices.ContainsFunc(r.formats, func(f interop.Format) bool { return f.Name == format.Name }):
			own = append(own, file)
		default:
			others = append(others, file)
		}
	}
	if r.embed {
		own = []string{name + singleFileExt}
	}
	for i, file := range slices.Concat(own, others) {
		if _, err := os.Stat(b.outputPath(file)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		earlier, err := interop.LoadMetadata(os.DirFS(b.dir), file)
		if err == nil {
			return earlier, nil
		} else if i < len(own) {
			return nil, fmt.Errorf("keep-layout cannot read the layout in %s: %w; restore it, or run once without keep-layout", b.dir, err)
		}
	}
	return nil, nil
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
		if current[s.Name] = true; s.ID != "" {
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
