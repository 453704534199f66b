package pack

import (
	"cmp"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// A slot is a place on a page, which duplicates share.
type slot struct {
	piece   *Piece
	upright bool
	// data says that a keep-color sprite lies here.
	data bool
	// solid says that a sprite whose clear pixels are kept lies here.
	solid bool
	// kept says that the place below comes from an earlier atlas.
	kept bool

	page     int
	rotation atlas.Rotation
	// rect is the sprite on its page, and cell adds the gutter. Only the
	// gutter may overhang the page.
	rect, cell image.Rectangle
}

// locate says in sprite that it lies here.
func (s *slot) locate(sprite *atlas.Sprite) {
	sprite.Page, sprite.Rect, sprite.Rotation = s.page, s.rect, s.rotation
}

// shape returns the cell's size once it is turned, and the sprite's area within it.
func (s *slot) shape(rotation atlas.Rotation, o *Options) (size image.Point, sprite image.Rectangle) {
	cell := o.cell(s.piece.Sprite.Rect)
	size, r := cell.Size(), s.piece.Sprite.Rect.Sub(cell.Min)
	switch rotation {
	case atlas.Clockwise:
		return transpose(size), image.Rect(size.Y-r.Max.Y, r.Min.X, size.Y-r.Min.Y, r.Max.X)
	case atlas.CounterClockwise:
		return transpose(size), image.Rect(r.Min.Y, size.X-r.Max.X, r.Max.Y, size.X-r.Min.X)
	}
	return size, r
}

// turn returns the rotation that the slot may be given. Whatever draws parts can
// undo one, even if it cannot for a plain sprite.
func (s *slot) turn(o *Options) atlas.Rotation {
	if s.piece.patchOf != nil {
		return cmp.Or(o.Rotate, atlas.Clockwise)
	}
	return o.Rotate
}

// item returns the room to ask for, in blocks.
func (s *slot) item(o *Options) rectpack.Item {
	page := o.largestPage()
	if s.kept {
		return rectpack.Item{Size: s.cell.Intersect(image.Rectangle{Max: page}).Size().Div(o.block()), Upright: true}
	}
	size, sprite := s.shape(atlas.Upright, o)
	// Strips that lie both ways would span a page and leave it empty.
	if s.piece.patchOf != nil && size.Y >= 4*size.X && fits(transpose(size), page) {
		s.rotation = s.turn(o)
		return rectpack.Item{Size: transpose(size).Div(o.block()), Upright: true}
	}
	mayTurn := o.Rotate != atlas.Upright && !s.upright
	if fits(size, page) || mayTurn && fits(transpose(size), page) {
		return rectpack.Item{Size: size.Div(o.block()), Upright: s.upright}
	}
	// The sprite fits only without some of its gutter, which the clamping at
	// the page's edge then stands in for.
	if !fits(sprite.Size(), page) {
		s.rotation, size = o.Rotate, transpose(size)
	}
	return rectpack.Item{Size: image.Pt(min(size.X, page.X), min(size.Y, page.Y)).Div(o.block()), Upright: true}
}

// settle moves the slot to the place that its item was given.
func (s *slot) settle(place rectpack.Place, o *Options) {
	if s.kept {
		return
	}
	if place.Rotated {
		s.rotation = o.Rotate
	}
	size, sprite := s.shape(s.rotation, o)
	page, block := o.largestPage(), o.block()
	overhang := func(size, before, end, page int) int {
		shift := max(min((size-page)/2, before), end-page, 0)
		return min(roundUp(shift, block), before)
	}
	at := place.At.Mul(block).Sub(image.Pt(
		overhang(size.X, sprite.Min.X, sprite.Max.X, page.X),
		overhang(size.Y, sprite.Min.Y, sprite.Max.Y, page.Y)))
	s.page, s.rect, s.cell = place.Page, sprite.Add(at), image.Rectangle{at, at.Add(size)}
}
