package emit

import (
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Manifest writes the file from which an engine loads scenes by name.
type Manifest struct {
	// Name is that of its file, before the scale and the extension.
	Name string
	// EachScale says that the engine cannot choose a scale, so each has a file.
	EachScale bool
	// ForBlocks says that the engine needs one for any atlas in blocks.
	ForBlocks bool
	Write     func(scenes []Scene) ([]byte, error)
}

// A Scene is the atlases that a game loads by one name.
type Scene struct {
	Name    string
	Sources []Source
}

// A Source is the main metadata file of an atlas at one scale and in one
// texture. Those of one atlas are listed together, the preferred texture first.
type Source struct {
	// Atlas is the name that all its sources share.
	Atlas string
	// Stem is what the names of its files start with.
	Stem, File string
	Scale      float64
	Texture    atlas.Texture
	// Tag is the texture's extension, such as "astc" or "webp".
	Tag           string
	Premultiplied bool
}

// ByAtlas returns the sources of each atlas.
func (s Scene) ByAtlas() (groups [][]Source) {
	for i, source := range s.Sources {
		if i == 0 || source.Atlas != s.Sources[i-1].Atlas {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], source)
	}
	return groups
}

// SceneList is the manifest for an engine that has none of its own: the names
// of each scene's atlases, to which a game adds its format's extension.
var SceneList = Manifest{Name: "scenes", EachScale: true, Write: func(scenes []Scene) ([]byte, error) {
	lines := make([]string, len(scenes))
	for i, scene := range scenes {
		var stems []string
		for _, sources := range scene.ByAtlas() {
			stems = append(stems, QuoteJSON(sources[0].Stem))
		}
		lines[i] = QuoteJSON(scene.Name) + ":[" + strings.Join(stems, ",") + "]"
	}
	return fmt.Appendf(nil, "{\"scenes\":{\n%s\n},\n"+`"meta":{"app":%q,"page":0}}`+"\n", strings.Join(lines, ",\n"), Generator), nil
}}
