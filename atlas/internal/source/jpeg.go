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
	m, err := callLibrary(jpeg.Decode, bytes.NewReader(data))
	if err != nil {
		return Art{}, err
	}
	if planes, ok := m.(*image.YCbCr); ok {
		m = ycbcr.FromJPEG(planes, &d.pixels)
	}
	// As in viewers, EXIF data that is missing or damaged leaves the picture as stored.
	tags, _, _ := firstDirectory(findEXIF(data))
	return still(upright(pixel.Straight(m), tags.number(tagOrientation)), nil)
}

// findEXIF returns the TIFF structure in a JPEG's EXIF segment, or nil.
func findEXIF(data []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		if rest[1] == 0xff { // padding
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if exif, found := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); found && rest[1] == app1 {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}
