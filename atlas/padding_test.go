package atlas_test

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestContentPaddingIsStored(t *testing.T) {
	want := atlas.Borders{Left: 1, Top: 2, Right: 30, Bottom: 4}
	a := &atlas.Atlas{
		Scale: 1, Pages: []atlas.Page{{Size: image.Pt(8, 8), Picture: atlas.Picture{File: "a.png"}}},
		Sprites: []atlas.Sprite{{Name: "panel", Rect: image.Rect(0, 0, 8, 8), Size: image.Pt(8, 8), ContentPadding: &want}},
	}
	if a.Validate() == nil {
		t.Error("content padding without borders is valid")
	}
	a.Sprites[0].Borders = &atlas.Borders{}
	data, err := a.Sidecar()
	if err != nil {
		t.Fatal(err)
	}
	read, err := atlas.LoadMetadata(fstest.MapFS{"a.atlas.json": {Data: data}}, "a.atlas.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := read.Sprites[0].ContentPadding; got == nil || *got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
