package interop

import (
	"image"
	"math"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

func (x *xmlReader) textureAtlas() {
	x.kind = "Starling"
	x.addPage(x.attribute("imagePath"), x.pair("width", "height"))
	x.setScale(x.numeric("scale"))
	x.link(x.attribute("next"))
	first := len(x.Sprites)
	var unset []int
	for name := range x.children() {
		if string(name) == "SubTexture" && !x.subTexture() {
			unset = append(unset, len(x.Sprites)-1)
		}
	}
	if x.err != nil || len(unset) == len(x.Sprites)-first {
		return
	}
	// Adobe Animate states a pivot on an animation's first frame alone.
	var sprites []*atlas.Sprite
	for i := first; i < len(x.Sprites); i++ {
		sprites = append(sprites, &x.Sprites[i])
	}
	lenders := lendersOf(sprites)
	for _, i := range unset {
		s := &x.Sprites[i]
		if from := lenders.find(s.Name); from != nil {
			s.Pivot = pivotAt(from.Pivot.X*float64(from.Size.X), from.Pivot.Y*float64(from.Size.Y), s.Size)
		}
	}
}

func (x *xmlReader) pair(first, second string) image.Point {
	return image.Pt(whole(x.numeric(first)), whole(x.numeric(second)))
}

// subTexture adds a sprite, and reports whether it states a pivot.
func (x *xmlReader) subTexture() bool {
	s := atlas.Sprite{Name: x.attribute("name"), Page: len(x.Pages) - 1}
	if x.attribute("width") == "" || x.attribute("height") == "" {
		x.failf("sprite %s needs a width and a height", excerpt(s.Name))
	}
	s.Rect.Min = x.pair("x", "y")
	s.Rect.Max = s.Rect.Min.Add(x.pair("width", "height"))
	if rotated := x.attribute("rotated"); strings.EqualFold(rotated, "true") || rotated == "1" {
		s.Rotation = atlas.Clockwise
	}
	if s.Size = x.pair("frameWidth", "frameHeight"); s.Size.X > 0 && s.Size.Y > 0 {
		s.Offset = x.pair("frameX", "frameY").Mul(-1)
	} else {
		s.Size = s.Kept().Size()
	}
	px, py := x.numeric("pivotX"), x.numeric("pivotY")
	stated := px != 0 || py != 0
	if stated && (px != nearlyZero || py != 0) {
		s.Pivot = pivotAt(px, py, s.Size)
	}
	x.addSprite(s)
	return stated
}

// pivotAt converts pixels to fractions, dropping the noise of the way there and back.
func pivotAt(x, y float64, size image.Point) *atlas.Pivot {
	fraction := func(at float64, side int) float64 {
		if math.Abs(at) <= nearlyZero {
			return 0
		}
		return tidy(at / float64(max(side, 1)))
	}
	return &atlas.Pivot{X: fraction(x, size.X), Y: fraction(y, size.Y)}
}

func tidy(v float64) float64 { return math.Round(v*1e9) / 1e9 }
