package starling

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// Importer reads a TextureAtlas element.
var Importer = parse.XMLImporter("Starling", "TextureAtlas", func(x *parse.XML) { reader{x}.textureAtlas() }, "<SubTexture")

type reader struct{ *parse.XML }

func (x reader) textureAtlas() {
	x.AddPage(x.Attribute("imagePath"), x.Pair("width", "height"))
	x.SetScale(x.Numeric("scale"))
	x.Link(x.Attribute("next"))
	first := len(x.Sprites)
	var unset []int
	for name := range x.Children() {
		if name == "SubTexture" && !x.subTexture() {
			unset = append(unset, len(x.Sprites)-1)
		}
	}
	if x.Err != nil || len(unset) == len(x.Sprites)-first {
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

// subTexture adds a sprite, and reports whether it states a pivot.
func (x reader) subTexture() bool {
	s := atlas.Sprite{Name: cmp.Or(x.Attribute("sprite"), x.Attribute("name")), Page: len(x.Pages) - 1}
	if x.Attribute("width") == "" || x.Attribute("height") == "" {
		x.Failf("sprite %s needs a width and a height", parse.Excerpt(s.Name))
	}
	s.Rect.Min = x.Pair("x", "y")
	s.Rect.Max = s.Rect.Min.Add(x.Pair("width", "height"))
	if rotated := x.Attribute("rotated"); strings.EqualFold(rotated, "true") || rotated == "1" {
		s.Rotation = atlas.Clockwise
	}
	if s.Size = x.Pair("frameWidth", "frameHeight"); s.Size.X > 0 && s.Size.Y > 0 {
		s.Offset = x.Pair("frameX", "frameY").Mul(-1)
	} else {
		s.Size = s.Kept().Size()
	}
	px, py := x.Numeric("pivotX"), x.Numeric("pivotY")
	stated := px != 0 || py != 0
	if stated && (px != nearlyZero || py != 0) {
		s.Pivot = pivotAt(px, py, s.Size)
	}
	x.AddSprite(s)
	return stated
}

// pivotAt converts pixels to fractions, dropping the noise of the way there and back.
func pivotAt(x, y float64, size image.Point) *atlas.Pivot {
	fraction := func(at float64, side int) float64 {
		if math.Abs(at) <= nearlyZero {
			return 0
		}
		return parse.Tidy(at / float64(max(side, 1)))
	}
	return &atlas.Pivot{X: fraction(x, size.X), Y: fraction(y, size.Y)}
}
