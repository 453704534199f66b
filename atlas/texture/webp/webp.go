// Package webp lets package atlas load pages in the textures "webp" and
// "webp-lossless". It exports nothing. Import it for that effect, as one does
// image/png:
//
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/webp"
//
// It links the decoder of golang.org/x/image, and gives the pixels that a browser would.
// In a browser, a store has the browser decode them, off the game's thread.
package webp

import (
	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/decoder"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

func init() {
	for _, t := range []atlas.Texture{atlas.WebP, atlas.WebPLossless} {
		decoder.Register(string(t), decoder.Decoder{Head: head, Read: read})
	}
}

func head(file []byte) (h decoder.Head, err error) {
	h.Stamp, _ = stamp.InWebP(file)
	h.Size, err = webpread.Size(file)
	return h, err
}

func read(file []byte, pace pngread.Pace, p pause.Func) (decoder.Content, error) {
	m, err := decode(file, pace, p)
	return decoder.Content{Image: m}, err
}
