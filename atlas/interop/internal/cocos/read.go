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
var Importer = parse.XMLImporter("cocos", "plist", func(x *parse.XML) { reader{x}.plist() }, "<key>textureRect<", "<key>frame<")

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

func (x reader) isTrue() bool { return x.Element() == "true" }

func (x reader) plist() {
	var page, next string
	var size image.Point
	hasFrames := false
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
				case key == "next":
					next = x.Text()
				case key == "size":
					size = x.Point(key, x.Text())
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

// frame reads formats 1 to 3, whose keys differ in name alone.
func (x reader) frame(name string) {
	s := atlas.Sprite{Name: name, Page: len(x.Pages)}
	var corner, kept image.Point
	var right, up float64 // from the canvas's centre to that of the kept part
	var aliases []string
	placed := false
	for key := range x.dict() {
		switch key {
		case "frame", "textureRect":
			corner, kept = x.Points(key, x.Text())
			placed = true
		case "offset", "spriteOffset":
			x.Numbers(key, x.Text(), &right, &up)
		case "sourceSize", "spriteSourceSize":
			s.Size = x.Point(key, x.Text())
		case "rotated", "textureRotated":
			if x.isTrue() {
				s.Rotation = atlas.Clockwise
			}
		case "anchor":
			s.Pivot = new(atlas.Pivot)
			x.Numbers(key, x.Text(), &s.Pivot.X, &s.Pivot.Y)
			s.Pivot.Y = parse.Tidy(1 - s.Pivot.Y)
		case "triangles":
			x.Polygons = true
		case "aliases":
			for range x.Children() {
				if x.CheckCount(len(aliases)) {
					aliases = append(aliases, x.Text())
				}
			}
		}
	}
	if !placed {
		x.Failf(`sprite %s has neither "frame" nor "textureRect"; export the atlas in plist format 2 or 3`, parse.Excerpt(name))
	}
	parse.Place(&s, corner, kept)
	s.Size = cmp.Or(s.Size, kept)
	spare := s.Size.Sub(kept)
	s.Offset = image.Pt(parse.Whole(math.Floor(float64(spare.X)/2+right)), parse.Whole(math.Floor(float64(spare.Y)/2-up)))
	x.AddSprite(s)
	for _, s.Name = range aliases {
		x.AddSprite(s)
	}
}
