package stamp

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/riff"
)

// Only a WebP file that starts with the chunk VP8X may have more than its
// pixels, and decoders pass over types of chunk that they don't know.
const (
	extendedChunk = "VP8X"
	extendedBytes = riff.ChunkHeader + 10
	webpChunk     = "apST"
)

// OnWebP returns the parts of a WebP file of the given size with the stamp added.
func (s Stamp) OnWebP(parts [][]byte, size image.Point) [][]byte {
	var start []byte
	for len(parts) > 0 && len(start) < riff.FileHeader+extendedBytes {
		take := min(len(parts[0]), riff.FileHeader+extendedBytes-len(start))
		start = append(start, parts[0][:take]...)
		if take == len(parts[0]) {
			parts = parts[1:]
		} else {
			parts = append([][]byte{parts[0][take:]}, parts[1:]...)
		}
	}
	head, first := append([]byte(nil), start[:riff.FileHeader]...), start[riff.FileHeader:]
	if string(first[:4]) == extendedChunk {
		head, first = append(head, first...), nil
	} else {
		const alphaBit = 0x10 // in the fifth byte of a lossless picture
		hasAlpha := string(first[:4]) == "VP8L" && first[riff.ChunkHeader+4]&alphaBit != 0
		head = append(head, slices.Concat(riff.Extended(size, hasAlpha)...)...)
	}
	head = slices.Concat(head, slices.Concat(riff.Chunk(webpChunk, []byte(s.String()))...), first)
	binary.LittleEndian.PutUint32(head[4:], binary.LittleEndian.Uint32(head[4:])+uint32(len(head)-len(start)))
	return append([][]byte{head}, parts...)
}

// InWebP returns the stamp in the head of a WebP file.
func InWebP(head []byte) (Stamp, bool) {
	if !riff.IsWebP(head) {
		return Stamp{}, false
	}
	for rest := head[riff.FileHeader:]; ; {
		chunkType, contents, after, whole := riff.Cut(rest)
		if !whole {
			return Stamp{}, false
		}
		if chunkType == webpChunk {
			return Parse(string(contents)), true
		}
		rest = after
	}
}
