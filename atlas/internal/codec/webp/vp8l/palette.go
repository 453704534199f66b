package vp8l

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A palette lists the colours of a picture that has few. The picture is then
// stored as their indexes, several to a pixel if they are small.
type palette struct {
	colors []uint32
	// slots is a hash table of the colours: an index plus 1, or 0.
	slots [1 << 11]uint16
}

// slot returns where argb is in the table, or else where it would go.
func (p *palette) slot(argb uint32) *uint16 {
	for i := int(cacheSlot(argb, 11)); ; i++ {
		slot := &p.slots[i%len(p.slots)]
		if *slot == 0 || p.colors[*slot-1] == argb {
			return slot
		}
	}
}

// add includes the pixels' colours, and stops when there are more than most.
func (p *palette) add(pix []uint32, most int) (fits bool) {
	for i := 0; i < len(pix); i++ {
		argb := pix[i]
		if i+4 < len(pix) && argb == pix[i+4] {
			i += matchLength(pix, i+1, len(pix), 1) // it looks like a long run
		}
		if slot := p.slot(argb); *slot == 0 {
			p.colors = append(p.colors, argb)
			*slot = uint16(len(p.colors))
			if len(p.colors) > most {
				return false
			}
		}
	}
	return true
}

// packBits is the logarithm of how many indexes share a pixel.
func (p *palette) packBits() uint {
	switch n := len(p.colors); {
	case n <= 2:
		return 3
	case n <= 4:
		return 2
	case n <= 16:
		return 1
	}
	return 0
}

// pack writes the indexes of a row of colours to the green of out.
func (p *palette) pack(out, row []uint32) {
	packBits := p.packBits()
	last, index := p.colors[0], uint32(0)
	for i := range out {
		packed, shift := uint32(opaqueBlack), uint(8)
		for _, argb := range row[i<<packBits : min((i+1)<<packBits, len(row))] {
			if argb != last {
				last, index = argb, uint32(*p.slot(argb)-1)
			}
			packed |= index << (shift & 31)
			shift += 8 >> packBits
		}
		out[i] = packed
	}
}

// deltas returns the palette as it is stored: each colour less the one before.
func (p *palette) deltas() []uint32 {
	deltas := slices.Clone(p.colors)
	for i := 1; i < len(deltas); i++ {
		deltas[i] = minus(p.colors[i], p.colors[i-1])
	}
	return deltas
}

var errTooManyColors = errors.New("too many colours for a palette")

// findPalette returns the picture's palette, or nil if it has too many colours
// to gain by one. On most art, the first few rows settle that.
func (p *picture) findPalette(ctx context.Context, o *codec.Options) (*palette, error) {
	most := 256
	if p.channels == Alpha {
		most = 16 // alpha is already a byte, and gains only by being packed
	}
	areas := cutStrips(p.page.Size, p.page.Size.X)
	found := make([]codec.Chunk, len(areas))
	err := parallel.For(ctx, len(areas), func(s *painter, i int) (err error) {
		found[i], err = o.Cached("vp8l colors "+string(p.channels), p.page.Digest(areas[i]), func() (codec.Chunk, error) {
			return p.listColors(s, areas[i], most)
		})
		if len(found[i].Data) > 4*most {
			return errTooManyColors
		}
		return err
	})
	if err != nil {
		if errors.Is(err, errTooManyColors) {
			err = nil
		}
		return nil, err
	}
	var colors []uint32
	for _, chunk := range found {
		for list := chunk.Data; len(list) > 0; list = list[4:] {
			colors = append(colors, binary.LittleEndian.Uint32(list))
		}
	}
	// In order of brightness, like colours have like indexes, which suits predictors.
	slices.SortFunc(colors, func(a, b uint32) int { return cmp.Or(cmp.Compare(brightness(a), brightness(b)), cmp.Compare(a, b)) })
	all := new(palette)
	if !all.add(colors, most) {
		return nil, nil
	}
	return all, nil
}

// listColors lists the colours of an area, up to one more than most.
func (p *picture) listColors(s *painter, area image.Rectangle, most int) (codec.Chunk, error) {
	var found palette
	err := p.eachRow(s, area, func(_ int, row []uint32) bool { return found.add(row, most) })
	var list []byte
	for _, argb := range found.colors {
		list = binary.LittleEndian.AppendUint32(list, argb)
	}
	return codec.Chunk{Data: list}, err
}

func brightness(argb uint32) uint32 {
	return argb>>24<<12 + 3*(argb>>16&0xff) + 6*(argb>>8&0xff) + argb&0xff
}
