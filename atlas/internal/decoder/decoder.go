// Package decoder lists the decoders of pages that a program has linked. The
// packages below atlas/texture add themselves, and package atlas looks them up.
package decoder

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// A Decoder reads the pages of one texture.
type Decoder struct {
	// Head reads what a file says of itself, and takes little time or memory.
	Head func(file []byte) (Head, error)
	// Read reads a file whose head is good. It gives all its work to pace.
	Read func(file []byte, pace pngread.Pace, p pause.Func) (Content, error)
	// Block writes the pixels of one block as rows of RGBA, if the texture has blocks.
	Block func(block, pixels []byte)
}

// A Head is the start of a page's file.
type Head struct {
	Size image.Point
	// Stamp is zero if the file has none.
	Stamp stamp.Stamp
}

// Content is an image, or the blocks of each mip level.
type Content struct {
	Image  *image.NRGBA
	Levels [][]byte
}

var linked = map[string]Decoder{}

// Register adds the decoder of a texture. Call it only from an init function.
func Register(texture string, d Decoder) { linked[texture] = d }

// Find returns the decoder of a texture, if it is linked.
func Find(texture string) (Decoder, bool) {
	d, ok := linked[texture]
	return d, ok
}

// DecodeBlocks fills dst with its part of a picture of the given size, whose
// blocks have the given side.
func (d Decoder) DecodeBlocks(dst *image.NRGBA, blocks []byte, size image.Point, side int) {
	const blockBytes = 16
	area := dst.Rect.Intersect(image.Rectangle{Max: size})
	inside, across := pixel.Sub(dst, area), (size.X+side-1)/side
	block := image.NewNRGBA(image.Rect(0, 0, side, side))
	for row := area.Min.Y / side; row*side < area.Max.Y; row++ {
		for column := area.Min.X / side; column*side < area.Max.X; column++ {
			d.Block(blocks[blockBytes*(row*across+column):][:blockBytes], block.Pix)
			pixel.Blit(inside, image.Pt(column, row).Mul(side), block, pixel.NoTurn)
		}
	}
}
