package aseprite

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// A tileset's bitmap has its tiles one below another.
type tileset struct {
	bitmap
	tileSize image.Point
	count    int
	// zeroIsEmpty is false in early files, whose empty tile is number -1.
	zeroIsEmpty bool
}

// A tiling says how to read a tilemap's 32-bit values.
type tiling struct {
	*tileset
	number, flipX, flipY, transpose uint32
}

func (p *parser) readTileset(r *binread.Reader) error {
	const external, embedded, zeroIsEmpty = 1, 2, 4
	id, flags := r.U32(), r.U32()
	set := &tileset{count: r.U32(), tileSize: r.Point16(), zeroIsEmpty: flags&zeroIsEmpty != 0}
	r.Skip(16)
	name := readString(r)
	if flags&external != 0 {
		r.Skip(8)
	}
	switch {
	case area(set.tileSize) == 0:
		return badfile.Damaged("the tiles of %q have no size", name)
	case set.count > (limit.ImagePixels-p.tilePixels)/area(set.tileSize):
		return fmt.Errorf("its tilesets are over the limit of %d×%[1]d pixels in all; remove unused tiles", limit.PageSide)
	case flags&embedded == 0:
		return nil
	case set.count > 0:
		set.bitmap = bitmap{size: times(set.tileSize, image.Pt(1, set.count)), data: r.Bytes(r.U32()), compressed: true}
	}
	p.tilePixels += area(set.size)
	p.tilesets[id] = set
	return nil
}

func (p *parser) readTiling(r *binread.Reader, l *layer) (*tiling, error) {
	depth := r.U16()
	t := &tiling{p.tilesets[l.tileset], uint32(r.U32()), uint32(r.U32()), uint32(r.U32()), uint32(r.U32())}
	r.Skip(10)
	switch {
	case depth != 32:
		return nil, badfile.Unsupported("tile numbers of %d bits", depth)
	case t.tileset == nil || l.kind != tilemapLayer:
		return nil, fmt.Errorf("the tileset of layer %q is not in this file; embed it, or convert the layer to an image", l.name)
	}
	return t, nil
}

// tileRow fills out with the stored pixels of a tilemap's row y from column x.
func (t *tiling) tileRow(out, tilemapRow, tiles []byte, x, y, pixelBytes int, empty byte) {
	width, height := t.tileSize.X, t.tileSize.Y
	for len(out) > 0 {
		value := binary.LittleEndian.Uint32(tilemapRow[x/width*4:])
		from := image.Pt(x%width, y%height)
		part := out[:min((width-from.X)*pixelBytes, len(out))]
		number := int(value & t.number >> bits.TrailingZeros32(t.number))
		switch tileBytes := width * height * pixelBytes; {
		case number >= t.count || number == 0 && t.zeroIsEmpty:
			fill(part, empty)
		case value&(t.flipX|t.flipY|t.transpose) == 0:
			copy(part, tiles[number*tileBytes+(from.Y*width+from.X)*pixelBytes:])
		default:
			fill(part, empty)
			t.turnedRow(part, tiles[number*tileBytes:], value, from, pixelBytes)
		}
		out, x = out[len(part):], x+width-from.X
	}
}

// turnedRow copies pixels from a flipped tile. Transposing a tile that is not
// square leaves part of it empty.
func (t *tiling) turnedRow(out, tile []byte, value uint32, at image.Point, pixelBytes int) {
	for ; len(out) > 0; out, at.X = out[pixelBytes:], at.X+1 {
		from := at
		if value&t.flipX != 0 {
			from.X = t.tileSize.X - 1 - from.X
		}
		if value&t.flipY != 0 {
			from.Y = t.tileSize.Y - 1 - from.Y
		}
		if value&t.transpose != 0 {
			from.X, from.Y = from.Y, from.X
		}
		if from.In(image.Rectangle{Max: t.tileSize}) {
			copy(out[:pixelBytes], tile[(from.Y*t.tileSize.X+from.X)*pixelBytes:])
		}
	}
}

func fill(b []byte, value byte) {
	for i := range b {
		b[i] = value
	}
}
