// Package strip prepares a picture for a texture a few rows at a time:
// premultiplied, padded and reduced to its mip levels.
package strip

import (
	"encoding/binary"
	"image"
	"slices"
)

// A Strip is rows of RGBA pixels, or of blocks, with no gap between them. Its memory is reused.
type Strip struct {
	Pix []byte
	// Rect is the area of the picture, or of its current mip level, that Pix holds.
	Rect image.Rectangle
}

// Load copies the area r of m, counted from m's corner. Where r passes an
// edge, the edge is repeated.
func (s *Strip) Load(m *image.NRGBA, r image.Rectangle, premultiply bool) {
	s.Rect = r
	s.copyCells(m.Pix, m.Stride, 4, m.Rect.Size(), r)
	if premultiply {
		multiply(s.Pix)
	}
}

// Padded returns the pixels of an area around the strip, whose edges are
// repeated to fill it. It copies them to scratch if it must.
func (s *Strip) Padded(r image.Rectangle, scratch *Strip) []byte {
	if r == s.Rect {
		return s.Pix
	}
	scratch.Rect = r
	scratch.copyCells(s.Pix, 4*s.Rect.Dx(), 4, s.Rect.Size(), r.Sub(s.Rect.Min))
	return scratch.Pix
}

// LoadBlocks is [Strip.Load] for a picture of the given size in blocks, on
// whose grid r lies. Past an edge, it repeats the edge's blocks.
func (s *Strip) LoadBlocks(blocks []byte, size image.Point, side int, r image.Rectangle) {
	const blockBytes = 16
	grid := size.Add(image.Pt(side-1, side-1)).Div(side)
	s.Rect = r
	s.copyCells(blocks, grid.X*blockBytes, blockBytes, grid, image.Rectangle{r.Min.Div(side), r.Max.Div(side)})
}

// copyCells copies the area r of a grid of pixels or blocks, some of whose columns r must have.
func (s *Strip) copyCells(from []byte, fromStride, cell int, grid image.Point, r image.Rectangle) {
	stride := cell * r.Dx()
	s.Pix = slices.Grow(s.Pix[:0], stride*r.Dy())[:stride*r.Dy()]
	first := max(r.Min.X, 0)
	left, right := cell*(first-r.Min.X), cell*(min(r.Max.X, grid.X)-r.Min.X)
	for y := range r.Dy() {
		row := s.Pix[y*stride:][:stride]
		copy(row[left:right], from[min(max(r.Min.Y+y, 0), grid.Y-1)*fromStride+cell*first:])
		for x := 0; x < left; x += cell {
			copy(row[x:x+cell], row[left:])
		}
		for x := right; x < stride; x += cell {
			copy(row[x:x+cell], row[x-cell:])
		}
	}
}

// Each of these holds two channels of a pixel, with room for their products.
const (
	lanes    = 0x00ff00ff
	laneOnes = 0x00010001
)

// multiplyPortably premultiplies pixels eight at a time. Most such groups are all clear
// or all opaque, and within the others a branch on each pixel would often be mispredicted.
func multiplyPortably(pix []byte) {
	const group, alphas = 32, 0xff000000ff000000
	le := binary.LittleEndian
	for ; len(pix) >= group; pix = pix[group:] {
		a, b, c, d := le.Uint64(pix), le.Uint64(pix[8:]), le.Uint64(pix[16:]), le.Uint64(pix[24:])
		if (a|b|c|d)&alphas == 0 {
			*(*[group]byte)(pix) = [group]byte{}
		} else if a&b&c&d&alphas != alphas {
			multiplyEach(pix[:group])
		}
	}
	multiplyEach(pix)
}

func multiplyEach(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		pixel := binary.LittleEndian.Uint32(pix)
		binary.LittleEndian.PutUint32(pix, Scale(pixel|0xff<<24, pixel>>24))
	}
}

// Scale multiplies each byte of a pixel by factor/255, rounding to nearest.
func Scale(pixel, factor uint32) uint32 {
	even, odd := pixel&lanes*factor+128*laneOnes, pixel>>8&lanes*factor+128*laneOnes
	return (even+even>>8&lanes)>>8&lanes | (odd+odd>>8&lanes)&^lanes
}

// Halve replaces the strip, whose edges must be even, with its next mip level.
func (s *Strip) Halve() {
	stride := 4 * s.Rect.Dx()
	s.Rect = image.Rectangle{s.Rect.Min.Div(2), s.Rect.Max.Div(2)}
	out := s.Pix
	for y := range s.Rect.Dy() {
		upper, lower := s.Pix[2*y*stride:][:stride], s.Pix[(2*y+1)*stride:][:stride]
		for x := 0; x < stride; x += 8 {
			a, b := binary.LittleEndian.Uint64(upper[x:]), binary.LittleEndian.Uint64(lower[x:])
			binary.LittleEndian.PutUint32(out, mean(a, b)|mean(a>>8, b>>8)<<8)
			out = out[4:]
		}
	}
	s.Pix = s.Pix[:len(s.Pix)/4]
}

// mean averages the even channels of two pairs of pixels.
func mean(a, b uint64) uint32 {
	const wide = lanes<<32 | lanes
	sum := a&wide + b&wide
	return (uint32(sum) + uint32(sum>>32) + 2*laneOnes) >> 2 & lanes
}
