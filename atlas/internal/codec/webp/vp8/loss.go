package vp8

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
)

// losses measures the strip just encoded, for each cell that touches it. It
// leaves out the decoder's smoothing of block edges, which needs the strips
// around it. That changes little, but for mending some of a gradient's error.
func (e *encoder) losses(page *codec.Page, area image.Rectangle) []codec.Loss {
	art, planes := e.source.art, &e.coder.decoded
	shown := ycbcr.FromWebP(&image.YCbCr{
		Y: planes[0].row(0), Cb: planes[1].row(0), Cr: planes[2].row(0), YStride: planes[0].stride, CStride: planes[1].stride,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: area,
	}, &e.shown)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copyAlpha(pixel.Row(shown, y), pixel.Row(art, y))
	}
	var losses []codec.Loss
	for _, cell := range page.Touching(area) {
		losses = append(losses, page.Measure(cell, art, shown))
	}
	return losses
}

// copyAlpha gives the opaque pixels of to the alpha of from.
func copyAlpha(to, from []byte) {
	const colors = 0x00ffffff_00ffffff
	for ; len(to) >= 8 && len(from) >= 8; to, from = to[8:], from[8:] {
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&(binary.LittleEndian.Uint64(from)|colors))
	}
	if len(to) > 0 {
		to[3] = from[3]
	}
}
