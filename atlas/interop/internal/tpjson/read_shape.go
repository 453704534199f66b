package tpjson

import (
	"encoding/json"
	"image"

	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// A jsonSheet is TexturePacker's JSON, with what PixiJS, Phaser and Aseprite add.
type jsonSheet struct {
	Format     json.RawMessage      `json:"format"`
	Frames     *entries[jsonFrame]  `json:"frames"`
	Textures   entries[jsonTexture] `json:"textures"`
	Animations json.RawMessage      `json:"animations"`
	Anims      entries[phaserAnim]  `json:"anims"`
	Meta       struct {
		jsonImage
		Premultiplied bool                   `json:"premultipliedAlpha"`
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
	Filename  scalar           `json:"filename"`
	Frame     jsonPlace        `json:"frame"`
	Rotated   bool             `json:"rotated"`
	Trimmed   *bool            `json:"trimmed"`
	Kept      jsonRect         `json:"spriteSourceSize"`
	Source    jsonRect         `json:"sourceSize"`
	Anchor    *jsonRect        `json:"anchor"`
	Pivot     *jsonRect        `json:"pivot"`
	Centre    *jsonRect        `json:"scale9Borders"`
	Duration  float64          `json:"duration"`
	Triangles *json.RawMessage `json:"triangles"`
	Borders   *struct {
		Left   float64 `json:"left"`
		Top    float64 `json:"top"`
		Right  float64 `json:"right"`
		Bottom float64 `json:"bottom"`
	} `json:"borders"`
}

// A jsonPlace is a rectangle none of whose numbers may be left out.
type jsonPlace struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
	W *float64 `json:"w"`
	H *float64 `json:"h"`
}

// A jsonRect also serves for a point or a size.
type jsonRect struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

func (r *jsonRect) corner() image.Point { return image.Pt(parse.Whole(r.X), parse.Whole(r.Y)) }
func (r *jsonRect) size() image.Point   { return image.Pt(parse.Whole(r.W), parse.Whole(r.H)) }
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
