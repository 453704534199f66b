//go:build !js

package webp

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
)

// decode cannot pause, and leaves it to Go's scheduler to share the thread.
func decode(file []byte, pace pngread.Pace, _ pause.Func) (*image.NRGBA, error) {
	return webpread.DecodePaced(file, pace)
}
