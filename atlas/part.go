package atlas

import (
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A Part is a rectangle of a sprite's canvas, and the texels that fill it.
// The [Atlas.Gutter] around those texels continues the canvas, so a filter
// finds no seam between parts.
type Part struct {
	// Area is the rectangle of the canvas. A sprite's areas do not overlap,
	// and its canvas is clear outside them.
	Area image.Rectangle
	Page int
	// Rect is the texels, as they lie on the page. Other parts may share them,
	// or some of them. Along an axis on which a flat or striped part does not
	// change, Rect is one texel long and is stretched over Area.
	Rect        image.Rectangle
	Orientation Orientation
	// Open are the sides past which a linear filter fades the part out; see
	// [Part.Reach].
	Open Sides
}

// An Orientation is what was done to a part to lay it on its page: any of
// FlipX, FlipY and Transpose, in that order.
type Orientation uint8

// The bits of an orientation.
const (
	FlipX     = Orientation(pixel.FlipX)     // left and right change places
	FlipY     = Orientation(pixel.FlipY)     // top and bottom change places
	Transpose = Orientation(pixel.Transpose) // rows become columns
)

// Sides is a set of a rectangle's sides, as it lies on the canvas.
type Sides uint8

// The sides.
const (
	LeftSide Sides = 1 << iota
	TopSide
	RightSide
	BottomSide

	AllSides = LeftSide | TopSide | RightSide | BottomSide
)

// Orientation returns the same quarter turn as an orientation.
func (r Rotation) Orientation() Orientation {
	switch r {
	case Clockwise:
		return Orientation(pixel.Clockwise)
	case CounterClockwise:
		return Orientation(pixel.CounterClockwise)
	default:
		return 0
	}
}

// Quads returns the rectangles that draw s: its [Sprite.Parts], or the one
// part that a plain sprite is. The caller must not change them.
func (s *Sprite) Quads() []Part {
	if len(s.Parts) > 0 {
		return s.Parts
	}
	return []Part{s.onlyPart()}
}

// onlyPart is apart from Quads so that Quads is inlined, and allocates nothing.
func (s *Sprite) onlyPart() Part {
	return Part{Area: s.Kept(), Page: s.Page, Rect: s.Rect, Orientation: s.Rotation.Orientation(), Open: AllSides}
}

// HasParts reports whether any sprite is stored in parts.
func (a *Atlas) HasParts() bool {
	for i := range a.Sprites {
		if len(a.Sprites[i].Parts) > 0 {
			return true
		}
	}
	return false
}

// OnPage returns the point of the page that shows at x, y of the canvas. The
// map is affine, and holds as far into the gutter as a filter reads. Along a
// stretched axis, it gives the middle of the one texel.
func (p *Part) OnPage(x, y float64) (u, v float64) {
	stored := p.stored()
	along := func(distance float64, length, texels int, flip Orientation) float64 {
		switch {
		case texels < length:
			return 0.5
		case p.Orientation&flip != 0:
			return float64(length) - distance
		}
		return distance
	}
	u = along(x-float64(p.Area.Min.X), p.Area.Dx(), stored.X, FlipX)
	v = along(y-float64(p.Area.Min.Y), p.Area.Dy(), stored.Y, FlipY)
	if p.Orientation&Transpose != 0 {
		u, v = v, u
	}
	return float64(p.Rect.Min.X) + u, float64(p.Rect.Min.Y) + v
}

// Reach returns the rectangle of the canvas to draw for a filter that spreads
// a texel by margin: Area, moved out by margin on its open sides. Up to half a
// texel of the smallest mip level, a sprite's reaches do not overlap, and
// cover all that the filter shows. They may leave the canvas.
func (p *Part) Reach(margin float64) (left, top, right, bottom float64) {
	past := func(side Sides) float64 {
		if p.Open&side != 0 {
			return margin
		}
		return 0
	}
	return float64(p.Area.Min.X) - past(LeftSide), float64(p.Area.Min.Y) - past(TopSide),
		float64(p.Area.Max.X) + past(RightSide), float64(p.Area.Max.Y) + past(BottomSide)
}

// stored returns the size of Rect along the axes of the canvas.
func (p *Part) stored() image.Point { return pixel.Turn(p.Orientation).Size(p.Rect.Size()) }

func (a *Atlas) validateParts(s *Sprite) error {
	if s.Rect != (image.Rectangle{}) || s.Rotation != Upright {
		return errors.New("it has both parts and a rectangle of its own")
	}
	var covered int64
	for i := range s.Parts {
		if err := a.validatePart(&s.Parts[i], s.Size); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
		covered += area(s.Parts[i].Area.Size())
	}
	if covered > area(s.Kept().Size()) {
		return errors.New("its parts overlap")
	}
	return nil
}

func (a *Atlas) validatePart(p *Part, canvas image.Point) error {
	stored := p.stored()
	switch {
	case p.Page < 0 || p.Page >= len(a.Pages):
		return fmt.Errorf("there is no page %d", p.Page)
	case p.Orientation > FlipX|FlipY|Transpose || p.Open > AllSides:
		return errors.New("its orientation or its open sides are unknown")
	case p.Area.Empty() || !p.Area.In(image.Rectangle{Max: canvas}):
		return fmt.Errorf("its area %v is empty or outside the %d×%d canvas", p.Area, canvas.X, canvas.Y)
	case p.Rect.Empty() || !p.Rect.In(image.Rectangle{Max: a.Pages[p.Page].Size}):
		return fmt.Errorf("its rectangle %v is empty or outside its page", p.Rect)
	case stored.X != 1 && stored.X != p.Area.Dx(), stored.Y != 1 && stored.Y != p.Area.Dy():
		return fmt.Errorf("its rectangle %v is neither the size of its area %v nor a line across it", p.Rect, p.Area)
	}
	return nil
}
