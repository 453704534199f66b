package vp8

import (
	"encoding/binary"
	"slices"
)

// A plane is one channel of a strip, in whole macroblocks. It has a margin of
// a row above and below, a sample to the left, and four to the right.
type plane struct {
	samples []uint8
	stride  int
}

func (p *plane) reset(width, height int) {
	p.stride = 1 + width + 4
	p.samples = slices.Grow(p.samples[:0], (2+height)*p.stride)[:(2+height)*p.stride]
}

func (p *plane) offset(x, y int) int { return (y+1)*p.stride + 1 + x }

// row returns the samples from the start of row y on.
func (p *plane) row(y int) []uint8 { return p.samples[p.offset(0, y):] }

// fillMargins sets what a decoder finds above and to the left of a picture.
func (p *plane) fillMargins() {
	const above, left = 127, 129
	for i := range p.stride {
		p.samples[i] = above
	}
	for i := p.stride; i < len(p.samples); i += p.stride {
		p.samples[i] = left
	}
}

func (p *plane) four(at int) uint32 { return binary.LittleEndian.Uint32(p.samples[at:]) }

// column returns four samples from at downwards, the first in the lowest byte.
func (p *plane) column(at int) uint32 {
	s := p.samples[at:]
	return uint32(s[0]) | uint32(s[p.stride])<<8 | uint32(s[2*p.stride])<<16 | uint32(s[3*p.stride])<<24
}

// read fills a square of blocks, 2 or 4 blocks wide, whose corner is at x, y.
func (p *plane) read(blocks []block, side, x, y int) {
	for b := 0; b < side*side; b += 2 {
		at, pair := p.offset(x+4*(b&(side-1)), y+4*(b>>(side/2))), (*[2]block)(blocks[b:])
		for half := 0; half < 16; half, at = half+8, at+2*p.stride {
			left, right := interleave(binary.LittleEndian.Uint64(p.samples[at:]), binary.LittleEndian.Uint64(p.samples[at+p.stride:]))
			binary.LittleEndian.PutUint64(pair[0][half:], left)
			binary.LittleEndian.PutUint64(pair[1][half:], right)
		}
	}
}

// write is the reverse of read.
func (p *plane) write(blocks []block, side, x, y int) {
	for b := 0; b < side*side; b += 2 {
		at, pair := p.offset(x+4*(b&(side-1)), y+4*(b>>(side/2))), (*[2]block)(blocks[b:])
		for half := 0; half < 16; half, at = half+8, at+2*p.stride {
			upper, lower := interleave(binary.LittleEndian.Uint64(pair[0][half:]), binary.LittleEndian.Uint64(pair[1][half:]))
			binary.LittleEndian.PutUint64(p.samples[at:], upper)
			binary.LittleEndian.PutUint64(p.samples[at+p.stride:], lower)
		}
	}
}

// interleave turns two rows of eight samples into two rows of each of two
// blocks, and back.
func interleave(a, b uint64) (lows, highs uint64) { return a&0xffffffff | b<<32, a>>32 | b>>32<<32 }

func (b *block) lastRow() uint32 { return binary.LittleEndian.Uint32(b[12:]) }

func (b *block) lastColumn() uint32 {
	return uint32(b[3]) | uint32(b[7])<<8 | uint32(b[11])<<16 | uint32(b[15])<<24
}
