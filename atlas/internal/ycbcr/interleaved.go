package ycbcr

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// For RGB and CMYK files, package jpeg gives no planes but whole pixels, in
// which a subsampled channel's values are repeated. They are taken apart again
// here, to be smoothed as chroma is. Subsampling is the pixels across and down
// that share a sample of the second and third channels.

// FromRGBJPEG converts what package jpeg decoded from a file of red, green and blue.
func FromRGBJPEG(m *image.RGBA, subsampling image.Point, buffer *[]byte) *image.NRGBA {
	planes := planesOf((*image.NRGBA)(m), subsampling, 0)
	if planes == nil {
		return pixel.Straight(m)
	}
	return fromYCbCr(planes, asStored, buffer)
}

// FromCMYKJPEG converts what package jpeg decoded from a file that it took for
// inks. If isYCCK is set, the first three channels are really luma and chroma.
func FromCMYKJPEG(m *image.CMYK, subsampling image.Point, isYCCK bool, buffer *[]byte) *image.NRGBA {
	// The file stores what each ink lets through, which package jpeg inverts.
	planes := planesOf((*image.NRGBA)(m), subsampling, 255)
	if planes == nil {
		return pixel.Straight(m)
	}
	// YCCK's colours are those of the inks themselves.
	convert, invert := asStored, byte(0)
	if isYCCK {
		convert, invert = fromFullRange, 255
	}
	out := fromYCbCr(planes, convert, buffer)
	for i := 0; i < len(out.Pix); i += 4 {
		color, light := out.Pix[i:i+3], int(255-m.Pix[i+3])
		for c, level := range color {
			color[c] = byte((int(level^invert)*light + 127) / 255)
		}
	}
	return out
}

// planesOf returns the first three channels of m, each XORed with invert. It
// returns nil for a subsampling that is not smoothed.
func planesOf(m *image.NRGBA, subsampling image.Point, invert byte) *image.YCbCr {
	for ratio, shift := range chromaShifts {
		if subsampling != image.Pt(1<<shift.X, 1<<shift.Y) {
			continue
		}
		planes := image.NewYCbCr(m.Rect, ratio)
		for y := range m.Rect.Dy() {
			row, first, rest := pixel.Row(m, y), y*planes.YStride, y>>shift.Y*planes.CStride
			for x := range m.Rect.Dx() {
				planes.Y[first+x] = row[4*x] ^ invert
				planes.Cb[rest+x>>shift.X], planes.Cr[rest+x>>shift.X] = row[4*x+1]^invert, row[4*x+2]^invert
			}
		}
		return planes
	}
	return nil
}

// asStored takes the three channels for red, green and blue.
func asStored(row, first []byte, rest []uint32) {
	for x, red := range first {
		putClamped(row[4*x:], int32(red), int32(rest[x]&0xff), int32(rest[x]>>16&0xff))
	}
}
