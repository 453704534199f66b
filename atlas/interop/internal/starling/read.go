package starling

import (
	"cmp"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// Importer reads a TextureAtlas element: Starling's, Sparrow's or TexturePacker's generic one.
var Importer = parse.XMLImporter("Starling", "TextureAtlas", func(x *parse.XML) { reader{x}.textureAtlas() }, "<SubTexture", "<sprite ")

type reader struct{ *parse.XML }

func (x reader) textureAtlas() {
	x.Generated = x.Attribute("generator") == emit.Generator
	// Flixel and Phaser take the page from the game, and each engine lets a later name replace an earlier.
	x.PagesByName, x.LastNameWins = true, true
	x.AddPage(x.Attribute("imagePath"), x.Pair("width", "height"))
	x.SetScale(x.Numeric("scale"))
	x.Link(x.Attribute("next"))
	first := len(x.Sprites)
	var unset []int
	for name := range x.Children() {
		switch name {
		case "SubTexture":
			if i, borrows := x.subTexture(); borrows {
				unset = append(unset, i)
			}
		case "sprite":
			x.genericSprite()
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

// size returns a sprite's size on the page. Sparrow's first version and the generic format shorten its names.
func (x reader) size() image.Point {
	for _, names := range [][2]string{{"width", "height"}, {"w", "h"}} {
		if x.Attribute(names[0]) != "" && x.Attribute(names[1]) != "" {
			return x.Pair(names[0], names[1])
		}
	}
	x.Flawf("%w", parse.ErrNoPlace)
	return image.Point{}
}

// subTexture adds a sprite, and reports whether it may borrow another's pivot.
func (x reader) subTexture() (index int, borrows bool) {
	var s atlas.Sprite
	var px, py float64
	flaw := x.Try(func() {
		s = x.OnPage(cmp.Or(x.Attribute("sprite"), x.Attribute("name")), x.Pair("x", "y"), x.size(), x.Flag("rotated"),
			x.Pair("frameX", "frameY").Mul(-1), x.Pair("frameWidth", "frameHeight"))
		px, py = x.Numeric("pivotX"), x.Numeric("pivotY")
	})
	stated := px != 0 || py != 0
	if stated && (px != nearlyZero || py != 0) {
		s.Pivot = pivotAt(px, py, s.Size)
	}
	// Flixel mirrors the whole canvas.
	var flips atlas.Orientation
	if x.Flag("flipX") {
		flips, s.Offset.X = flips|atlas.FlipX, s.Size.X-s.Kept().Max.X
	}
	if x.Flag("flipY") {
		flips, s.Offset.Y = flips|atlas.FlipY, s.Size.Y-s.Kept().Max.Y
	}
	index, ok := x.AddSprite(s, flaw)
	if ok {
		x.Mirror(index, flips)
	}
	return index, ok && !stated
}

func (x reader) genericSprite() {
	var s atlas.Sprite
	flaw := x.Try(func() {
		s = x.OnPage(x.Attribute("n"), x.Pair("x", "y"), x.size(), x.Flag("r"), x.Pair("oX", "oY"), x.Pair("oW", "oH"))
		if x.Attribute("pX") != "" {
			s.Pivot = &atlas.Pivot{X: x.Numeric("pX"), Y: x.Numeric("pY")}
		}
	})
	var polygon parse.Polygon
	for child := range x.Children() {
		polygon.Set(child, x.Text)
	}
	x.AddPolygon(s, polygon, flaw)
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
