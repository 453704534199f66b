// Package atlas is the model of a texture atlas, and reads and writes its two
// native forms: pages with a JSON sidecar, and a single PNG file.
//
// Coordinates are whole pixels from the top left, y down. A sprite's canvas is
// its source image before trimming, at the atlas's scale.
package atlas

import (
	"image"
	"sync/atomic"
)

// An Atlas is a set of named sprites on one or more pages.
type Atlas struct {
	Pages      []Page
	Sprites    []Sprite
	Animations []Animation

	// Scale is page pixels per source pixel: 0.5 in a half-size variant.
	Scale float64
	// Gutter is how many pixels around each sprite continue its canvas: clear
	// where it was trimmed, and the edge repeated past the canvas. It is cut
	// short only by the edge of a page.
	Gutter int
	// MipLevels is how many halvings of a page keep the sprites apart.
	MipLevels int
	// Premultiplied says that the pages' colour is multiplied by alpha,
	// although they are held as [image.NRGBA]. Companions never are.
	Premultiplied bool
	// Companions are the suffixes, such as "_n", of the maps that lie
	// parallel to every page.
	Companions []string
	// Mesh says that the atlas was packed for engines to draw as meshes, even
	// if no sprite was worth cutting into parts.
	Mesh bool
	// Grid is nil unless the sprites were laid out in columns.
	Grid *Grid
	// Textures are the ways in which the pages are stored, the preferred one
	// first. None means PNG.
	Textures []Texture
	// Embedded says that the pictures lie inside a single file.
	Embedded bool

	index atomic.Pointer[index]
}

// A Sprite is a named picture on a page. Duplicates share a rectangle.
// [Sprite.Quads] says how to draw it, whether it is plain or stored in parts.
type Sprite struct {
	Name string
	// ID stays the same when the source is renamed or moved. It may be empty.
	ID   string
	Page int
	// Rect is the area covered on the page, so its sides are swapped when the
	// sprite is rotated. It is empty only in a sprite with Parts.
	Rect     image.Rectangle
	Rotation Rotation
	// Offset is where the part kept by trimming starts on the canvas.
	Offset image.Point
	// Parts, if there are any, say where the pixels are instead of Page, Rect
	// and Rotation. Page is then that of the first part.
	Parts []Part
	// Size is the size of the canvas.
	Size image.Point
	// Unscaled is the size of the source image in a scaled atlas, which
	// rounding hides from Size. It is zero at scale 1, or if it is not known.
	Unscaled image.Point

	Pivot   *Pivot
	Borders *Borders
	// ContentPadding says how far a nine-slice's content, such as a button's
	// label, stays from its edges. If it is nil, Borders do. It needs Borders,
	// and may be more than the canvas holds, since the sprite is drawn larger.
	ContentPadding *Borders
	Boxes          []Box
}

// Rotation is the quarter turn that a sprite was given to put it on its page.
type Rotation uint8

// The rotations.
const (
	Upright Rotation = iota
	Clockwise
	CounterClockwise
)

// A Pivot is a point in fractions of the canvas: {0.5, 1} is the bottom centre.
type Pivot struct{ X, Y float64 }

// Borders are the insets of a nine-slice from the canvas's edges, in page pixels.
type Borders struct{ Left, Top, Right, Bottom int }

// BordersOf takes left, top, right and bottom, as files list them. Nil gives nil.
func BordersOf(sides *[4]int) *Borders {
	if sides == nil {
		return nil
	}
	return &Borders{sides[0], sides[1], sides[2], sides[3]}
}

// Sides is the reverse of [BordersOf].
func (b *Borders) Sides() *[4]int {
	if b == nil {
		return nil
	}
	return &[4]int{b.Left, b.Top, b.Right, b.Bottom}
}

// A Box is a named area, such as a hitbox, in source pixels at every scale.
type Box struct {
	Name string
	Rect image.Rectangle
}

// A File is an encoded part of an atlas, under a slash-separated relative name.
type File struct {
	Name string
	Data []byte
}

// Kept returns the part of the canvas that is stored on the page, or the
// bounds of the sprite's parts.
func (s *Sprite) Kept() image.Rectangle {
	if len(s.Parts) > 0 {
		var bounds image.Rectangle
		for i := range s.Parts {
			bounds = bounds.Union(s.Parts[i].Area)
		}
		return bounds
	}
	size := s.Rect.Size()
	if s.Rotation != Upright {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{s.Offset, s.Offset.Add(size)}
}

// Trimmed reports whether any of the canvas was left off the page.
func (s *Sprite) Trimmed() bool { return s.Kept() != image.Rectangle{Max: s.Size} }
