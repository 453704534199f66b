package atlas

import (
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// Both chunks are ancillary, private and safe to copy, so viewers pass over them.
const (
	metadataChunk = "apMd"
	pictureChunk  = "apPg"
)

// SingleFile returns the atlas as one PNG that shows its first page. The
// argument holds a PNG file for each of [Atlas.Pictures].
func (a *Atlas) SingleFile(pngs [][]byte) ([]byte, error) {
	metadata, err := a.marshal(func(page *Page) storedPage {
		stored := storePage(page)
		stored.File = ""
		for i := range stored.Companions {
			stored.Companions[i].File = ""
		}
		return stored
	})
	if err != nil {
		return nil, err
	}
	if want := len(a.Pictures()); len(pngs) != want {
		return nil, fmt.Errorf("the atlas has %d pictures, and %d PNG files were given", want, len(pngs))
	}
	size := len(metadata)
	for _, png := range pngs {
		size += len(png) + pngchunk.Overhead
	}
	if size > limit.FileBytes {
		return nil, fmt.Errorf("%w; write separate pages", limit.TooLarge(int64(size), limit.FileBytes))
	}
	out := append(make([]byte, 0, size), pngchunk.Signature...)
	for chunk, err := range pngchunk.All(pngs[0]) {
		switch {
		case err != nil:
			return nil, fmt.Errorf("the first page: %w", err)
		case chunk.Type == "IDAT" && metadata != nil:
			out, metadata = pngchunk.Append(out, metadataChunk, metadata), nil
		case chunk.Type == "IEND":
			for _, png := range pngs[1:] {
				out = pngchunk.Append(out, pictureChunk, png)
			}
		}
		out = chunk.AppendTo(out)
	}
	return out, nil
}

// SplitSingleFile is the reverse of [Atlas.SingleFile]. The first of the PNG
// files that it returns is data itself.
func SplitSingleFile(data []byte) ([][]byte, error) {
	_, pngs, err := parseSingleFile(data)
	return pngs, err
}

// parseSingleFile returns the metadata and a PNG file for each picture.
func parseSingleFile(data []byte) (a *Atlas, pngs [][]byte, err error) {
	pngs = [][]byte{data}
	for chunk, err := range pngchunk.All(data) {
		switch {
		case err != nil:
		case chunk.Type == pictureChunk:
			pngs = append(pngs, chunk.Data)
		case chunk.Type == metadataChunk:
			if err = chunk.Verify(); err == nil {
				a, err = parseSidecar(chunk.Data)
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	const stripped = "an optimiser or editor may have stripped its " + metadataChunk + " and " + pictureChunk +
		" chunks; pack it again with --embed and keep such tools off it"
	if a == nil {
		return nil, nil, errors.New("this PNG holds no atlas metadata. If it is a plain page, load the .atlas.json beside it. Otherwise " + stripped)
	}
	if want := len(a.Pictures()); len(pngs) != want {
		return nil, nil, fmt.Errorf("it holds %d of its %d pictures: %s", len(pngs), want, stripped)
	}
	return a, pngs, nil
}
