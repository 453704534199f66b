package blockwrite

import (
	"fmt"
	"image"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
)

// bandPixels is roughly the most that a band has. It is small enough that one
// large sprite keeps every core busy.
const bandPixels = 1 << 16

// A band is a cell, or some rows of a large one. Its blocks depend on nothing
// outside the cell, so they are the same wherever on a page that lies.
type band struct {
	cell int
	// area starts on a whole block at every level.
	area image.Rectangle
	// reads is the area, and the rows of the cell next to it at any level.
	reads image.Rectangle
}

func (j *job) bands() ([]band, error) {
	texel := 1 << j.options.MipLevels // the side of a texel of the last level, in pixels
	grid := j.texture.Format.Side() * texel
	var bands []band
	for i := range j.page.Cells {
		bounds := j.page.Cells[i].Bounds.Intersect(j.page.Bounds())
		if bounds.Min.X%grid != 0 || bounds.Min.Y%grid != 0 {
			return nil, fmt.Errorf("a sprite at %v does not start on a block of %d pixels", bounds.Min, grid)
		}
		rows := (bandPixels/max(bounds.Dx(), 1)/grid + 1) * grid
		for y := bounds.Min.Y; y < bounds.Max.Y; y += rows {
			area := image.Rect(bounds.Min.X, y, bounds.Max.X, min(y+rows, bounds.Max.Y))
			bands = append(bands, band{cell: i, area: area, reads: area.Inset(-texel).Intersect(bounds)})
		}
	}
	return bands, nil
}

// digest identifies a band's blocks without needing its pixels.
func (j *job) digest(b *band) [16]byte {
	content := j.page.Digest(b.reads)
	return xxh3.Hash128(fmt.Append(content[:], b.area.Sub(b.reads.Min))).Bytes()
}

// blocksAt returns the columns and rows of blocks that a band covers at a level.
func (j *job) blocksAt(b *band, level int) image.Rectangle {
	return shrink(b.area, j.texture.Format.Side()<<level)
}

// shrink divides a rectangle by n, rounding outwards.
func shrink(r image.Rectangle, n int) image.Rectangle {
	return image.Rectangle{r.Min.Div(n), r.Max.Add(image.Pt(n-1, n-1)).Div(n)}
}

// place copies a band's blocks, which are level after level, into the texture.
func (j *job) place(b *band, blocks []byte) {
	for level, stored := range j.texture.Levels {
		// A level of an odd size is rounded down, and may lack the last blocks.
		from, size := j.blocksAt(b, level), j.texture.Format.Blocks(j.texture.LevelSize(level))
		for y := from.Min.Y; y < from.Max.Y; y++ {
			row := blocks[:from.Dx()*container.BlockBytes]
			if y < size.Y {
				copy(stored[(y*size.X+from.Min.X)*container.BlockBytes:(y+1)*size.X*container.BlockBytes], row)
			}
			blocks = blocks[len(row):]
		}
	}
}
