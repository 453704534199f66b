package aseprite

import (
	"encoding/binary"

	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// A palette holds the colours that an indexed pixel can name.
type palette [256]blend.Color

// editPalette gives the current frame a palette of its own, and returns it.
func (p *parser) editPalette() *palette {
	frame := p.frame()
	if n := len(p.Frames); n > 1 && frame.palette == p.Frames[n-2].palette {
		own := *frame.palette
		frame.palette = &own
	}
	return frame.palette
}

func (p *parser) readPalette(r *binread.Reader) {
	const hasName = 1
	p.hasLongPalette = true
	colors := p.editPalette()
	r.Skip(4) // the new length
	first, last := r.U32(), r.U32()
	r.Skip(8)
	for i := first; i <= min(last, len(colors)-1); i++ {
		flags := r.U16()
		colors[i] = blend.Color(r.U32())
		if flags&hasName != 0 {
			readString(r)
		}
	}
}

// readShortPalette reads opaque colours, which a long palette overrules.
func (p *parser) readShortPalette(r *binread.Reader, widen func(byte) byte) {
	if p.hasLongPalette {
		return
	}
	colors := p.editPalette()
	for runs, i := r.U16(), 0; runs > 0 && !r.Short; runs-- {
		i += r.U8()
		count := (r.U8()+255)%256 + 1
		for rgb := r.Bytes(3 * count); len(rgb) > 0 && i < len(colors); rgb, i = rgb[3:], i+1 {
			colors[i] = blend.RGBA(int32(widen(rgb[0])), int32(widen(rgb[1])), int32(widen(rgb[2])), 255)
		}
	}
}

// expand returns a row of stored pixels as R, G, B and A, in buffer if need be.
func expand(row []byte, pixelBytes int, colors *palette, buffer *[]byte) []byte {
	if pixelBytes == rgba {
		return row
	}
	out := binread.Reuse(buffer, len(row)/pixelBytes*4)
	if pixelBytes == indexed {
		for x, index := range row {
			binary.LittleEndian.PutUint32(out[4*x:], uint32(colors[index]))
		}
		return out
	}
	for x := range len(row) / gray {
		binary.LittleEndian.PutUint32(out[4*x:], uint32(row[2*x])*0x010101|uint32(row[2*x+1])<<24)
	}
	return out
}
