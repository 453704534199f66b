package interop

import (
	"regexp"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/cocos"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/css"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/goconst"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/godot"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/libgdx"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/starling"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/tiled"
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

// What engines load. Each row was drawn in the engine, or read in its loader.
var (
	pngs   = Texture{}.as(atlas.PNG, atlas.PNG8)
	images = Texture{}.as(atlas.PNG, atlas.PNG8, atlas.WebP, atlas.WebPLossless)
	blocks = []atlas.Texture{atlas.BC7, atlas.ASTC, atlas.ASTC6x6}
	inKTX  = slices.Concat(images, Texture{Container: atlas.KTX}.as(blocks...))
	inKTX2 = slices.Concat(images, Texture{Container: atlas.KTX2}.as(blocks...))

	// PixiJS takes every block for 4×4, and ignores an alpha mode given for them.
	pixiTextures = slices.Concat(images, Texture{Container: atlas.KTX, Straight: true}.as(atlas.BC7, atlas.ASTC))
	// Phaser has WebGL premultiply images, and from version 4 flip them, which WebGL cannot do to blocks.
	phaserTextures  = slices.Concat(images, Texture{Container: atlas.KTX, Premultiplied: true, BottomUp: true, webGL1: true}.as(blocks...))
	phaser3Textures = slices.Concat(images, Texture{Container: atlas.KTX, Premultiplied: true, webGL1: true}.as(blocks...))
	// cocos premultiplies WebP as it decodes it.
	cocosTextures = slices.Concat(pngs, Texture{Straight: true}.as(atlas.WebP, atlas.WebPLossless))
	// Godot 4 has no ASTC of 6×6, and takes that of 4×4 in KTX 1 for HDR.
	godotTextures = slices.Concat(images,
		Texture{Container: atlas.DDS, noMipLevels: true}.as(atlas.BC7), Texture{Container: atlas.KTX2, noMipLevels: true}.as(atlas.ASTC))
)

// table has a row for each format. Its writer and importer are in a package below internal.
var table = []Format{
	{
		Name: native, Engine: "atlaspack's Go packages", Suffix: ".atlas.json", Rotations: eitherWay,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Meshes: true, Importable: true,
		Textures: inKTX2, Chooses: true, writer: nativeWriter,
	},
	{
		Name: "pixi", Engine: "PixiJS 8", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Importable: true,
		Textures: pixiTextures, Chooses: true, layout: tpjson.PixiJS, writer: tpjson.Pixi(), manifest: &tpjson.PixiManifest,
	},
	{
		Name: "phaser", Engine: "Phaser 3 and 4", Suffix: ".json", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Importable: true,
		Textures: phaserTextures, Chooses: true, layout: tpjson.Multi, writer: tpjson.Phaser(), manifest: &tpjson.PhaserPack,
	},
	{
		Name: "phaser3", Engine: "Phaser 3 with BC7 or ASTC", Suffix: ".json", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Importable: true,
		Textures: phaser3Textures, Chooses: true, layout: tpjson.Multi, writer: tpjson.Phaser(), manifest: &tpjson.PhaserPack,
	},
	{
		Name: "playcanvas", Engine: "PlayCanvas", Suffix: ".json", Rotations: upright,
		Pivots: true, NineSlices: true, Premultiplied: true, Importable: true,
		Textures: images, layout: tpjson.PlayCanvas, writer: tpjson.PlayCanvas.Writer(),
	},
	{ // melonJS misplaces a sprite that is both trimmed and turned.
		Name: "melonjs", Engine: "melonJS", Suffix: ".json", Rotations: upright,
		Pivots: true, Importable: true,
		Textures: images, layout: tpjson.Array, writer: tpjson.Array.Writer(),
	},
	{
		Name: "json-hash", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Meshes: true, Importable: true,
		Textures: inKTX, Chooses: true, layout: tpjson.Hash, writer: tpjson.Hash.Writer(),
	},
	{
		Name: "json-array", Engine: "TexturePacker JSON readers", Suffix: ".json", Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true, Meshes: true, Importable: true,
		Textures: inKTX, Chooses: true, layout: tpjson.Array, writer: tpjson.Array.Writer(),
	},
	{
		Name: "libgdx", Engine: "libGDX 1.9.13 and later", Suffix: ".atlas", Rotations: counterClockwise,
		NineSlices: true, Animations: true, Premultiplied: true, Importable: true,
		Textures: pngs, writer: libgdx.Writer,
	},
	{
		Name: "spine", Engine: "Spine 4 runtimes", Suffix: ".atlas", Rotations: counterClockwise,
		Premultiplied: true, Importable: true,
		Textures: images, writer: libgdx.SpineWriter,
	},
	{
		Name: "starling", Engine: "Starling, Sparrow", Suffix: ".xml", Rotations: clockwise,
		Pivots: true, Importable: true,
		Textures: pngs, writer: starling.Writer,
	},
	{
		Name: "cocos", Engine: "cocos2d-x, Axmol", Suffix: ".plist", Rotations: clockwise,
		Pivots: true, Premultiplied: true, Meshes: true, Importable: true,
		Textures: cocosTextures, writer: cocos.Writer,
	},
	{
		Name: "godot", Engine: "Godot 4", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true, Meshes: true,
		Textures: godotTextures, writer: godot.Writer4,
	},
	{
		Name: "godot3", Engine: "Godot 3", Suffix: ".tres", Rotations: upright,
		Pivots: true, NineSlices: true, Animations: true, Premultiplied: true, Meshes: true,
		Textures: images, writer: godot.Writer3,
	},
	{
		Name: "unity", Engine: "Unity", Suffix: ".png" + unity.Suffix, Rotations: upright,
		Pivots: true, NineSlices: true, Scale: true, Premultiplied: true,
		Textures: pngs, writer: unity.Writer,
	},
	{
		Name: "tiled", Engine: "Tiled", Suffix: tiled.Suffix, Rotations: upright, Grid: true,
		Textures: pngs, writer: tiled.Writer,
	},
	{
		Name: "css", Engine: "Web pages", Suffix: ".css", Rotations: upright,
		Pivots: true, Animations: true, Scale: true,
		Textures: images, writer: css.Writer,
	},
	{
		Name: "go", Engine: "Go constants for names", Suffix: goconst.Suffix, Rotations: eitherWay,
		Animations: true, Premultiplied: true, Meshes: true,
		Textures: []Texture{}, pageless: true, writer: goconst.Writer,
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
