package container

import (
	"fmt"
	"image"
)

// BlockBytes is the length of a block, in every format.
const BlockBytes = 16

// A Format is a kind of block.
type Format int

// The formats.
const (
	BC7 Format = iota + 1
	ASTC4x4
	ASTC6x6
)

// A formatInfo gives a format's numbers in each API. Each has two: the first is
// sampled as it is, and the second as sRGB. We write the first, since 2D
// engines blend the stored values, and read both.
type formatInfo struct {
	name             string
	side             int
	gl, vulkan, dxgi [2]uint32
	model            uint8 // in a KTX 2 data format descriptor
}

var formats = [...]formatInfo{
	BC7:     {name: "bc7", side: 4, gl: [2]uint32{0x8e8c, 0x8e8d}, vulkan: [2]uint32{145, 146}, dxgi: [2]uint32{98, 99}, model: 134},
	ASTC4x4: {name: "astc", side: 4, gl: [2]uint32{0x93b0, 0x93d0}, vulkan: [2]uint32{157, 158}, model: 162},
	ASTC6x6: {name: "astc6x6", side: 6, gl: [2]uint32{0x93b4, 0x93d4}, vulkan: [2]uint32{165, 166}, model: 162},
}

// String returns the format's name as a texture of atlaspack.
func (f Format) String() string { return formats[f].name }

// Side returns the width and height of a block, in pixels.
func (f Format) Side() int { return formats[f].side }

// GL returns the format's internal format in OpenGL.
func (f Format) GL() uint32 { return formats[f].gl[0] }

// Blocks returns how many columns and rows of blocks cover a picture.
func (f Format) Blocks(size image.Point) image.Point {
	side := f.Side()
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

// Bytes returns the length of a picture's blocks.
func (f Format) Bytes(size image.Point) int {
	blocks := f.Blocks(size)
	return blocks.X * blocks.Y * BlockBytes
}

// findFormat returns the format that has the number in one API.
func findFormat(number uint32, api func(*formatInfo) [2]uint32) (Format, error) {
	for f := BC7; int(f) < len(formats) && number != 0; f++ {
		if numbers := api(&formats[f]); number == numbers[0] || number == numbers[1] {
			return f, nil
		}
	}
	return 0, fmt.Errorf("its format, number %d, is not BC7 or ASTC of 4×4 or 6×6; convert it to PNG", number)
}
