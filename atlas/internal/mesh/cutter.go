package mesh

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
)

// A cutter cuts one sprite after another, on one goroutine. It measures in
// squares of the grid, from the corner of the sprite's bounds.
type cutter struct {
	Options
	partPrice int
	sprites   []Sprite
	parts     [][]Part // of the sprites in earlier rounds

	sprite *Sprite
	// rows marks the squares with a visible pixel, and columns is its transpose.
	rows, columns bitmap
	leaves        []leaf

	// The rest is scratch memory.
	pixels, blocked, bands bitmap
	bargains               []bargain
	taken                  []image.Rectangle // by the bargains that are settled
	queue                  []int64           // of the others
	inReach                []*bargain        // a stack: those of each region being split
	spans, boxes           []span
	scores                 []int
}

// The steps to the next pixel.
var right, down = image.Pt(1, 0), image.Pt(0, 1)

// outwards are the steps out of a rectangle, in the order of [atlas.Sides].
var outwards = [...]image.Point{{-1, 0}, {0, -1}, right, down}

func sideOf(out image.Point) atlas.Sides { return atlas.LeftSide << slices.Index(outwards[:], out) }

// cut returns the parts of a sprite.
func (c *cutter) cut(index int, matches []match) []Part {
	c.sprite = &c.sprites[index]
	c.markSquares()
	if parts := c.twinParts(matches); parts != nil {
		return parts
	}
	c.inReach = c.inReach[:0]
	if !c.sprite.Solid {
		c.findBargains(matches)
	}
	c.leaves = c.leaves[:0]
	c.split(c.rows.bounds, c.inReach)
	if len(c.leaves) == 0 { // a blank sprite keeps one square
		c.leaves = append(c.leaves, leaf{rect: image.Rect(0, 0, 1, 1), open: atlas.AllSides})
	}
	c.joinLeaves()
	parts := make([]Part, len(c.leaves))
	for i, l := range c.leaves {
		parts[i] = c.part(index, l)
	}
	return parts
}

func (c *cutter) markSquares() {
	bounds := c.sprite.Bounds
	c.pixels.reset(bounds.Intersect(c.sprite.Layers[0].Rect))
	if c.sprite.Solid {
		c.pixels.fill(bounds)
	} else {
		c.pixels.markVisible(c.sprite.Layers[0])
	}
	c.pixels.spread(c.Grid-1, c.Grid-1)
	c.rows.sample(c.squaresOver(bounds), &c.pixels, bounds.Min, c.Grid)
	c.columns.transpose(&c.rows)
}

// onCanvas returns the pixels of some squares that are within the sprite's bounds.
func (c *cutter) onCanvas(squares image.Rectangle) image.Rectangle {
	return c.wholeSquares(squares).Intersect(c.sprite.Bounds)
}

// wholeSquares returns all the pixels of some squares, as a mip level blends them.
func (c *cutter) wholeSquares(squares image.Rectangle) image.Rectangle {
	return image.Rectangle{squares.Min.Mul(c.Grid), squares.Max.Mul(c.Grid)}.Add(c.sprite.Bounds.Min)
}

// squaresOver returns the squares that hold a pixel of r.
func (c *cutter) squaresOver(r image.Rectangle) image.Rectangle {
	r = r.Intersect(c.sprite.Bounds)
	if r.Empty() {
		return r
	}
	r = r.Sub(c.sprite.Bounds.Min)
	return image.Rectangle{r.Min.Div(c.Grid), r.Max.Add(image.Pt(c.Grid-1, c.Grid-1)).Div(c.Grid)}
}

// squaresIn returns the squares that hold no pixel outside r.
func (c *cutter) squaresIn(r image.Rectangle) image.Rectangle {
	squares := c.squaresOver(r)
	pixels := c.onCanvas(squares)
	inset := func(outside bool) int {
		if outside {
			return 1
		}
		return 0
	}
	squares.Min = squares.Min.Add(image.Pt(inset(pixels.Min.X < r.Min.X), inset(pixels.Min.Y < r.Min.Y)))
	squares.Max = squares.Max.Sub(image.Pt(inset(pixels.Max.X > r.Max.X), inset(pixels.Max.Y > r.Max.Y)))
	if squares.Empty() {
		return image.Rectangle{}
	}
	return squares
}

// part says where the texels of a leaf are.
func (c *cutter) part(index int, l leaf) Part {
	p := Part{Area: c.onCanvas(l.rect), Open: l.open}
	p.Texels = p.Area
	switch b := l.bargain; {
	case b == nil:
	case b.step == image.Point{}:
		p.owner, p.Turn, p.Texels = b.patch, b.turn, b.apply(p.Area)
		return p
	default:
		p.Texels = line(p.Area, b.step)
		if c.repeats(p.Area, across(b.step)) {
			p.Texels = line(p.Texels, across(b.step))
		}
	}
	p.owner = Patch{index, p.Texels}
	return p
}

// line returns the first column of r if the step is to the right, and its first
// row if it is down.
func line(r image.Rectangle, step image.Point) image.Rectangle {
	if step == right {
		r.Max.X = r.Min.X + 1
	} else {
		r.Max.Y = r.Min.Y + 1
	}
	return r
}

// repeats reports whether r and its gutter stay the same along a step.
func (c *cutter) repeats(r image.Rectangle, step image.Point) bool {
	r = c.wholeSquares(c.squaresOver(r))
	return c.equal(image.Rectangle{r.Min, r.Max.Sub(step)}, c.sprite, motion{shift: step})
}

// openSides returns the sides of a leaf that no other region lies against.
func (c *cutter) openSides(r, region image.Rectangle) (open atlas.Sides) {
	for _, out := range outwards {
		beyond := edgeOf(r, out).Add(out)
		if beyond.In(region) || !beyond.In(c.rows.bounds) {
			open |= sideOf(out)
		}
	}
	return open
}

// edgeOf returns the last row or column of r in a direction.
func edgeOf(r image.Rectangle, out image.Point) image.Rectangle {
	return r.Intersect(r.Add(image.Pt(out.X*(r.Dx()-1), out.Y*(r.Dy()-1))))
}

// equal reports whether the pixels of r and its gutter are those that the motion
// takes them to in another sprite.
func (c *cutter) equal(r image.Rectangle, other *Sprite, m motion) bool {
	c.pixels.reset(r.Inset(-c.Gutter))
	c.pixels.markDifferent(c.sprite, other, m)
	return !c.pixels.any(c.pixels.bounds)
}
