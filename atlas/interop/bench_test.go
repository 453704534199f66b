package interop

import (
	"fmt"
	"image"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// crowd has trimmed sprites in animations of ten, and a pivot on each fourth.
func crowd(n int) *atlas.Atlas {
	const side, across = 32, 128
	a := &atlas.Atlas{Scale: 1}
	var names []string
	for i := range n {
		if i%(across*across) == 0 {
			a.Pages = append(a.Pages, atlas.Page{Size: image.Pt(side*across, side*across), Picture: atlas.Picture{File: fmt.Sprintf("game-%d.png", len(a.Pages))}})
		}
		s := atlas.Sprite{
			Name: fmt.Sprintf("units/troop%d/walk_%d", i/10, i%10), Page: len(a.Pages) - 1, Offset: image.Pt(i%7, i%5), Size: image.Pt(40, 40),
			Rect: image.Rect(0, 0, 20+i%11, 18+i%13).Add(image.Pt(i%across, i/across%across).Mul(side)),
		}
		if i%4 == 0 {
			s.Pivot = &atlas.Pivot{X: 0.5, Y: 1}
		}
		a.Sprites, names = append(a.Sprites, s), append(names, s.Name)
	}
	a.Animations = pack.Sequences(names)
	return a
}

func BenchmarkFormats(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		a := crowd(n)
		for _, f := range Formats() {
			b.Run(fmt.Sprintf("export/%s/%d", f.Name, n), func(b *testing.B) {
				for b.Loop() {
					must(Export([]Format{f}, a, "game", nil))
				}
			})
			if f.Name == "unity" {
				b.Run(fmt.Sprintf("export/unity-again/%d", n), func(b *testing.B) {
					for folder := export(b, f.Name, a); b.Loop(); {
						must(Export([]Format{f}, a, "game", folder))
					}
				})
			}
			if file, importable := f.Main("game"); importable {
				b.Run(fmt.Sprintf("import/%s/%d", f.Name, n), func(b *testing.B) {
					for folder := export(b, f.Name, a); b.Loop(); {
						must(LoadMetadata(folder, file))
					}
				})
			}
		}
	}
}
