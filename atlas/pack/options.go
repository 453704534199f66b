package pack

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/mesh"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// Options are the settings of one atlas, named as the command's flags are.
// Start from [DefaultOptions].
type Options struct {
	// MaxSize is the largest page.
	MaxSize image.Point
	// Padding is the least distance between sprites. Each owns half of it as
	// its gutter.
	Padding int
	// Bleed is how far colour spreads under the clear pixels beside art.
	Bleed int
	// Rotate is the turn that sprites may be given; Upright allows none.
	Rotate atlas.Rotation
	// NoDedupe gives equal sprites a rectangle each.
	NoDedupe bool
	// Mesh cuts sprites into parts where that saves area or drawing, and cuts
	// an image that is larger than a page across pages. Nine-slices and images
	// that are not trimmed stay whole if they fit.
	Mesh bool
	// Columns, if it is not zero, lays the images untrimmed and upright in equal
	// cells, in natural order and so many to a row. Those of a sheet keep its
	// columns and rows, and a wider sheet widens the page. See also [SheetColumns].
	Columns int
	// POT makes each side of a page a power of two, and Square makes them equal.
	POT, Square bool
	Effort      Effort
	// Scale resizes each image before it is trimmed: smoothly, or by the
	// nearest pixel if Nearest is set.
	Scale   float64
	Nearest bool
	// MipLevels raises the alignment, gutters and bleed so that this many
	// halvings of a page show no halo and no neighbour.
	MipLevels int
	// Align makes sprites and pages start and end on blocks of this size.
	Align int
	// Premultiply multiplies colour by alpha.
	Premultiply bool
	// Companions are the suffixes of the maps in each [Image.Companions].
	Companions []string
	// Textures are the ways to store the pages, all with one layout. None means
	// PNG. Textures of blocks raise the alignment, so that no block holds two
	// sprites at any of the MipLevels.
	Textures []atlas.Texture
	// Quality is that of [atlas.WebP], from 0 to 100 on libwebp's scale.
	Quality int
	// Dither hides the bands that [atlas.PNG8] leaves in gradients.
	Dither bool
	// Blocks is for engines that take blocks only in some style.
	Blocks BlockStyle
	// KeepLayout is an earlier atlas, whose sprites stay where they are if
	// their size is unchanged. Its metadata is enough.
	KeepLayout *atlas.Atlas
	// KeepPages is an earlier atlas, whose sprites stay on their pages if they
	// still fit there. Only their Name, Page and Rect and its pages' sizes are read.
	KeepPages *atlas.Atlas

	// polish is [rectpack.Options.Polish].
	polish bool
}

// Effort is how hard to search for a small layout and small files.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Good
	Best
)

// DefaultOptions returns the settings of the atlaspack command with no flags.
func DefaultOptions() Options {
	return Options{MaxSize: image.Pt(4096, 4096), Padding: 2, Bleed: 1, Effort: Good, Scale: 1, Align: 1, Quality: 80}
}

const (
	mostSpacing = 256
	mostScale   = 64
)

// Validate reports each setting that is out of range.
func (o *Options) Validate() error {
	var problems []error
	within := func(name string, value, least, most int) {
		if value < least || value > most {
			problems = append(problems, diag.ForKey(name, fmt.Errorf("%s is %d; it must be %d to %d", name, value, least, most)))
		}
	}
	within("max-size", o.MaxSize.X, 1, limit.PageSide)
	if o.MaxSize.Y != o.MaxSize.X {
		within("the height of max-size", o.MaxSize.Y, 1, limit.PageSide)
	}
	within("padding", o.Padding, 0, mostSpacing)
	within("bleed", o.Bleed, 0, limit.PageSide)
	within("columns", o.Columns, SheetColumns, limit.PageSide)
	within("align", o.Align, 1, mostSpacing)
	within("mip-levels", o.MipLevels, 0, limit.MipLevels)
	within("quality", o.Quality, 0, 100)
	within("effort", int(o.Effort), int(Fast), int(Best))
	within("rotate", int(o.Rotate), int(atlas.Upright), int(atlas.CounterClockwise))
	if !(o.Scale > 0 && o.Scale <= mostScale) {
		problems = append(problems, diag.ForKey("scale", fmt.Errorf("scale is %v; it must be above 0 and at most %d", o.Scale, mostScale)))
	}
	if err := o.checkTextures(); err != nil {
		problems = append(problems, err)
	}
	seen := map[string]bool{}
	for _, suffix := range o.Companions {
		if strings.Trim(suffix, "-0123456789") == "" || strings.ContainsAny(suffix, `/\`) || seen[strings.ToLower(suffix)] {
			problems = append(problems, fmt.Errorf("companion %q must be a suffix of its own for file names, such as _n", suffix))
		}
		seen[strings.ToLower(suffix)] = true
	}
	switch {
	case len(problems) > 0:
		return errors.Join(problems...)
	case o.POT && bits.OnesCount(uint(o.Align)) != 1:
		return fmt.Errorf("align %d cannot go with pot; align to a power of two", o.Align)
	case o.POT && o.Blocks.BottomUp && bits.OnesCount(uint(o.block())) != 1:
		return fmt.Errorf("this engine counts blocks from a page's lowest row, and those of 6×6 do not fill a power of two; drop pot, or use the texture %s", atlas.ASTC)
	case min(o.maxSize().X, o.maxSize().Y) < o.block():
		return fmt.Errorf("max-size is under the %d pixels that align, mip-levels and texture need; raise it", o.block())
	}
	return o.checkMesh()
}

func (o *Options) checkMesh() error {
	if o.Mesh && o.Columns != 0 {
		return errors.New("mesh cuts sprites into parts, and columns keeps each whole in a cell; leave out one of them")
	}
	if most := o.mesh().Largest; o.Mesh && min(most.X, most.Y) < 1 {
		return errors.New("max-size leaves no room for a part inside its gutter; raise it, or leave out mesh")
	}
	return nil
}

// texel is the side of the pixels that become one at the smallest mip level.
func (o *Options) texel() int { return 1 << o.MipLevels }

// spriteUnit is the grid on which sprites start: a multiple of Align and texel.
func (o *Options) spriteUnit() int { return lcm(o.Align, o.texel()) }

// block is the unit of the layout, on which cells start and end. It is whole
// blocks of every texture at the smallest mip level. A sprite need not start on
// it, which would cost a whole block of gutter.
func (o *Options) block() int {
	unit := o.spriteUnit()
	for _, t := range o.Textures {
		unit = lcm(unit, max(t.BlockSide(), 1)*o.texel())
	}
	return unit
}

func (o *Options) gutter() int {
	if o.MipLevels > 0 {
		return max(o.Padding/2, o.texel())
	}
	// Without a gutter, a filter would find seams between parts.
	return max(o.Padding/2, bit(o.Mesh))
}

func (o *Options) bleedDepth() int {
	switch {
	case o.Premultiply:
		return 0
	case o.MipLevels > 0:
		return max(o.Bleed, 2*o.texel())
	}
	return o.Bleed
}

// margins returns the pixels of a cell that come before its sprite, and the
// least that lie on both sides together.
func (o *Options) margins() (before, around int) {
	before = roundUp(o.gutter(), o.spriteUnit())
	return before, before + max(o.gutter(), o.Padding-before)
}

// cell returns the area that a sprite takes on a page, gutter included, in the
// coordinates of kept.
func (o *Options) cell(kept image.Rectangle) image.Rectangle {
	block := o.block()
	before, around := o.margins()
	corner := kept.Min.Sub(image.Pt(before, before))
	return image.Rectangle{corner, corner.Add(image.Pt(roundUp(kept.Dx()+around, block), roundUp(kept.Dy()+around, block)))}
}

// layout returns the options of the rectangle packer, which counts in blocks.
func (o *Options) layout() rectpack.Options {
	return rectpack.Options{
		Max: o.maxSize().Div(o.block()), Rotate: o.Rotate != atlas.Upright,
		PowerOfTwo: o.POT, Unit: o.block(), Square: o.Square, Effort: rectpack.Effort(o.Effort), Polish: o.polish,
	}
}

// mesh returns the options for cutting sprites into parts.
func (o *Options) mesh() mesh.Options {
	_, around := o.margins()
	grid := o.spriteUnit()
	return mesh.Options{
		Grid: grid, Gutter: o.gutter(), Spacing: around, Block: o.block(), Apart: o.NoDedupe,
		Largest: o.largestPage().Sub(image.Pt(around, around)).Div(grid).Mul(grid),
	}
}

func (o *Options) largestPage() image.Point { return o.layout().Largest().Mul(o.block()) }

// pageSize returns the pixels of a page of so many blocks. Those of 6×6 leave a
// few pixels of a power of two unused.
func (o *Options) pageSize(blocks image.Point) image.Point {
	size := blocks.Mul(o.block())
	if o.POT {
		return image.Pt(powerOfTwoFrom(size.X), powerOfTwoFrom(size.Y))
	}
	return size
}

func powerOfTwoFrom(n int) int { return 1 << bits.Len(uint(n-1)) }

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func lcm(a, b int) int {
	x, y := a, b
	for y != 0 {
		x, y = y, x%y
	}
	return a / x * b
}

func fits(size, room image.Point) bool { return size.X <= room.X && size.Y <= room.Y }

func transpose(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
