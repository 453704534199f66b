package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

// decodeArchive reads a Krita or OpenRaster file. Both are ZIP archives that hold their merged picture as a PNG.
func (d *Decoder) decodeArchive(data []byte) (Art, error) {
	const bestRatio = 1032 // of deflate
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Art{}, badfile.Damaged("%v", err)
	}
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == "mergedimage.png" })
	if i < 0 {
		return Art{}, errors.New("it was saved without its merged picture; save it again with today's editor, or export it as PNG")
	}
	size := archive.File[i].UncompressedSize64
	switch {
	case size/bestRatio > uint64(len(data)):
		return Art{}, badfile.ErrShort
	case size > limit.FileBytes:
		return Art{}, limit.TooLarge(int64(size), limit.FileBytes)
	}
	r, err := archive.File[i].Open()
	// Asking for a byte more takes the reader to its end, where it checks the sum.
	merged := make([]byte, size+1)
	if err == nil {
		_, err = io.ReadFull(r, merged)
	}
	if !errors.Is(err, io.ErrUnexpectedEOF) || !pngchunk.IsPNG(merged) {
		return Art{}, badfile.Damaged("its merged picture does not unpack")
	}
	return d.decodePNG(merged[:size])
}

func refuseLayers(_ *Decoder, _ []byte, split Split) ([]Item, error) {
	if split.Layers {
		return nil, errors.New("the layers of Krita and OpenRaster files are not read; save it as PSD, or set layers = false for it")
	}
	return nil, nil
}
