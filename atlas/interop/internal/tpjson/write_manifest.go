package tpjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// PixiManifest is what PixiJS's Assets.init takes.
var PixiManifest = emit.Manifest{Name: "manifest", Write: writePixiManifest}

// PhaserPack is what Phaser's load.pack takes, with a section for each scene.
var PhaserPack = emit.Manifest{Name: "pack", EachScale: true, ForBlocks: true, Write: writePhaserPack}

type object = map[string]any

func writePixiManifest(scenes []emit.Scene) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(`{"bundles":[`)
	for i, scene := range scenes {
		var assets []object
		for _, sources := range scene.ByAtlas() {
			assets = append(assets, pixiAsset(scene.Name, sources))
		}
		fmt.Fprintf(&out, "%s\n"+`{"name":%s,"assets":%s}`, comma(i), emit.QuoteJSON(scene.Name), list(assets))
	}
	out.WriteString("\n],\n" + `"meta":{` + mark(0) + "}}\n")
	return out.Bytes(), nil
}

// pixiAsset gives an atlas that several scenes load another alias in each,
// since PixiJS warns of a repeated one. It still loads the files once.
func pixiAsset(scene string, sources []emit.Source) object {
	alias := sources[0].Atlas
	if alias != scene {
		alias = scene + ":" + alias
	}
	var src []object
	for _, s := range sources {
		src = append(src, object{"src": s.File, "format": s.Tag, "resolution": s.Scale})
	}
	asset := object{"alias": alias, "src": src}
	if sources[0].Premultiplied {
		asset["data"] = object{"textureOptions": object{"alphaMode": "premultiplied-alpha"}}
	}
	return asset
}

func writePhaserPack(scenes []emit.Scene) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString("{")
	for i, scene := range scenes {
		if scene.Name == "files" {
			return nil, errors.New(`the engine would take the name "files" for its list of files; rename it`)
		}
		var files []object
		for _, sources := range scene.ByAtlas() {
			files = append(files, phaserFiles(sources)...)
		}
		fmt.Fprintf(&out, "%s\n"+`%s:{"files":%s,%s}`, comma(i), emit.QuoteJSON(scene.Name), list(files), mark(0))
	}
	out.WriteString("\n}\n")
	return out.Bytes(), nil
}

// phaserFiles loads one atlas and its animations. Those have the atlas's key,
// even if there are none: Phaser keeps them in its JSON cache, and so passes
// over the atlas when another scene lists it.
func phaserFiles(sources []emit.Source) []object {
	first := sources[0]
	texture := object{"type": "multiatlas", "key": first.Atlas, "url": first.File}
	if first.Texture.BlockSide() > 0 {
		texture = object{"type": "texture", "key": first.Atlas, "url": phaserChoices(sources)}
	}
	return []object{texture, {"type": "animation", "key": first.Atlas, "url": first.File}}
}

// phaserChoices is an object, in order, of which Phaser takes the first entry that the device can draw.
func phaserChoices(sources []emit.Source) json.RawMessage {
	const ktx = `"type":"KTX",`
	var out bytes.Buffer
	listed := map[string]bool{}
	for i, s := range sources {
		kind, container := "IMG", ""
		switch s.Texture {
		case atlas.BC7:
			kind, container = "BPTC", ktx
		case atlas.ASTC, atlas.ASTC6x6:
			kind, container = "ASTC", ktx
		}
		if !listed[kind] {
			fmt.Fprintf(&out, `%s%q:{%s"multiAtlasURL":%s}`, comma(i), kind, container, emit.QuoteJSON(s.File))
		}
		listed[kind] = true
	}
	return json.RawMessage("{" + out.String() + "}")
}

func comma(i int) string { return ","[:min(i, 1)] }

// list writes an empty list for nil.
func list(objects []object) []byte {
	data, _ := json.Marshal(append([]object{}, objects...)) // they hold only text and finite numbers
	return data
}
