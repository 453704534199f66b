// Package webpread decodes WebP pages to the pixels that libwebp gives.
package webpread

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"

	"golang.org/x/image/webp"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
)

// Size returns the size that a file states, if that is within the limits.
func Size(file []byte) (image.Point, error) {
	config, err := webp.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return image.Point{}, damaged(err)
	}
	return image.Pt(config.Width, config.Height), limit.CheckImage(config.Width, config.Height)
}

// Decode returns a file's picture.
func Decode(file []byte) (*image.NRGBA, error) { return DecodePaced(file, nil) }

// DecodePaced is [Decode], with each piece of the work given to pace.
func DecodePaced(file []byte, pace pngread.Pace) (m *image.NRGBA, err error) {
	size, err := Size(file)
	if err != nil {
		return nil, err
	}
	// The decoder stops at the last pixel, and would not miss what follows.
	if stated := binary.LittleEndian.Uint32(file[4:]); int64(stated) > int64(len(file)-8) {
		return nil, damaged(io.ErrUnexpectedEOF)
	}
	if color, alpha, ok := splitLossy(file, size); ok {
		return decodeApart(color, alpha, size, pace)
	}
	err = pace.Run(size.X*size.Y, func() (err error) {
		m, err = decodeWhole(file)
		return err
	})
	return m, err
}

func decodeWhole(file []byte) (*image.NRGBA, error) {
	m, err := webp.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, damaged(err)
	}
	return ycbcr.FromWebP(m, new([]byte)), nil
}

func damaged(cause error) error {
	return fmt.Errorf("the WebP file is damaged or cut short (%w); pack the atlas again", cause)
}
