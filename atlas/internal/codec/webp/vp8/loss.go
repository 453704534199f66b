package vp8

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
)

// show returns what a decoder makes of the band just encoded, which starts at
// the given row of its strip. It leaves out the smoothing of block edges, which
// needs the strips around it. That changes little, but for mending some of a
// gradient's error.
func (e *encoder) show(band image.Rectangle, top int) *image.NRGBA {
	planes := &e.coder.decoded
	shown := ycbcr.FromWebP(&image.YCbCr{
		Y: planes[0].row(top), Cb: planes[1].row(top / 2), Cr: planes[2].row(top / 2), YStride: planes[0].stride, CStride: planes[1].stride,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: band,
	}, &e.shown)
	for y := band.Min.Y; y < band.Max.Y; y++ {
		copyAlpha(pixel.Row(shown, y), pixel.Row(e.source.art, y))
	}
	return shown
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
