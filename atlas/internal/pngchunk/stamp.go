package pngchunk

import "strings"

const stampChunk = "apSt"

// A Stamp marks a PNG file as a page that atlaspack wrote.
type Stamp struct {
	// Sum identifies the pixels, and is repeated in the metadata.
	Sum string
	// Suffix is what the file's name adds to the atlas's name, such as
	// "-1.png". It tells page 1 of "game" from page 0 of "game-1".
	Suffix string
}

// Chunk returns the stamp as a whole chunk.
func (s Stamp) Chunk() []byte { return Append(nil, stampChunk, []byte(s.Sum+"\x00"+s.Suffix)) }

// FindStamp returns the stamp that comes before a file's pixels. It needs only
// that much of the file.
func FindStamp(file []byte) (Stamp, bool) {
	for chunk, err := range All(file) {
		if err != nil || chunk.Type == "IDAT" {
			break
		}
		if chunk.Type == stampChunk {
			sum, suffix, _ := strings.Cut(string(chunk.Data), "\x00")
			return Stamp{sum, suffix}, true
		}
	}
	return Stamp{}, false
}
