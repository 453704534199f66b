// Package manifest is the stored list of a game's bundles, and the folder of
// files, named by content, that it describes. docs/bundles.md gives the format.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// Name is the manifest's file name.
const Name = "manifest.json"

const (
	format = "atlaspack-bundles"
	// version is the newest that can be read.
	version = 2
	// These bound what a manifest can make the JSON decoder do.
	mostValues  = 3 * limit.Sprites
	mostObjects = limit.Sprites + limit.Sprites/4
)

// A Manifest is a valid set of bundles, indexed. It does not change.
type Manifest struct {
	// Bundles each come after those that they depend on.
	Bundles []*Bundle

	homes [kinds]map[string]*Bundle
}

// A Bundle is an atlas and the bundles that must be loaded with it.
type Bundle struct {
	Name    string   `json:"name"`
	Depends []string `json:"depends,omitempty"`
	// Shared marks one that the build made for sprites of several others.
	Shared      bool  `json:"shared,omitempty"`
	Persistent  bool  `json:"persistent,omitempty"`
	VideoMemory int64 `json:"video_memory"`
	// Files end with the sidecar or single file. A bundle whose sprites are all
	// shared has none.
	Files      []File   `json:"files,omitempty"`
	Sprites    []Sprite `json:"sprites,omitempty"`
	Animations []string `json:"animations,omitempty"`

	position int
}

// A Sprite is the two ways to ask for one.
type Sprite struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`
}

// Atlas returns the file that loads the bundle, or "" if it has no sprites.
// Being named by content, it changes whenever anything in the bundle does.
func (b *Bundle) Atlas() string {
	if len(b.Files) == 0 {
		return ""
	}
	return b.Files[len(b.Files)-1].Name
}

// Read parses the manifest at the top of fsys.
func Read(fsys fs.FS) (*Manifest, error) {
	data, err := limit.ReadFile(fsys, Name, limit.ManifestBytes)
	if err != nil {
		return nil, err
	}
	return Parse(Name, data)
}

// Parse reads a manifest. Its errors start with source.
func Parse(source string, data []byte) (*Manifest, error) {
	m, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return m, nil
}

// ErrNewer is wrapped by the error for a manifest of a later format version.
var ErrNewer = errors.New("upgrade atlaspack")

func parse(data []byte) (*Manifest, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	var doc struct {
		Format  string    `json:"format"`
		Version int       `json:"version"`
		Bundles []*Bundle `json:"bundles"`
	}
	err := text.UnmarshalJSON(data, &doc)
	switch {
	case doc.Format == format && doc.Version > version:
		return nil, fmt.Errorf("it has format version %d, and this program reads up to %d; %w", doc.Version, version, ErrNewer)
	case err != nil && (doc.Format == format || IsOurs(data)):
		return nil, fmt.Errorf("%w; build the bundles again", err)
	case doc.Format != format || doc.Version < 1:
		return nil, errors.New(`it is not a manifest of bundles, as "atlaspack build" writes for a project with [bundle] tables and the format native`)
	}
	m, err := New(doc.Bundles)
	if err != nil {
		return nil, fmt.Errorf("%w; build the bundles again", err)
	}
	return m, nil
}

// IsOurs reports whether data is a manifest, or what is left of one.
func IsOurs(data []byte) bool { return bytes.Contains(data, []byte(`"`+format+`"`)) }

func checkSize(data []byte) error {
	if len(data) > limit.ManifestBytes {
		return limit.TooLarge(int64(len(data)), limit.ManifestBytes)
	}
	if bytes.Count(data, []byte(",")) > mostValues || bytes.Count(data, []byte("{")) > mostObjects {
		return fmt.Errorf("it is over the limit of %d JSON values or %d objects; split the project", mostValues, mostObjects)
	}
	return limit.CheckContent(data)
}

// version returns the oldest whose readers take the manifest. Those of version
// 1 know no page but PNG.
func (m *Manifest) version() int {
	for _, f := range m.Files() {
		if ext := path.Ext(f.Name); ext != ".png" && ext != ".json" {
			return 2
		}
	}
	return 1
}

// Marshal returns the manifest as JSON, with a line for each bundle.
func (m *Manifest) Marshal() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, `{"format":%q,"version":%d,"bundles":[`, format, m.version())
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, b := range m.Bundles {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteByte('\n')
		if err := encoder.Encode(b); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n]}\n")
	return out.Bytes(), checkSize(out.Bytes())
}
