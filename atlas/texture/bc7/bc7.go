// Package bc7 lets package atlas load pages in the texture "bc7".
// It exports nothing. Import it for that effect, as one does image/png:
//
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
//
// It links a reader of KTX2 with Zstandard, and a decoder for GPUs that lack the format.
package bc7

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/texture/internal/blocks"
)

func init() {
	blocks.Register(container.BC7, bc7.Decode)
}
