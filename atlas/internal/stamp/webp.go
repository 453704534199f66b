package stamp

import (
	"encoding/binary"
	"image"
)

// A WebP file is a RIFF header and chunks, each a type, a length, and data
// padded to an even length. Only a file that starts with the chunk VP8X may
// have more than its pixels, and decoders pass over types that they don't know.
const (
	riffHeader    = 12
	chunkHeader   = 8
	extendedChunk = "VP8X"
	extendedBytes = chunkHeader + 10
	webpChunk     = "apST"
)

// IsWebP reports whether head starts a WebP file.
func IsWebP(head []byte) bool {
	return len(head) >= riffHeader && string(head[:4]) == "RIFF" && string(head[8:riffHeader]) == "WEBP"
}

// OnWebP returns the parts of a WebP file of the given size with the stamp added.
func (s Stamp) OnWebP(parts [][]byte, size image.Point) [][]byte {
	var start []byte
	for len(parts) > 0 && len(start) < riffHeader+extendedBytes {
		take := min(len(parts[0]), riffHeader+extendedBytes-len(start))
		start = append(start, parts[0][:take]...)
		if take == len(parts[0]) {
			parts = parts[1:]
		} else {
			parts = append([][]byte{parts[0][take:]}, parts[1:]...)
		}
	}
	head, first := append([]byte(nil), start[:riffHeader]...), start[riffHeader:]
	if string(first[:4]) == extendedChunk {
		head, first = append(head, first...), nil
	} else {
		head = appendChunk(head, extendedChunk, extendedHeader(first, size))
	}
	head = append(appendChunk(head, webpChunk, []byte(s.String())), first...)
	binary.LittleEndian.PutUint32(head[4:], binary.LittleEndian.Uint32(head[4:])+uint32(len(head)-len(start)))
	return append([][]byte{head}, parts...)
}

// extendedHeader returns the data of the VP8X chunk for a file that has only
// the chunk of pixels that starts so.
func extendedHeader(pixels []byte, size image.Point) []byte {
	const hasAlpha = 0x10 // the same bit in VP8X's flags and in VP8L's fifth byte
	var flags byte
	if string(pixels[:4]) == "VP8L" {
		flags = pixels[chunkHeader+4] & hasAlpha
	}
	x, y := size.X-1, size.Y-1
	return []byte{flags, 0, 0, 0, byte(x), byte(x >> 8), byte(x >> 16), byte(y), byte(y >> 8), byte(y >> 16)}
}

func appendChunk(out []byte, chunkType string, data []byte) []byte {
	out = binary.LittleEndian.AppendUint32(append(out, chunkType...), uint32(len(data)))
	return append(append(out, data...), make([]byte, len(data)%2)...)
}

// InWebP returns the stamp in the head of a WebP file.
func InWebP(head []byte) (Stamp, bool) {
	if !IsWebP(head) {
		return Stamp{}, false
	}
	for rest := head[riffHeader:]; len(rest) >= chunkHeader; {
		length := int64(binary.LittleEndian.Uint32(rest[4:]))
		if length > int64(len(rest)-chunkHeader) {
			break
		}
		if string(rest[:4]) == webpChunk {
			return Parse(string(rest[chunkHeader:][:length])), true
		}
		rest = rest[min(chunkHeader+length+length%2, int64(len(rest))):]
	}
	return Stamp{}, false
}
