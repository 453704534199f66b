package interop

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/atlaspack/atlaspack/atlas"
)

func TestInspectListsAFaultyAtlas(t *testing.T) {
	a := gem(named("a", "twin", "over", "out"), func(a *atlas.Atlas) {
		a.Sprites[2].Rect, a.Sprites[3].Rect = image.Rect(16, 4, 21, 7), image.Rect(27, 9, 32, 12)
	})
	for _, names := range []string{"native", "pixi", "libgdx", "starling", "cocos"} {
		folder, file := export(t, names, a), mainFile(names)
		folder[file].Data = bytes.Replace(folder[file].Data, []byte("27"), []byte("28"), 1)
		report := must(Inspect(folder, file))
		sprites := report.Atlas.Sprites
		wantEqual(t, report.Outside, []*atlas.Sprite{&sprites[3]})
		wantEqual(t, report.Overlaps, [][2]*atlas.Sprite{{&sprites[0], &sprites[2]}})
		if len(report.Notes) != 1 {
			t.Errorf("%s: the missing page gives the notes %q", names, report.Notes)
		}
	}
}

func TestInspectTrustsThePageOverItsStatedSize(t *testing.T) {
	report := must(Inspect(withPage("p.png\nsize:64,64\na\nbounds:30,0,4,4"), "sheet.txt"))
	wantEqual(t, []any{len(report.Outside), report.Notes}, []any{1, []string{"p.png is 32×16, and the metadata says 64×64"}})
}

func TestOverlapsAgreeWithTryingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := gem(lastOnSecondPage)
		a.Sprites = nil
		for i := range rapid.IntRange(0, 12).Draw(t, "sprites") {
			n := rapid.SliceOfN(rapid.IntRange(0, 7), 5, 5).Draw(t, "place")
			a.Sprites = append(a.Sprites, atlas.Sprite{Name: fmt.Sprint(i), Page: n[4] % 2, Rect: image.Rect(n[0], n[1], n[0]+n[2]+1, n[1]+n[3]+1)})
		}
		clash := func(s, u *atlas.Sprite) bool { return s.Page == u.Page && s.Rect != u.Rect && s.Rect.Overlaps(u.Rect) }
		pairs := overlaps(a)
		if slices.ContainsFunc(pairs, func(p [2]*atlas.Sprite) bool { return !clash(p[0], p[1]) }) {
			t.Fatal("a reported pair does not overlap")
		}
		for _, s := range a.Sprites {
			for _, u := range a.Sprites {
				reported := func(p [2]*atlas.Sprite) bool {
					return p[1].Page == s.Page && (p[1].Rect == s.Rect || p[1].Rect == u.Rect)
				}
				if clash(&s, &u) && !slices.ContainsFunc(pairs, reported) {
					t.Fatalf("neither %v nor %v is reported", s.Rect, u.Rect)
				}
			}
		}
	})
}
