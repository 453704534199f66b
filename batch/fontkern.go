package batch

import (
	"reflect"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// kerner returns a face's kerning.
//
// [opentype.Face.Kern] leaves out the face's size: it answers in font units,
// so letters collide at small sizes. For such a face the font itself is asked.
// The face has no method that gives its font or size, so its fields are read.
func kerner(face font.Face) func(left, right rune) fixed.Int26_6 {
	if _, isOpenType := face.(*opentype.Face); !isOpenType {
		return face.Kern
	}
	var (
		source  *sfnt.Font
		size    fixed.Int26_6
		hinting font.Hinting
		buffer  sfnt.Buffer
	)
	for _, field := range reflect.ValueOf(face).Elem().Fields() {
		switch field.Type() {
		case reflect.TypeOf(source):
			source = (*sfnt.Font)(field.UnsafePointer())
		case reflect.TypeOf(size):
			size = fixed.Int26_6(field.Int())
		case reflect.TypeOf(hinting):
			hinting = font.Hinting(field.Int())
		}
	}
	if source == nil || size == 0 {
		return face.Kern
	}
	return func(left, right rune) fixed.Int26_6 {
		// Each of these gives zero with its error, and so no kerning.
		first, _ := source.GlyphIndex(&buffer, left)
		second, _ := source.GlyphIndex(&buffer, right)
		kern, _ := source.Kern(&buffer, first, second, size, hinting)
		return kern
	}
}
