package stamp

import "github.com/atlaspack/atlaspack/atlas/internal/pngchunk"

// A stamp depends on the pixels. The capital last letter of its chunk's type
// tells an editor that changes them to drop it. Pages from the first release
// have a small one.
const (
	pngChunk    = "apST"
	oldPNGChunk = "apSt"
)

// OnPNG returns the parts of a PNG file with the stamp added. The first part
// must hold the whole header.
func (s Stamp) OnPNG(parts [][]byte) [][]byte {
	header, rest := parts[0][:pngchunk.HeaderEnd], parts[0][pngchunk.HeaderEnd:]
	return append([][]byte{header, pngchunk.Append(nil, pngChunk, []byte(s.String())), rest}, parts[1:]...)
}

// InPNG returns the stamp in the head of a PNG file.
func InPNG(head []byte) (Stamp, bool) {
	for chunk, err := range pngchunk.All(head) {
		if err != nil || chunk.Type == "IDAT" {
			break
		}
		if chunk.Type == pngChunk || chunk.Type == oldPNGChunk {
			return Parse(string(chunk.Data)), true
		}
	}
	return Stamp{}, false
}
