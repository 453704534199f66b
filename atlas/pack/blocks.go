package pack

import (
	"context"
	"image"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// A BlockStyle is how an engine needs its textures of blocks, which it cannot
// convert as it loads them. Other textures are not affected. The native
// formats take only the zero style.
type BlockStyle struct {
	// Premultiplied multiplies colour by alpha, but for data.
	Premultiplied bool
	// BottomUp puts the lowest row of pixels first.
	BottomUp bool
}

// apply returns the page in this style, with its cells in the same order.
func (style BlockStyle) apply(s sheet) *codec.Page {
	page := s.page
	style.Premultiplied = style.Premultiplied && !page.Premultiplied && s.Companion == ""
	if style == (BlockStyle{}) {
		return page
	}
	turn, place := pixel.NoTurn, func(r image.Rectangle) image.Rectangle { return r }
	if style.BottomUp {
		turn, place = pixel.FlipY, func(r image.Rectangle) image.Rectangle {
			return image.Rect(r.Min.X, page.Size.Y-r.Max.Y, r.Max.X, page.Size.Y-r.Min.Y)
		}
	}
	cells := slices.Clone(page.Cells)
	for i := range cells {
		c := &cells[i]
		c.Bounds, c.Sprite = place(c.Bounds), place(c.Sprite)
		c.Digest = xxh3.Hash128Seed(c.Digest[:], uint64(turn)<<1|uint64(bit(style.Premultiplied))).Bytes()
	}
	styled := codec.NewPage(page.Size, cells, func(dst *image.NRGBA, cell int) error {
		area := cells[cell].Bounds.Intersect(dst.Rect)
		plain := image.NewNRGBA(place(area))
		err := page.Paint(plain)
		if style.Premultiplied && !cells[cell].Data {
			pixel.Premultiply(plain)
		}
		pixel.Blit(dst, area.Min, plain, turn)
		return err
	})
	styled.Premultiplied = page.Premultiplied || style.Premultiplied
	return styled
}

var zstdLevels = [...]zstd.EncoderLevel{Fast: zstd.SpeedFastest, Good: zstd.SpeedDefault, Best: zstd.SpeedBetterCompression}

// blocksFile returns the [fileMaker] of a format of blocks.
func blocksFile(format container.Format) fileMaker {
	return func(ctx context.Context, e *encodedSheet, kind atlas.Container, s stamp.Stamp) ([][]byte, error) {
		t := container.Texture{
			Format: format, Size: e.Size, Levels: e.Levels, Stamp: s.String(),
			Premultiplied: e.style.Premultiplied, BottomUp: e.style.BottomUp,
		}
		switch kind {
		case atlas.KTX:
			return t.KTX(), nil
		case atlas.DDS:
			return t.DDS()
		}
		return t.KTX2(container.Deflater(ctx, zstdLevels[e.effort]))
	}
}
