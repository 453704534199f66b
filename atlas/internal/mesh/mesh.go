// Package mesh cuts sprites into rectangular parts, so that clear pixels are
// neither stored nor drawn, and pixels that repeat are stored once.
//
// [Cut] goes through four steps:
//
//  1. It picks out pixels that can be recognised at any place and in any
//     orientation (landmark.go). Landmarks that two sprites have in common say
//     how one lies over the other (match.go).
//  2. It finds the rectangles of a sprite that cost next to nothing to store:
//     those that an earlier sprite has, and those that are flat or striped
//     (bargain.go, loan.go).
//  3. It splits the sprite in two again and again, around those bargains and
//     along its outline, for as long as that pays (split.go, seam.go, join.go).
//  4. It lists the patches of pixels that must be stored (patch.go).
//
// Every decision is made in integers and is the same on any number of cores.
package mesh

import (
	"context"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A Sprite is a picture to cut. All its rectangles are on its canvas.
type Sprite struct {
	// Layers are the picture and then its companion maps, of which any may be
	// nil. They cover Bounds and a gutter.
	Layers []*image.NRGBA
	// Bounds holds every visible pixel. The grid starts at its corner.
	Bounds image.Rectangle
	// Solid says that clear pixels matter as much as the others. Such a sprite
	// is cut only to fit [Options.Largest].
	Solid bool
}

// Options describe the pages that the patches will lie on.
type Options struct {
	// Grid is the distance between the lines along which sprites may be cut.
	Grid int
	// Gutter is how far around a part its texels must continue the sprite. It
	// is at least 1.
	Gutter int
	// A patch takes Spacing more than its own width and height on a page,
	// rounded up to a multiple of Block.
	Spacing, Block int
	// Largest is the size of the largest patch, in multiples of Grid.
	Largest image.Point
	// Apart says that no two sprites share a patch.
	Apart bool
}

// aligned reports whether a motion lays one sprite's grid on another's.
func (o *Options) aligned(m motion, from, to *Sprite) bool {
	corner := m.turn.Point(from.Bounds.Min).Add(m.shift).Sub(to.Bounds.Min)
	return corner.X%o.Grid == 0 && corner.Y%o.Grid == 0
}

// A Patch is a rectangle of a sprite that is stored, with its gutter.
type Patch struct {
	Sprite int
	Rect   image.Rectangle
}

// A Part is an [atlas.Part] whose texels have no place on a page yet.
type Part struct {
	Area image.Rectangle
	Open atlas.Sides
	// Patch indexes [Plan.Patches]. Texels lies within its rectangle, and Turn
	// takes the part's pixels there.
	Patch  int
	Texels image.Rectangle
	Turn   pixel.Turn

	// owner is the patch itself, until the patches are numbered.
	owner Patch
}

// stored returns the pixels of Area that Texels holds: all of them, or the
// first line of a stretched part.
func (p *Part) stored() image.Rectangle {
	return image.Rectangle{p.Area.Min, p.Area.Min.Add(p.Turn.Size(p.Texels.Size()))}
}

// motion returns the one that takes the stored pixels to Texels.
func (p *Part) motion() motion { return motion{p.Turn, p.Texels.Min.Sub(p.Turn.Rect(p.stored()).Min)} }

// A Plan says what to store, and how to make each sprite of it.
type Plan struct {
	Patches []Patch
	// Parts has one part or more for each sprite.
	Parts [][]Part
}

// Cut plans the sprites. Each may use the patches of those before it.
func Cut(ctx context.Context, sprites []Sprite, o Options) (Plan, error) {
	matches, err := findMatches(ctx, sprites, &o)
	if err != nil {
		return Plan{}, err
	}
	parts, rounds := make([][]Part, len(sprites)), inRounds(matches)
	allowed := allowedTriangles(sprites)
	for price := usualPartPrice; ; {
		for _, round := range rounds {
			err := parallel.For(ctx, len(round), func(c *cutter, i int) error {
				c.Options, c.partPrice, c.sprites, c.parts = o, price, sprites, parts
				parts[round[i]] = c.cut(round[i], matches[round[i]])
				return nil
			})
			if err != nil {
				return Plan{}, err
			}
		}
		next, err := nextPrice(ctx, price, parts, allowed)
		if err != nil {
			return Plan{}, err
		}
		if next == price {
			return numberPatches(ctx, sprites, parts, &o)
		}
		price = next
	}
}

// inRounds sorts the sprites into rounds, each of which needs only the parts
// of those in earlier rounds.
func inRounds(matches [][]match) (rounds [][]int) {
	roundOf := make([]int, len(matches))
	for sprite, list := range matches {
		for _, m := range list {
			roundOf[sprite] = max(roundOf[sprite], roundOf[m.sprite]+1)
		}
		if roundOf[sprite] == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[roundOf[sprite]] = append(rounds[roundOf[sprite]], sprite)
	}
	return rounds
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
