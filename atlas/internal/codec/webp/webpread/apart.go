package webpread

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/riff"
)

// splitLossy makes two files of a lossy one that is laid out as ours are: one of
// its colour, and a lossless one that has its alpha as green.
func splitLossy(file []byte, size image.Point) (color, alpha []byte, ok bool) {
	const losslessUnfiltered, losslessSignature = 1, 0x2f
	chunks := map[string][]byte{}
	for rest := file[riff.FileHeader:]; len(rest) >= riff.ChunkHeader && len(chunks) < 8; {
		chunkType, contents, after, whole := riff.Cut(rest)
		if !whole {
			return nil, nil, false
		}
		chunks[chunkType], rest = contents, after
	}
	stream, ok := bytes.CutPrefix(chunks["ALPH"], []byte{losslessUnfiltered})
	if !ok {
		return nil, nil, false
	}
	color = slices.Concat(riff.File(riff.Chunk("VP8 ", chunks["VP8 "]))...)
	if colorSize, err := Size(color); err != nil || colorSize != size {
		return nil, nil, false
	}
	header := binary.LittleEndian.AppendUint32([]byte{losslessSignature}, uint32(size.X-1|(size.Y-1)<<14))
	return color, slices.Concat(riff.File(riff.Chunk("VP8L", header, stream))...), true
}

// decodeApart decodes the files that splitLossy made, both at once.
func decodeApart(color, alpha []byte, size image.Point, pace pngread.Pace) (*image.NRGBA, error) {
	var (
		files    = [...][]byte{color, alpha}
		pixels   = [...]int{size.X*size.Y - size.X*size.Y/3, size.X * size.Y / 3} // as they share the time
		pictures [len(files)]*image.NRGBA
	)
	err := parallel.For(context.Background(), len(files), func(_ *struct{}, i int) error {
		return pace.Run(pixels[i], func() (err error) {
			pictures[i], err = decodeWhole(files[i])
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	to, from := pictures[0].Pix, pictures[1].Pix
	for ; len(to) >= 8 && len(from) >= 8; to, from = to[8:], from[8:] {
		const colors = 0x00ffffff_00ffffff
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&(binary.LittleEndian.Uint64(from)<<16|colors))
	}
	if len(to) > 0 {
		to[3] = from[1]
	}
	return pictures[0], nil
}
