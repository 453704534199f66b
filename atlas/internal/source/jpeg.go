package source

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
)

func (d *Decoder) decodeJPEG(data []byte) (Art, error) {
	size, err := sizeBy(jpeg.DecodeConfig, bytes.NewReader(data))
	if err == nil {
		err = d.checkFrames(size, 1)
	}
	if err != nil {
		return Art{}, err
	}
	header := readJPEGHeader(data)
	isYCCK := header.channels == 4 && header.transformAt != 0 && data[header.transformAt] != 0
	if isYCCK {
		// The library would turn YCCK into inks before its chroma could be
		// smoothed. Told that it holds inks already, it leaves the samples alone.
		d.packed = append(d.packed[:0], data...)
		data = d.packed
		data[header.transformAt] = 0
	}
	decoded, err := callLibrary(jpeg.Decode, bytes.NewReader(data))
	if err != nil {
		return Art{}, err
	}
	var m *image.NRGBA
	switch decoded := decoded.(type) {
	case *image.YCbCr:
		m = ycbcr.FromJPEG(decoded, &d.pixels)
	case *image.RGBA:
		m = ycbcr.FromRGBJPEG(decoded, header.subsampling, &d.pixels)
	case *image.CMYK:
		m = ycbcr.FromCMYKJPEG(decoded, header.subsampling, isYCCK, &d.pixels)
	default:
		m = pixel.Straight(decoded)
	}
	// As in viewers, EXIF data that is missing or damaged leaves the picture as stored.
	tags, _, _ := firstDirectory(header.exif)
	return still(upright(m, tags.number(tagOrientation)), nil)
}

// A jpegHeader is what package jpeg does not tell of a file.
type jpegHeader struct {
	// exif is the TIFF structure in the first EXIF segment, or nil.
	exif     []byte
	channels int
	// subsampling is how many pixels, across and down, share a sample of the
	// second and third channels.
	subsampling image.Point
	// transformAt is the offset of Adobe's byte that is 0 for inks and not for
	// YCCK, or 0 if the file has none.
	transformAt int
}

// readJPEGHeader reads the segments before the first scan, as far as they are sound.
func readJPEGHeader(data []byte) (h jpegHeader) {
	const baseline, progressive, startOfScan, app1, app14 = 0xc0, 0xc2, 0xda, 0xe1, 0xee
	for at := 2; at+4 <= len(data); {
		marker := data[at+1]
		if data[at] != 0xff || marker == 0xff || marker == 0 { // padding, or a stray byte that decoders pass over
			at++
			continue
		}
		start, end := at+4, at+2+int(binary.BigEndian.Uint16(data[at+2:]))
		if marker == startOfScan || end < start || end > len(data) {
			break
		}
		switch body := data[start:end]; {
		case marker == app1 && h.exif == nil && hasAt(body, 0, "Exif\x00\x00"):
			h.exif = body[6:]
		case marker == app14 && len(body) >= 12 && hasAt(body, 0, "Adobe"):
			h.transformAt = start + 11
		case marker >= baseline && marker <= progressive && len(body) >= 12:
			// Each channel states its samples in a block of pixels: across, then down.
			first, second := int(body[7]), int(body[10])
			h.channels, h.subsampling = int(body[5]), image.Pt(first>>4/max(second>>4, 1), first&15/max(second&15, 1))
		}
		at = end
	}
	return h
}
