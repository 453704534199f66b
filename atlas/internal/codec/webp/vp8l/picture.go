package vp8l

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Channels says what of a page to encode.
type Channels string

const (
	// All makes the contents of a "VP8L" chunk.
	All Channels = "all"
	// Alpha makes the stream in the "ALPH" chunk of a lossy file, which has no
	// header, and holds alpha as green.
	Alpha Channels = "alpha"
)

// A picture is a page as the stream sees it: as colours, as alpha alone, or as
// indexes into a palette of either.
type picture struct {
	page     *codec.Page
	channels Channels
	palette  *palette // may be nil
	// keepsGreen says that colours are smaller without green subtracted.
	keepsGreen bool
}

// width is less than the page's if indexes are packed.
func (p *picture) width() int {
	if p.palette == nil {
		return p.page.Size.X
	}
	return tiles(p.page.Size.X, p.palette.packBits())
}

// inColor reports whether the stream uses more than green.
func (p *picture) inColor() bool { return p.channels == All && p.palette == nil }

func (p *picture) subtractsGreen() bool { return p.inColor() && !p.keepsGreen }

// sizeBits is the logarithm of the page's area.
func (p *picture) sizeBits() uint { return uint(bits.Len(uint(p.page.Size.X * p.page.Size.Y))) }

// cacheBits is the size of the colour cache, which green alone has no use for.
// A small page would not repay the codes of a large one.
func (p *picture) cacheBits() uint {
	if !p.inColor() {
		return 0
	}
	return min(max(p.sizeBits(), 9)-8, mostCacheBits)
}

// isSmall reports that the page takes so little time that it can have more care.
func (p *picture) isSmall() bool { return p.sizeBits() <= 19 }

// colorTileBits is the logarithm of the side of the tiles that share multipliers.
func (p *picture) colorTileBits() uint {
	if p.isSmall() {
		return mostColorTileBits - 1
	}
	return mostColorTileBits
}

// A painter is the scratch space for reading a page.
type painter struct {
	painted []byte
	row     []uint32
}

// eachRow gives visit the rows of area in the format's order of channels,
// until it returns false.
func (p *picture) eachRow(s *painter, area image.Rectangle, visit func(y int, row []uint32) bool) error {
	const batch = 32 // rows, which stay in the CPU's cache
	s.row = resize(s.row, area.Dx())
	for top := area.Min.Y; top < area.Max.Y; top += batch {
		m, err := p.page.PaintInto(&s.painted, image.Rect(0, top, area.Dx(), top+batch).Intersect(area))
		if err != nil {
			return err
		}
		for y := top; y < m.Rect.Max.Y; y++ {
			pickChannels(s.row, pixel.Row(m, y), p.channels == Alpha)
			if !visit(y, s.row) {
				return nil
			}
		}
	}
	return nil
}

// load fills r, in the memory that it has, with the rows of area.
func (p *picture) load(s *painter, r *rows, area image.Rectangle) error {
	r.width, r.height, r.atTop, r.subtractsGreen = p.width(), area.Dy(), area.Min.Y == 0, p.subtractsGreen()
	r.pix = resize(r.pix, r.start(r.height))
	clear(r.pix[:r.start(0)])
	return p.eachRow(s, withRowAbove(area), func(y int, row []uint32) bool {
		out := r.pix[r.start(y-area.Min.Y):][:r.width]
		if p.palette != nil {
			p.palette.pack(out, row)
		} else {
			copy(out, row)
		}
		return true
	})
}

func withRowAbove(area image.Rectangle) image.Rectangle {
	area.Min.Y = max(area.Min.Y-1, 0)
	return area
}

// pickChannelsPortable turns a row of RGBA into ARGB, or into black with its alpha for green.
func pickChannelsPortable(out []uint32, row []byte, alphaAsGreen bool) {
	for x := range out {
		abgr := binary.LittleEndian.Uint32(row[4*x:])
		out[x] = abgr&0xff00ff00 | (abgr<<16|abgr>>16)&0x00ff00ff
		if alphaAsGreen {
			out[x] = opaqueBlack | abgr>>24<<8
		}
	}
}
