package interop

import (
	"regexp"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/cocos"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/css"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/goconst"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/godot"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/libgdx"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/starling"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/tpjson"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/unity"
)

const native = "native"

var (
	upright          = []atlas.Rotation{}
	clockwise        = []atlas.Rotation{atlas.Clockwise}
	counterClockwise = []atlas.Rotation{atlas.CounterClockwise}
	eitherWay        = []atlas.Rotation{atlas.Clockwise, atlas.CounterClockwise}
)

// table has a row for each format. Its writer and importer are in a package below internal.
var table = []Format{
	{
		Name: native, Engine: "atlaspack's Go packages", Suffix: ".atlas.json", Rotations: eitherWay,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		writer: nativeWriter,
	},
	{
		Name: "pixi", Engine: "PixiJS 8", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: tpjson.Hash, writer: tpjson.Pixi(),
	},
	{
		Name: "phaser", Engine: "Phaser 3 and 4", Suffix: ".json", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Importable: true,
		layout: tpjson.Multi, writer: tpjson.Phaser(),
	},
	{
		Name: "json-hash", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: tpjson.Hash, writer: tpjson.Hash.Writer(),
	},
	{
		Name: "json-array", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		layout: tpjson.Array, writer: tpjson.Array.Writer(),
	},
	{
		Name: "libgdx", Engine: "libGDX 1.9.13 and later", Suffix: ".atlas", Rotations: counterClockwise,
		NineSlices: true, Animations: true, Premultiplied: true, Importable: true,
		writer: libgdx.Writer,
	},
	{
		Name: "spine", Engine: "Spine 4 runtimes", Suffix: ".atlas", Rotations: counterClockwise,
		Premultiplied: true, Importable: true,
		writer: libgdx.SpineWriter,
	},
	{
		Name: "starling", Engine: "Starling, Sparrow", Suffix: ".xml", Rotations: clockwise,
		Pivots: true, Importable: true,
		writer: starling.Writer,
	},
	{
		Name: "cocos", Engine: "cocos2d-x, Axmol", Suffix: ".plist", Rotations: clockwise,
		Pivots: true, Premultiplied: true, Importable: true,
		writer: cocos.Writer,
	},
	{
		Name: "godot", Engine: "Godot 4", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true,
		writer: godot.Writer4,
	},
	{
		Name: "godot3", Engine: "Godot 3", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true,
		writer: godot.Writer3,
	},
	{
		Name: "unity", Engine: "Unity", Suffix: ".png" + unity.Suffix, Rotations: upright,
		Pivots: true, NineSlices: true, Scale: true, Premultiplied: true,
		writer: unity.Writer,
	},
	{
		Name: "css", Engine: "Web pages", Suffix: ".css", Rotations: upright,
		Pivots: true, Animations: true, Scale: true,
		writer: css.Writer,
	},
	{
		Name: "go", Engine: "Go constants for names", Suffix: goconst.Suffix, Rotations: eitherWay,
		Animations: true, Premultiplied: true,
		pageless: true, writer: goconst.Writer,
	},
}

var nativeWriter = emit.Writer{
	Write: func(j *emit.Job) error {
		data, err := j.Sidecar()
		j.Files = append(j.Files, atlas.File{Name: j.MainFile(), Data: data})
		return err
	},
	Mark: regexp.MustCompile(`\A\{"format":"atlaspack",`),
}
