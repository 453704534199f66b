//go:build !js

package webp

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

// decode cannot pause, and leaves it to Go's scheduler to share the thread.
func decode(file []byte, _ pause.Func) (*image.NRGBA, error) { return webpread.Decode(file) }
