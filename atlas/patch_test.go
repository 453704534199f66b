package atlas_test

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/atlaspack/atlaspack/atlas"
)

// Package ebitenatlas draws patches, and compares the pixels. These are the cases that pixels hide.
func TestPatchesReadNothingButTheSpriteAndItsGutter(t *testing.T) {
	// Four by two texels, turned, that reach the left edge of a canvas of half the source's size.
	sprite := atlas.Sprite{Rect: image.Rect(1, 1, 3, 5), Rotation: atlas.Clockwise, Offset: image.Pt(0, 3), Size: image.Pt(8, 8)}
	tight := atlas.Patch{Top: 6, Right: 8, Bottom: 10, Texels: [4][2]float32{{3, 1}, {3, 5}, {1, 1}, {1, 5}}}
	for name, c := range map[string]struct {
		gutter int
		page   image.Point
		want   atlas.Patch
	}{
		"a gutter":        {1, image.Pt(4, 6), atlas.Patch{Top: 5, Right: 9, Bottom: 11, Texels: [4][2]float32{{3.5, 1}, {3.5, 5.5}, {0.5, 1}, {0.5, 5.5}}}},
		"none":            {0, image.Pt(4, 6), tight},
		"the page's edge": {1, image.Pt(4, 5), tight},
	} {
		a := &atlas.Atlas{Pages: []atlas.Page{{Size: c.page}}, Scale: 0.5, Gutter: c.gutter}
		if diff := cmp.Diff([]atlas.Patch{c.want}, a.AppendPatches(nil, &sprite)); diff != "" {
			t.Errorf("with %s: %s", name, diff)
		}
	}
}

func TestBordersThatMeetStretchTheTexelBesideTheJoin(t *testing.T) {
	columns, _ := (&atlas.Borders{Left: 3, Right: 5}).Spans(image.Pt(8, 8), [2]float32{8, 8}, [2]float32{20, 8})
	if want := (atlas.Span{Start: 3, End: 15, From: 2, To: 3}); columns[1] != want {
		t.Errorf("got %v, want %v", columns[1], want)
	}
}
