// Package interop writes an atlas's metadata in the formats that game engines
// load, and reads the atlases of other tools into the same model.
//
// To export, [Lookup] the formats, pack as [Plan] says, and [Export]. To
// import, [Load]. Package unpack turns the result back into image files.
package interop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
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
	Importable    bool `json:"importable"`

	// pageless formats hold names alone, and so suit any packing.
	pageless bool
	// layout is set for the JSON formats, which can share a file.
	layout jsonLayout
	write  func(*job) error
	// checkName and checkPage say why a name cannot be held.
	checkName, checkPage func(string) error
	warn                 func(*job) []string
}

const native, sidecarSuffix = "native", ".atlas.json"

var (
	upright          = []atlas.Rotation{}
	clockwise        = []atlas.Rotation{atlas.Clockwise}
	counterClockwise = []atlas.Rotation{atlas.CounterClockwise}
	eitherWay        = []atlas.Rotation{atlas.Clockwise, atlas.CounterClockwise}
)

var table = []Format{
	{
		Name: native, Engine: "atlaspack's Go packages", Suffix: sidecarSuffix, Rotations: eitherWay,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		write: writeNative,
	},
	{
		Name: "pixi", Engine: "PixiJS 8", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: hashLayout, write: writeJSON, checkName: refuse("__proto__"), checkPage: checkURL, warn: warnPixi,
	},
	{
		Name: "phaser", Engine: "Phaser 3 and 4", Suffix: ".json", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Importable: true,
		layout: multiLayout, write: writeJSON, checkName: refuse("__proto__", "__BASE", "hasOwnProperty"), checkPage: checkURL,
	},
	{
		Name: "json-hash", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: hashLayout, write: writeJSON,
	},
	{
		Name: "json-array", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: arrayLayout, write: writeJSON,
	},
	{
		Name: "libgdx", Engine: "libGDX 1.9.13 and later", Suffix: ".atlas", Rotations: counterClockwise,
		NineSlices: true, Animations: true, Premultiplied: true, Importable: true,
		write: writeLibGDX, checkName: checkRegionName, checkPage: checkRegionName, warn: warnLibGDX,
	},
	{
		Name: "spine", Engine: "Spine 4 runtimes", Suffix: ".atlas", Rotations: counterClockwise,
		Premultiplied: true, Importable: true,
		write: writeSpine, checkName: checkRegionName, checkPage: checkRegionName,
	},
	{
		Name: "starling", Engine: "Starling, Sparrow", Suffix: ".xml", Rotations: clockwise,
		Pivots: true, Importable: true,
		write: writeStarling, checkName: checkXML, checkPage: checkXML, warn: warnStarling,
	},
	{
		Name: "cocos", Engine: "cocos2d-x, Axmol", Suffix: ".plist", Rotations: clockwise,
		Pivots: true, Premultiplied: true, Importable: true,
		write: writeCocos, checkName: checkCocosName, checkPage: checkXML,
	},
	{
		Name: "godot", Engine: "Godot 4", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true,
		write: godot4.write,
	},
	{
		Name: "godot3", Engine: "Godot 3", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true,
		write: godot3.write,
	},
	{
		Name: "unity", Engine: "Unity", Suffix: ".png" + unitySuffix, Rotations: upright,
		Pivots: true, NineSlices: true, Scale: true, Premultiplied: true,
		write: writeUnity, checkName: checkYAMLKey,
	},
	{
		Name: "css", Engine: "Web pages", Suffix: ".css", Rotations: upright,
		Pivots: true, Animations: true, Scale: true,
		write: writeCSS,
	},
	{
		Name: "go", Engine: "Go constants for names", Suffix: goSuffix, Rotations: eitherWay,
		Animations: true, Premultiplied: true,
		pageless: true, write: writeGo,
	},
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

// Main returns the file that an engine is pointed at for the atlas with the
// given name, and whether [Load] can read the atlas back from it.
func (f Format) Main(name string) (file string, importable bool) {
	if f.Suffix == goSuffix {
		return goFile(name), false
	}
	return name + f.Suffix, f.Importable
}

func (f Format) needsWholeNineSlices() bool { return f.NineSlices && f.Name != native }
