package gpu

import (
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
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

// The last of each is WebGL's.
var (
	bptcExtensions = []string{"GL_ARB_texture_compression_bptc", "GL_EXT_texture_compression_bptc", "EXT_texture_compression_bptc"}
	astcExtensions = []string{"GL_KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc"}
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
	hasStorage := gl.Built != gl.Desktop || gl.Has("GL_ARB_texture_storage")
	return hasStorage && slices.ContainsFunc(formats[f].extensions, gl.Has)
}

// MayExpand reports whether a format that the driver has may still take four
// bytes a texel. Mesa offers ASTC on every GPU, and decodes it at upload for
// those that lack it, as most with BC7 do. Nothing in GL tells which it is.
func (d *Device) MayExpand(f Format) bool {
	return (f == ASTC4x4 || f == ASTC6x6) && d.Has(BC7) && strings.Contains(gl.GetString(gl.VERSION), "Mesa")
}
