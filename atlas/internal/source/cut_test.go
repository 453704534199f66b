package source

import (
	"image"
	"reflect"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestNinePatch(t *testing.T) {
	for rows, want := range map[string]atlas.Borders{
		"..k... .rgbyk .rgbyk kh..y. .rkk..": {Left: 1, Top: 2, Right: 2},
		".k.k.. .rgby. .rgby. .h..y. ......": {Right: 1},
		"wwwwww wrgbyw krgbyw wh..yw wwwwww": {Top: 1, Bottom: 1},
	} {
		art := decode(t, "ui/Panel.9.PNG", writePNG(sketch(rows)))
		wantFrames(t, art, "rgby rgby h..y")
		if got := *art.Frames[0].Borders; got != want {
			t.Errorf("%s: got %v, want %v", rows, got, want)
		}
	}
	wantRefusal(t, "a.9.png", writePNG(sketch(".k. hr. ...")), "guide pixel at 0,1")
	wantRefusal(t, "a.9.png", writePNG(sketch("... .r. ...")), "no black guides")
	wantRefusal(t, "a.9.png", writePNG(sketch("kk kk")), "too small")
}

func TestNinePatchContentPadding(t *testing.T) {
	for rows, want := range map[string]*atlas.Borders{
		"..k... .rgbyk .rgbyk krgby. .rkkr.": {Left: 1, Right: 1, Bottom: 1},
		"..k... .rgby. .rgby. krgby. .kkkk.": {Top: 2},
		"...... .rgby. .rgbyk .rgby. ......": {Top: 1, Bottom: 1},
		"..k... .rgby. .rgby. krgby. ......": nil,
		"..k... .rgby. .rgby. krgbyk ..k...": nil,
	} {
		if got := decode(t, "a.9.png", writePNG(sketch(rows))).Frames[0].ContentPadding; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", rows, got, want)
		}
	}
}

func sheet(rows string) Art { return Art{Frames: []Frame{{Image: sketch(rows)}}} }

func TestCut(t *testing.T) {
	one, wide := image.Pt(1, 1), image.Pt(2, 1)
	for _, test := range []struct {
		name, rows string
		grid       Grid
		want       []string
	}{
		{"clear cells", "rg.. by.. ....", Grid{Cell: wide}, []string{"rg", "..", "by"}},
		{"clear cells kept", "r. ..", Grid{Cell: wide, KeepClear: true}, []string{"r.", ".."}},
		{"all clear", ".. ..", Grid{Cell: one}, []string{"."}},
		{"clear remainder", "rgby. rgby. .....", Grid{Cell: image.Pt(2, 2)}, []string{"rg rg", "by by"}},
		{"painted grid lines", "kkkkk krkgk kkkkk", Grid{Cell: one, Margin: 1, Spacing: 1}, []string{"r", "g"}},
		{"no far margin", "kkkkk krgby", Grid{Cell: wide, Margin: 1}, []string{"rg", "by"}},
		{"spacing after the last", "rkgk kkkk", Grid{Cell: one, Spacing: 1}, []string{"r", "g"}},
	} {
		t.Run(test.name, func(t *testing.T) { wantFrames(t, must(sheet(test.rows).Cut(test.grid)), test.want...) })
	}
}

func TestCutLosesNoArt(t *testing.T) {
	for _, test := range []struct {
		art   Art
		grid  Grid
		words string
	}{
		{sheet("rgb"), Grid{Cell: image.Pt(2, 1)}, "do not divide 3×1"},
		{sheet("r g b"), Grid{Cell: image.Pt(1, 2)}, "do not divide 1×3"},
		{sheet("rg"), Grid{Cell: image.Pt(3, 1)}, "no cell of 3×1 fits"},
		{sheet("rg"), Grid{}, "no cell of 0×0 fits"},
		{Art{Frames: make([]Frame, 2)}, Grid{Cell: image.Pt(1, 1)}, "it has 2 frames"},
		{Art{Frames: []Frame{{Image: noise(256, 256)}}}, Grid{Cell: image.Pt(1, 1)}, "over the limit"},
	} {
		_, err := test.art.Cut(test.grid)
		wantError(t, err, test.words)
	}
}

func TestCutGivesBoxesToTheirCells(t *testing.T) {
	art := sheet("rrgg rrgg")
	art.Frames[0].Boxes = []atlas.Box{{Name: "hit", Rect: image.Rect(3, 0, 4, 2)}, {Name: "away", Rect: image.Rect(-9, 0, -8, 1)}}
	cut := must(art.Cut(Grid{Cell: image.Pt(2, 2)}))
	if want := []atlas.Box{{Name: "hit", Rect: image.Rect(1, 0, 2, 2)}}; cut.Frames[0].Boxes != nil || !reflect.DeepEqual(cut.Frames[1].Boxes, want) {
		t.Errorf("got %v and %v", cut.Frames[0].Boxes, cut.Frames[1].Boxes)
	}
}
