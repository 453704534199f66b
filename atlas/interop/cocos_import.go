package interop

import (
	"cmp"
	"image"
	"iter"
	"math"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

// dict yields each key of the plist dictionary that has just started, when
// the element of its value has.
func (x *xmlReader) dict() iter.Seq[string] {
	return func(yield func(string) bool) {
		var key string
		for name := range x.children() {
			if string(name) == "key" {
				key = x.text()
			} else if !yield(key) {
				return
			}
		}
	}
}

func (x *xmlReader) isTrue() bool { return string(x.open[len(x.open)-1]) == "true" }

func (x *xmlReader) plist() {
	x.kind = "cocos"
	var page, next string
	var size image.Point
	hasFrames := false
	for range x.children() {
		for section := range x.dict() {
			hasFrames = hasFrames || section == "frames"
			for key := range x.dict() {
				switch {
				case section == "frames":
					x.cocosFrame(key)
				case section != "metadata":
				case key == "textureFileName":
					page = strings.TrimSpace(x.text())
				case key == "next":
					next = x.text()
				case key == "size":
					size = x.point(key, x.text())
				case key == "scale":
					x.setScale(x.number(key, x.text()))
				case key == "premultiplyAlpha":
					x.Premultiplied = x.isTrue()
				}
			}
		}
	}
	if !hasFrames {
		x.failf(`it has no "frames", so %w`, errUnknown)
	}
	x.addPage(page, size)
	x.link(next)
}

// cocosFrame reads formats 1 to 3, whose keys differ in name alone.
func (x *xmlReader) cocosFrame(name string) {
	s := atlas.Sprite{Name: name, Page: len(x.Pages)}
	var corner, kept image.Point
	var right, up float64 // from the canvas's centre to that of the kept part
	var aliases []string
	placed := false
	for key := range x.dict() {
		switch key {
		case "frame", "textureRect":
			corner, kept = x.points(key, x.text())
			placed = true
		case "offset", "spriteOffset":
			x.numbers(key, x.text(), &right, &up)
		case "sourceSize", "spriteSourceSize":
			s.Size = x.point(key, x.text())
		case "rotated", "textureRotated":
			if x.isTrue() {
				s.Rotation = atlas.Clockwise
			}
		case "anchor":
			s.Pivot = new(atlas.Pivot)
			x.numbers(key, x.text(), &s.Pivot.X, &s.Pivot.Y)
			s.Pivot.Y = tidy(1 - s.Pivot.Y)
		case "triangles":
			x.polygons = true
		case "aliases":
			for range x.children() {
				if x.checkCount(len(aliases)) {
					aliases = append(aliases, x.text())
				}
			}
		}
	}
	if !placed {
		x.failf(`sprite %s has neither "frame" nor "textureRect"; export the atlas in plist format 2 or 3`, excerpt(name))
	}
	place(&s, corner, kept)
	s.Size = cmp.Or(s.Size, kept)
	spare := s.Size.Sub(kept)
	s.Offset = image.Pt(whole(math.Floor(float64(spare.X)/2+right)), whole(math.Floor(float64(spare.Y)/2-up)))
	x.addSprite(s)
	for _, s.Name = range aliases {
		x.addSprite(s)
	}
}
