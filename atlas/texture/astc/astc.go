// Package astc lets package atlas load pages in the textures "astc" and "astc6x6".
// It exports nothing. Import it for that effect, as one does image/png:
//
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/astc"
//
// It links a reader of KTX2 with Zstandard, and a decoder for GPUs that lack the format.
package astc

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/texture/internal/blocks"
)

func init() {
	blocks.Register(container.ASTC4x4, astc.Decode4x4)
	blocks.Register(container.ASTC6x6, astc.Decode6x6)
}
