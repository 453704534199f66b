// Package interop writes an atlas's metadata in the formats that game engines
// load, and reads the atlases of other tools into the same model.
//
// To export, [Lookup] the formats, pack as [Plan] says, and [Export]. To
// import, [Load]. Package unpack turns the result back into image files.
package interop

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/goconst"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/tpjson"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/usertemplate"
)

// A Format is a kind of metadata, and what it can express. Every format holds
// trimmed sprites and several pages.
type Format struct {
	Name   string `json:"name"`
	Engine string `json:"engine"`
	// Suffix is what the main file's name adds to the atlas's name.
	Suffix string `json:"suffix"`
	// Rotations are the turns that the engine can undo.
	Rotations []atlas.Rotation `json:"rotations"`
	Pivots    bool             `json:"pivots"`
	// NineSlices says that borders are carried. Except in the native format,
	// such sprites must then be neither trimmed nor turned.
	NineSlices bool `json:"nine_slices"`
	Animations bool `json:"animations"`
	// Scale says that the engine shows a scaled atlas at its source's size.
	Scale bool `json:"scale"`
	// Premultiplied says that the engine can draw premultiplied pages.
	Premultiplied bool `json:"premultiplied"`
	// Grid says that the engine takes only sprites that are laid out in columns.
	Grid bool `json:"grid"`
	// Meshes says that the engine can draw sprites that are stored in parts.
	Meshes     bool `json:"meshes"`
	Importable bool `json:"importable"`
	// Textures are those that the engine loads. Chooses says that an atlas in
	// several gets metadata for each, from which the game picks at run time.
	Textures []Texture `json:"textures"`
	Chooses  bool      `json:"chooses"`

	// pageless formats hold names alone, and so suit any packing.
	pageless bool
	// layout is set for the JSON formats, which can share a file.
	layout tpjson.Layout
	writer emit.Writer
	// manifest is set if the engine loads atlases by name from a list of them.
	manifest *emit.Manifest
}

// Formats returns the built-in formats.
func Formats() []Format { return slices.Clone(table) }

// Lookup returns the built-in format with the given name, in any letter case.
func Lookup(name string) (Format, error) {
	var names []string
	for _, f := range table {
		if strings.EqualFold(f.Name, strings.TrimSpace(name)) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	hint := suggest.Hint(name, slices.Values(names))
	if hint == "" {
		hint = "; use one of " + strings.Join(names, ", ")
	}
	return Format{}, fmt.Errorf("unknown format %q%s", name, hint)
}

// Template returns a format that runs a text/template, whose data and
// functions docs/engines.md lists. The template's file name gives the output's
// extension: "sprites.lua.tmpl" writes NAME.lua. A template takes meshes if
// it uses a sprite's Triangles.
func Template(fileName string, source []byte) (Format, error) {
	writer, err := usertemplate.Parse(fileName, source)
	if err != nil {
		return Format{}, err
	}
	return Format{
		Name: fileName, Engine: "A template", Suffix: usertemplate.Suffix(fileName), Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true,
		Meshes: bytes.Contains(source, []byte(".Triangles")), Textures: inKTX, writer: writer,
	}, nil
}

// Main returns the file that an engine is pointed at for the atlas with the
// given name, and whether [Load] can read the atlas back from it.
func (f Format) Main(name string) (file string, importable bool) {
	if f.Suffix == goconst.Suffix {
		return goconst.File(name), false
	}
	return name + f.Suffix, f.Importable
}

func (f Format) needsWholeNineSlices() bool { return f.NineSlices && f.Name != native }
