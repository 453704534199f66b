package gpu

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A Format is how a texture's texels are held.
type Format uint8

// The formats. All but the first are in blocks, and need [Device.Has].
const (
	RGBA8 Format = iota
	BC7
	ASTC4x4
	ASTC6x6
)

var (
	bptcExtensions = []string{"GL_ARB_texture_compression_bptc", "GL_EXT_texture_compression_bptc"}
	astcExtensions = []string{"GL_KHR_texture_compression_astc_ldr"}
)

var formats = [...]struct {
	name                  uint32
	blockSide, blockBytes int
	extensions            []string // any one of which brings it
}{
	RGBA8:   {gl.RGBA8, 1, 4, nil},
	BC7:     {gl.COMPRESSED_RGBA_BPTC_UNORM_ARB, 4, 16, bptcExtensions},
	ASTC4x4: {gl.COMPRESSED_RGBA_ASTC_4x4_KHR, 4, 16, astcExtensions},
	ASTC6x6: {gl.COMPRESSED_RGBA_ASTC_6x6_KHR, 6, 16, astcExtensions},
}

// BlockSide returns the side of the format's blocks in texels; 1 for RGBA8.
func (f Format) BlockSide() int { return formats[f].blockSide }

// Has reports whether the driver can hold a format of blocks.
func (d *Device) Has(f Format) bool {
	var format, storage bool
	for i := range uint32(d.integer(gl.NUM_EXTENSIONS)) {
		name := gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i))
		format = format || slices.Contains(formats[f].extensions, name)
		storage = storage || name == "GL_ARB_texture_storage" // which ES 3.0 and WebGL 2 always have
	}
	return format && storage
}
