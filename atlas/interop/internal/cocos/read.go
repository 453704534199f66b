package cocos

import (
	"cmp"
	"image"
	"iter"
	"math"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// Importer reads property lists in XML.
var Importer = parse.XMLImporter("cocos", "plist", func(x *parse.XML) { reader{x}.plist() }, "<key>textureRect<", "<key>frame<", "<key>x<")

type reader struct{ *parse.XML }

// dict yields each key of the plist dictionary that has just started, when
// the element of its value has.
func (x reader) dict() iter.Seq[string] {
	return func(yield func(string) bool) {
		var key string
		for name := range x.Children() {
			if name == "key" {
				key = x.Text()
			} else if !yield(key) {
				return
			}
		}
	}
}

func (x reader) isTrue() bool { return x.Element() == "true" || parse.IsTrue(x.Text()) }

func (x reader) plist() {
	var page, next string
	var size image.Point
	hasFrames := false
	x.LastNameWins = true
	for range x.Children() {
		for section := range x.dict() {
			hasFrames = hasFrames || section == "frames"
			for key := range x.dict() {
				switch {
				case section == "frames":
					x.frame(key)
				case section != "metadata":
				case key == "textureFileName":
					page = strings.TrimSpace(x.Text())
				case key == "target":
					page = cmp.Or(page, x.target())
				case key == "next":
					next = x.Text()
				case key == "size":
					_ = x.Try(func() { size = x.Point(key, x.Text()) }) // cocos2d does not need it
				case key == "scale":
					x.SetScale(x.Number(key, x.Text()))
				case key == "premultiplyAlpha":
					x.Premultiplied = x.isTrue()
				}
			}
		}
	}
	if !hasFrames {
		x.Failf(`it has no "frames", so %w`, parse.ErrUnknown)
	}
	x.AddPage(page, size)
	x.Link(next)
}

// target returns the page as Zwoptex names it.
func (x reader) target() string {
	name, extension := "", ".png"
	for key := range x.dict() {
		switch key {
		case "textureFileName":
			name = x.Text()
		case "textureFileExtension":
			extension = "." + strings.TrimPrefix(x.Text(), ".")
		}
	}
	if name == "" {
		return ""
	}
	return strings.TrimSuffix(name, extension) + extension
}

// A frame holds the keys of formats 0 to 3, which differ in name alone.
type frame struct {
	atlas.Sprite
	corner, kept image.Point
	placed       bool
	// spriteSize overrules kept: Zwoptex gives a turned sprite's rectangle as it lies on the page.
	spriteSize *image.Point
	// right and up lead from the canvas's centre to that of the kept part.
	right, up float64
	aliases   []string
	polygon   parse.Polygon
}

func (x reader) frame(name string) {
	f := frame{Sprite: atlas.Sprite{Name: name, Page: len(x.Pages)}}
	flaw := x.Try(func() {
		for key := range x.dict() {
			x.frameKey(&f, key)
		}
		if !f.placed {
			x.Flawf("%w", parse.ErrNoPlace)
		}
	})
	kept := *cmp.Or(f.spriteSize, &f.kept)
	parse.Place(&f.Sprite, f.corner, kept)
	// Early Zwoptex wrote some sizes as negative.
	f.Size = image.Pt(cmp.Or(max(f.Size.X, -f.Size.X), kept.X), cmp.Or(max(f.Size.Y, -f.Size.Y), kept.Y))
	spare := f.Size.Sub(kept)
	f.Offset = image.Pt(parse.Whole(math.Floor(float64(spare.X)/2+f.right)), parse.Whole(math.Floor(float64(spare.Y)/2-f.up)))
	x.AddPolygon(f.Sprite, f.polygon, flaw)
	for _, f.Name = range f.aliases {
		if f.Name != name {
			x.AddPolygon(f.Sprite, f.polygon, flaw)
		}
	}
}

func (x reader) frameKey(f *frame, key string) {
	// As in cocos2d, an empty value is zero.
	number := func() float64 { return x.Number(key, cmp.Or(x.Text(), "0")) }
	pair := func() string { return cmp.Or(x.Text(), "0,0") }
	switch key {
	case "frame", "textureRect":
		f.corner, f.kept = x.Points(key, x.Text())
		f.placed = true
	case "spriteSize":
		f.spriteSize = new(x.Point(key, pair()))
	case "offset", "spriteOffset":
		x.Numbers(key, pair(), &f.right, &f.up)
	case "sourceSize", "spriteSourceSize":
		f.Size = x.Point(key, pair())
	case "x":
		f.corner.X = parse.Whole(number())
	case "y":
		f.corner.Y = parse.Whole(number())
	case "width":
		f.kept.X, f.placed = parse.Whole(number()), true
	case "height":
		f.kept.Y = parse.Whole(number())
	case "offsetX":
		f.right = number()
	case "offsetY":
		f.up = number()
	case "originalWidth":
		f.Size.X = parse.Whole(number())
	case "originalHeight":
		f.Size.Y = parse.Whole(number())
	case "rotated", "textureRotated":
		if x.isTrue() {
			f.Rotation = atlas.Clockwise
		}
	case "anchor":
		f.Pivot = new(atlas.Pivot)
		x.Numbers(key, pair(), &f.Pivot.X, &f.Pivot.Y)
		f.Pivot.Y = parse.Tidy(1 - f.Pivot.Y)
	case "aliases":
		for range x.Children() {
			if x.CheckCount(len(f.aliases)) {
				f.aliases = append(f.aliases, x.Text())
			}
		}
	default:
		f.polygon.Set(key, x.Text)
	}
}
