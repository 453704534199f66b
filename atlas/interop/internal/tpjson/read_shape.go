package tpjson

import (
	"encoding/json"
	"image"
)

// A jsonSheet is TexturePacker's JSON, with what PixiJS, Phaser and Aseprite add.
type jsonSheet struct {
	Format     json.RawMessage      `json:"format"`
	Frames     *entries[jsonFrame]  `json:"frames"`
	Textures   entries[jsonTexture] `json:"textures"`
	Animations json.RawMessage      `json:"animations"`
	Anims      entries[phaserAnim]  `json:"anims"`
	// These mark the sheets of other tools.
	Spritemap   json.RawMessage `json:"ATLAS"`
	SubTextures json.RawMessage `json:"SubTexture"`
	Clips       json.RawMessage `json:"mc"`
	EgretPage   json.RawMessage `json:"file"`

	Meta struct {
		jsonImage
		App           scalar                 `json:"app"`
		Version       scalar                 `json:"version"`
		Resolution    scalar                 `json:"resolution"`
		Premultiplied flag                   `json:"premultipliedAlpha"`
		Related       entries[scalar]        `json:"related_multi_packs"`
		Tags          entries[asepriteTag]   `json:"frameTags"`
		Slices        entries[asepriteSlice] `json:"slices"`
	} `json:"meta"`
}

type jsonImage struct {
	Image string   `json:"image"`
	Size  jsonRect `json:"size"`
	Scale scalar   `json:"scale"`
}

type jsonTexture struct {
	jsonImage
	NormalMap string             `json:"normalMap"`
	Frames    entries[jsonFrame] `json:"frames"`
}

type jsonFrame struct {
	flawed
	Filename  scalar           `json:"filename"`
	Frame     jsonPlace        `json:"frame"`
	Rotated   flag             `json:"rotated"`
	Trimmed   *flag            `json:"trimmed"`
	Kept      jsonRect         `json:"spriteSourceSize"`
	Source    jsonRect         `json:"sourceSize"`
	Anchor    *jsonRect        `json:"anchor"`
	Pivot     *jsonRect        `json:"pivot"`
	Centre    *jsonRect        `json:"scale9Borders"`
	Duration  number           `json:"duration"`
	Vertices  json.RawMessage  `json:"vertices"`
	Texels    json.RawMessage  `json:"verticesUV"`
	Triangles *json.RawMessage `json:"triangles"`
	Borders   *struct {
		Left   number `json:"left"`
		Top    number `json:"top"`
		Right  number `json:"right"`
		Bottom number `json:"bottom"`
	} `json:"borders"`
}

// A jsonPlace is a rectangle none of whose numbers may be left out.
type jsonPlace struct {
	X *number `json:"x"`
	Y *number `json:"y"`
	W *number `json:"w"`
	H *number `json:"h"`
}

// A jsonRect also serves for a point or a size.
type jsonRect struct {
	X number `json:"x"`
	Y number `json:"y"`
	W number `json:"w"`
	H number `json:"h"`
}

func (r *jsonRect) corner() image.Point { return point(r.X, r.Y) }
func (r *jsonRect) size() image.Point   { return point(r.W, r.H) }
func (r *jsonRect) rect() image.Rectangle {
	return image.Rectangle{r.corner(), r.corner().Add(r.size())}
}

type phaserAnim struct {
	Key       string  `json:"key"`
	FrameRate float64 `json:"frameRate"`
	Repeat    float64 `json:"repeat"`
	Yoyo      bool    `json:"yoyo"`
	Frames    entries[struct {
		Frame    scalar  `json:"frame"`
		Duration float64 `json:"duration"`
	}] `json:"frames"`
}
