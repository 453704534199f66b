// Package pngread decodes PNG files to 8-bit straight alpha, values as stored.
package pngread

import (
	"bytes"
	"image"
	"image/png"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Size returns the size in the file's header, if it is within the limits.
func Size(file []byte) (image.Point, error) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return image.Point{}, err
	}
	return image.Pt(config.Width, config.Height), limit.CheckImage(config.Width, config.Height)
}

// Decode returns the file's picture.
func Decode(file []byte) (*image.NRGBA, error) { return new(Decoder).Decode(file) }

// A Decoder decodes one file after another.
type Decoder struct{}

// Decode returns the file's picture, which is valid until the next call.
func (*Decoder) Decode(file []byte) (*image.NRGBA, error) {
	if _, err := Size(file); err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return pixel.Straight(m), nil
}
