// Package riff puts WebP files together from chunks, and takes them apart.
//
// A file is a header and chunks, each a type, a length, and contents padded to
// an even length. Both are made as lists of parts, so that no contents are copied.
package riff

import (
	"encoding/binary"
	"image"
	"slices"
)

// The bytes that come before a file's chunks, and before a chunk's contents.
const (
	FileHeader  = 12
	ChunkHeader = 8
)

// IsWebP reports whether head starts a WebP file.
func IsWebP(head []byte) bool {
	return len(head) >= FileHeader && string(head[:4]) == "RIFF" && string(head[8:FileHeader]) == "WEBP"
}

// File returns the parts of a WebP file of the given chunks.
func File(chunks ...[][]byte) [][]byte {
	return Chunk("RIFF", append([][]byte{[]byte("WEBP")}, slices.Concat(chunks...)...)...)
}

// Chunk returns the parts of a chunk.
func Chunk(chunkType string, contents ...[]byte) [][]byte {
	size := Size(contents)
	head := binary.LittleEndian.AppendUint32([]byte(chunkType), uint32(size))
	return slices.Concat([][]byte{head}, contents, [][]byte{make([]byte, size%2)})
}

// Extended returns the chunk that starts any file that has more than a single chunk.
func Extended(size image.Point, hasAlpha bool) [][]byte {
	const alphaFlag = 0x10
	var flags byte
	if hasAlpha {
		flags = alphaFlag
	}
	x, y := size.X-1, size.Y-1
	return Chunk("VP8X", []byte{flags, 0, 0, 0, byte(x), byte(x >> 8), byte(x >> 16), byte(y), byte(y >> 8), byte(y >> 16)})
}

// Size returns the bytes in all the parts.
func Size(parts [][]byte) (size int) {
	for _, part := range parts {
		size += len(part)
	}
	return size
}

// Cut takes the first of the chunks off, if it is there whole. The last chunk may lack its padding.
func Cut(chunks []byte) (chunkType string, contents, rest []byte, whole bool) {
	if len(chunks) < ChunkHeader {
		return "", nil, nil, false
	}
	length, rest := int64(binary.LittleEndian.Uint32(chunks[4:])), chunks[ChunkHeader:]
	if length > int64(len(rest)) {
		return "", nil, nil, false
	}
	return string(chunks[:4]), rest[:length], rest[min(length+length%2, int64(len(rest))):], true
}
