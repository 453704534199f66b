package atlas

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// The chunks are ancillary, private and safe to copy, so viewers pass over them.
const (
	metadataChunk = "apMd"
	// A pngChunk holds a PNG picture other than the first, which is the file itself.
	pngChunk = "apPg"
	// A textureChunk holds another texture's name, a zero byte, and a picture's file.
	textureChunk = "apTx"
)

// PictureFiles holds, for each of an atlas's textures, the native file of each
// of [Atlas.Pictures].
type PictureFiles map[Texture][][]byte

// SingleFile returns the atlas as one PNG file, which shows the first page if
// the atlas has that in PNG. If not, it shows cover, which is a small PNG file.
func (a *Atlas) SingleFile(files PictureFiles, cover []byte) ([]byte, error) {
	metadata, err := a.marshal(storeEmbeddedPage)
	if err != nil {
		return nil, err
	}
	size := len(metadata) + len(cover)
	for _, t := range a.StoredTextures() {
		if want := len(a.Pictures()); len(files[t]) != want {
			return nil, fmt.Errorf("the atlas has %d pictures, and %d %s files were given", want, len(files[t]), t)
		}
		for _, file := range files[t] {
			size += len(file) + len(t) + 1 + pngchunk.Overhead
		}
	}
	if size > limit.FileBytes {
		return nil, fmt.Errorf("%w; write separate pages", limit.TooLarge(int64(size), limit.FileBytes))
	}
	if a.Texture().isPNG() {
		cover = files[a.Texture()][0]
	}
	out := append(make([]byte, 0, size), pngchunk.Signature...)
	for chunk, err := range pngchunk.All(cover) {
		switch {
		case err != nil:
			return nil, fmt.Errorf("the first page: %w", err)
		case chunk.Type == "IDAT" && metadata != nil:
			out, metadata = pngchunk.Append(out, metadataChunk, metadata), nil
		case chunk.Type == "IEND":
			out = a.appendPictures(out, files)
		}
		out = chunk.AppendTo(out)
	}
	return out, nil
}

func (a *Atlas) appendPictures(out []byte, files PictureFiles) []byte {
	for _, t := range a.StoredTextures() {
		for i, file := range files[t] {
			switch {
			case !t.isPNG():
				out = pngchunk.Append(out, textureChunk, append([]byte(t+"\x00"), file...))
			case i > 0:
				out = pngchunk.Append(out, pngChunk, file)
			}
		}
	}
	return out
}

// SplitSingleFile is the reverse of [Atlas.SingleFile]. The files that it
// returns share data's memory, but for the first PNG, which is data
// less the other pictures and the metadata.
func SplitSingleFile(data []byte) (PictureFiles, error) {
	a, files, err := parseSingleFile(data, nil)
	if err != nil || !a.Texture().isPNG() {
		return files, err
	}
	first := []byte(pngchunk.Signature)
	for chunk, err := range pngchunk.All(data) {
		if err != nil {
			return nil, err
		}
		if chunk.Type != metadataChunk && chunk.Type != pngChunk && chunk.Type != textureChunk {
			first = chunk.AppendTo(first)
		}
	}
	files[a.Texture()][0] = first
	return files, nil
}

func parseSingleFile(data []byte, p pause.Func) (a *Atlas, files PictureFiles, err error) {
	files, pngs := PictureFiles{}, [][]byte{data}
	for chunk, err := range pngchunk.All(data) {
		switch {
		case err != nil:
		case chunk.Type == pngChunk:
			pngs = append(pngs, chunk.Data)
		case chunk.Type == textureChunk:
			// Not every texture's file has a checksum of its own.
			err = chunk.VerifyPausing(p)
			name, file, _ := bytes.Cut(chunk.Data, []byte{0})
			if t := Texture(name); t.Ext() != "" {
				files[t] = append(files[t], file)
			}
		case chunk.Type == metadataChunk:
			if err = chunk.VerifyPausing(p); err != nil {
				break
			}
			if a, err = parseSidecar(chunk.Data, p); err != nil {
				return a, nil, err
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	const stripped = "an optimiser or editor may have stripped its private chunks (" + metadataChunk + ", " + pngChunk + ", " + textureChunk +
		"); pack it again with --embed and keep such tools off it"
	if a == nil {
		return nil, nil, errors.New("this PNG holds no atlas metadata. If it is a plain page, load the .atlas.json beside it. Otherwise " + stripped)
	}
	a.Embedded = true
	if a.Texture().isPNG() {
		files[a.Texture()] = pngs
	}
	for _, t := range a.StoredTextures() {
		if want := len(a.Pictures()); len(files[t]) != want {
			return nil, nil, fmt.Errorf("it holds %d of its %d pictures: %s", len(files[t]), want, stripped)
		}
	}
	return a, files, nil
}
