package webp

import (
	"encoding/binary"
	"image"
	"slices"
)

// file returns the parts of a WebP file of the given chunks.
func file(chunks ...[][]byte) [][]byte {
	return chunk("RIFF", append([][]byte{[]byte("WEBP")}, slices.Concat(chunks...)...)...)
}

// chunk returns the parts of a chunk: its type, its length, and its contents,
// which are padded to an even length.
func chunk(chunkType string, contents ...[]byte) [][]byte {
	size := sizeOf(contents)
	head := binary.LittleEndian.AppendUint32([]byte(chunkType), uint32(size))
	return slices.Concat([][]byte{head}, contents, [][]byte{make([]byte, size%2)})
}

// extendedHeader announces a lossy picture with a chunk of alpha.
func extendedHeader(size image.Point) [][]byte {
	const hasAlpha = 0x10
	x, y := size.X-1, size.Y-1
	return chunk("VP8X", []byte{hasAlpha, 0, 0, 0, byte(x), byte(x >> 8), 0, byte(y), byte(y >> 8), 0})
}

func sizeOf(parts [][]byte) (size int) {
	for _, part := range parts {
		size += len(part)
	}
	return size
}
