package atlas

import (
	"context"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/decoder"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Blocks are a picture in a texture that a GPU draws without decoding it first.
type Blocks struct {
	Texture Texture
	// Size is in pixels, at level 0.
	Size image.Point
	// Levels has the full size and then each of [Atlas.MipLevels]. A level is
	// rows of blocks from the top, with no gaps.
	Levels [][]byte
}

// LevelSize returns the size in pixels of a mip level.
func (b *Blocks) LevelSize(level int) image.Point {
	return image.Pt(max(b.Size.X>>level, 1), max(b.Size.Y>>level, 1))
}

func (b *Blocks) validate() error {
	if b.Texture.BlockSide() == 0 {
		return fmt.Errorf("%q is not a texture of blocks", b.Texture)
	}
	for level, blocks := range b.Levels {
		if want := b.Texture.Bytes(b.LevelSize(level)); int64(len(blocks)) != want {
			return fmt.Errorf("its mip level %d has %d bytes of blocks, and needs %d", level, len(blocks), want)
		}
	}
	return nil
}

// Decode fills dst with the pixels that lie within its bounds at a mip level,
// as a GPU would read them. It reads only the blocks that it needs.
func (b *Blocks) Decode(dst *image.NRGBA, level int) error {
	if err := b.validate(); err != nil {
		return err
	}
	if level < 0 || level >= len(b.Levels) {
		return fmt.Errorf("there is no mip level %d", level)
	}
	linked, ok := decoder.Find(string(b.Texture))
	if !ok {
		return b.Texture.errNoDecoder()
	}
	linked.DecodeBlocks(dst, b.Levels[level], b.LevelSize(level), b.Texture.BlockSide())
	return nil
}

// Image returns the whole picture at full size, decoded on every core.
func (b *Blocks) Image() (*image.NRGBA, error) {
	const bandRows = 96 // whole blocks of any size
	m := image.NewNRGBA(image.Rectangle{Max: b.Size})
	err := parallel.For(context.Background(), (b.Size.Y+bandRows-1)/bandRows, func(_ *struct{}, band int) error {
		return b.Decode(pixel.Sub(m, image.Rect(0, band*bandRows, b.Size.X, (band+1)*bandRows)), 0)
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Decode gives an Image to each picture that has only Blocks.
func (a *Atlas) Decode() (err error) {
	for _, picture := range a.Pictures() {
		if picture.Image != nil || picture.Blocks == nil {
			continue
		}
		if picture.Image, err = picture.Blocks.Image(); err != nil {
			return fmt.Errorf("page %d: %w", picture.Page, err)
		}
	}
	return nil
}

// pixels returns the part r of the picture, whether that is an image or blocks.
func (p *Picture) pixels(r image.Rectangle) (*image.NRGBA, error) {
	var bounds image.Rectangle
	switch {
	case p.Image != nil:
		bounds = p.Image.Rect
	case p.Blocks != nil:
		bounds.Max = p.Blocks.Size
	default:
		return nil, errNoPixels
	}
	if !r.In(bounds) {
		return nil, fmt.Errorf("%v lies outside its page %v", r, bounds)
	}
	if p.Image != nil {
		return pixel.Sub(p.Image, r), nil
	}
	m := image.NewNRGBA(r)
	return m, p.Blocks.Decode(m, 0)
}
