package source

import (
	"errors"
	"image"
	"image/jpeg"
	"io"

	"golang.org/x/image/tiff"

	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

// callLibrary runs another package's decoder, and words its failure, even a
// panic, as ours are worded.
func callLibrary[T any](decode func(io.Reader) (T, error), r io.Reader) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = badfile.Damaged("%v", cause)
		}
	}()
	var inJPEG jpeg.UnsupportedError
	var inTIFF tiff.UnsupportedError
	switch result, err = decode(r); {
	case err == nil:
		return result, nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, jpeg.FormatError("short Huffman data")):
		return result, badfile.ErrShort
	case errors.As(err, &inJPEG):
		return result, badfile.Unsupported("a rare kind of JPEG (%s)", string(inJPEG))
	case errors.As(err, &inTIFF):
		return result, badfile.Unsupported("a rare kind of TIFF (%s)", string(inTIFF))
	}
	return result, badfile.Damaged("%v", err)
}

// sizeBy returns the size that another package reads from a file's header.
func sizeBy(decodeConfig func(io.Reader) (image.Config, error), r io.Reader) (image.Point, error) {
	config, err := callLibrary(decodeConfig, r)
	return image.Pt(config.Width, config.Height), err
}
