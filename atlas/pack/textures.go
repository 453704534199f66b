package pack

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/blockwrite"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/png"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/png8"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// encoders has a row for each texture.
var encoders = map[atlas.Texture]struct {
	encode codec.Encoder
	file   fileMaker
	// mostSide is the longest side that its files can have.
	mostSide int
}{
	atlas.PNG:          {png.Encode, pngFile, limit.PageSide},
	atlas.PNG8:         {png8.Encode, pngFile, limit.PageSide},
	atlas.WebP:         {webp.Encode, webpFile, webp.MostSide},
	atlas.WebPLossless: {webp.EncodeLossless, webpFile, webp.MostSide},
	atlas.BC7:          {blockwrite.Encoder(container.BC7), blocksFile(container.BC7), limit.PageSide},
	atlas.ASTC:         {blockwrite.Encoder(container.ASTC4x4), blocksFile(container.ASTC4x4), limit.PageSide},
	atlas.ASTC6x6:      {blockwrite.Encoder(container.ASTC6x6), blocksFile(container.ASTC6x6), limit.PageSide},
}

// A fileMaker returns the parts of an encoded picture's file, stamped. Only a
// texture of blocks has a container.
type fileMaker func(ctx context.Context, e *encodedSheet, container atlas.Container, s stamp.Stamp) ([][]byte, error)

func pngFile(_ context.Context, e *encodedSheet, _ atlas.Container, s stamp.Stamp) ([][]byte, error) {
	return s.OnPNG(e.Parts), nil
}

func webpFile(_ context.Context, e *encodedSheet, _ atlas.Container, s stamp.Stamp) ([][]byte, error) {
	return s.OnWebP(e.Parts, e.Size), nil
}

func (o *Options) checkTextures() error {
	if err := atlas.CheckTextures(o.Textures); err != nil {
		return err
	}
	for _, t := range o.Textures {
		if encoders[t].encode == nil {
			return fmt.Errorf("the texture %s has no encoder", t)
		}
	}
	return nil
}

// storedTextures returns the atlas's Textures, which leave PNG alone unsaid.
func (o *Options) storedTextures() []atlas.Texture {
	if slices.Equal(o.Textures, []atlas.Texture{atlas.PNG}) {
		return nil
	}
	return o.Textures
}

// maxSize is MaxSize, within what the files of every texture can hold, and POT allows.
func (o *Options) maxSize() image.Point {
	size := o.MaxSize
	for _, t := range o.Textures {
		size = image.Pt(min(size.X, encoders[t].mostSide), min(size.Y, encoders[t].mostSide))
	}
	if o.POT {
		return image.Pt(powerOfTwoFrom(size.X+1)/2, powerOfTwoFrom(size.Y+1)/2)
	}
	return size
}
