// Package ycbcr converts the planes of JPEG and lossy WebP files to the pixels
// that browsers show. The results lie in *buffer, which grows as needed.
package ycbcr

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// FromJPEG converts planes whose luma runs from 0 to 255.
func FromJPEG(m *image.YCbCr, buffer *[]byte) *image.NRGBA {
	return fromYCbCr(m, fromFullRange, buffer)
}

// FromWebP converts whichever image package webp decoded, to libwebp's values.
func FromWebP(m image.Image, buffer *[]byte) *image.NRGBA {
	switch m := m.(type) {
	case *image.YCbCr:
		return fromYCbCr(m, fromVideoRange, buffer)
	case *image.NYCbCrA:
		out := fromYCbCr(&m.YCbCr, fromVideoRange, buffer)
		for i, alpha := range m.A[:len(out.Pix)/4] {
			out.Pix[4*i+3] = alpha
		}
		return out
	}
	return pixel.Straight(m)
}

// chromaShifts says whether chroma is halved across and down, in the layouts
// that libjpeg and libwebp smooth. They repeat the samples of the others.
var chromaShifts = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {0, 0},
	image.YCbCrSubsampleRatio422: {1, 0},
	image.YCbCrSubsampleRatio440: {0, 1},
	image.YCbCrSubsampleRatio420: {1, 1},
}

// A rowConverter writes opaque pixels. Each of chroma holds Cb and Cr, 16 bits apart.
type rowConverter func(row, luma []byte, chroma []uint32)

// fromYCbCr converts planes as browsers do, weighing the two nearest chroma
// samples 3 to 1 in each halved direction. Package image would take only the
// nearest, which shows as blocks along coloured edges.
func fromYCbCr(m *image.YCbCr, convert rowConverter, buffer *[]byte) *image.NRGBA {
	shift, smooth := chromaShifts[m.SubsampleRatio]
	if !smooth {
		return pixel.Straight(m)
	}
	width, height := m.Rect.Dx(), m.Rect.Dy()
	*buffer = slices.Grow((*buffer)[:0], 4*width*height)[:4*width*height]
	out := &image.NRGBA{Pix: *buffer, Stride: 4 * width, Rect: m.Rect}
	// samples holds a row's chroma times four, with each end repeated.
	samples, chroma := make([]uint32, (width-1)>>shift.X+3), make([]uint32, width+1)
	for y := range height {
		near := y >> shift.Y * m.CStride
		far := min(max(y>>shift.Y+(y%2*2-1)*shift.Y, 0), (height-1)>>shift.Y) * m.CStride
		blendRows(samples[1:len(samples)-1], m.Cb[near:], m.Cr[near:], m.Cb[far:], m.Cr[far:])
		samples[0], samples[len(samples)-1] = samples[1], samples[len(samples)-2]
		blendAcross(chroma, samples, shift.X == 1)
		convert(pixel.Row(out, m.Rect.Min.Y+y), m.Y[y*m.YStride:][:width], chroma)
	}
	return out
}

func blendRows(samples []uint32, nearCb, nearCr, farCb, farCr []byte) {
	n := len(samples)
	nearCb, nearCr, farCb, farCr = nearCb[:n], nearCr[:n], farCb[:n], farCr[:n]
	for x := blendRowsVector(samples, nearCb, nearCr, farCb, farCr); x < n; x++ {
		samples[x] = 3*(uint32(nearCb[x])|uint32(nearCr[x])<<16) + (uint32(farCb[x]) | uint32(farCr[x])<<16)
	}
}

// blendAcross sets each pixel's chroma, and may set one more.
func blendAcross(chroma, samples []uint32, halved bool) {
	const half = 0x80008
	if halved {
		done := doubleVector(chroma, samples)
		chroma, samples = chroma[2*done:], samples[done:]
	}
	before, here := samples[0], samples[1]
	for i, after := range samples[2:] {
		if halved {
			pair := (*[2]uint32)(chroma[2*i:])
			pair[0], pair[1] = (3*here+before+half)>>4, (3*here+after+half)>>4
		} else {
			chroma[i] = (4*here + half) >> 4
		}
		before, here = here, after
	}
}

// fromFullRange applies JPEG's matrix.
func fromFullRange(row, luma []byte, chroma []uint32) {
	for x, l := range luma {
		y, cb, cr := int32(l)<<16+1<<15, int32(chroma[x]&0xff)-128, int32(chroma[x]>>16)-128
		putClamped(row[4*x:], (y+91881*cr)>>16, (y-22554*cb-46802*cr)>>16, (y+116130*cb)>>16)
	}
}

// fromVideoRange applies lossy WebP's matrix with libwebp's rounding. Its luma
// runs from 16 to 235.
func fromVideoRange(row, luma []byte, chroma []uint32) {
	for x := fromVideoRangeVector(row, luma, chroma); x < len(luma); x++ {
		y, cb, cr := int32(luma[x])*19077>>8, int32(chroma[x]&0xff), int32(chroma[x]>>16)
		putClamped(row[4*x:], (y+cr*26149>>8-14234)>>6, (y-cb*6419>>8-cr*13320>>8+8708)>>6, (y+cb*33050>>8-17685)>>6)
	}
}

func putClamped(dst []byte, r, g, b int32) {
	if uint32(r|g|b) > 255 {
		r, g, b = min(max(r, 0), 255), min(max(g, 0), 255), min(max(b, 0), 255)
	}
	binary.LittleEndian.PutUint32(dst, uint32(r|g<<8|b<<16)|0xff<<24)
}
