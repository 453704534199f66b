package pngread

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// The colour types.
const (
	gray      = 0
	rgb       = 2
	paletted  = 3
	grayAlpha = 4
	rgba      = 6
)

var colorTypes = [256]struct {
	channels int
	depths   []int
}{
	gray:      {1, []int{1, 2, 4, 8, 16}},
	rgb:       {3, []int{8, 16}},
	paletted:  {1, []int{1, 2, 4, 8}},
	grayAlpha: {2, []int{8, 16}},
	rgba:      {4, []int{8, 16}},
}

// A header is what the IHDR chunk says.
type header struct {
	size       image.Point
	depth      int
	colorType  byte
	interlaced bool
}

// rowBytes returns the bytes that hold a row of so many pixels.
func (h header) rowBytes(pixels int) int {
	return (pixels*h.depth*colorTypes[h.colorType].channels + 7) / 8
}

func damaged(cause string) error {
	return fmt.Errorf("the PNG file is damaged (%s); save or copy it again", cause)
}

func parseHeader(file []byte) (h header, err error) {
	var first pngchunk.Chunk
	for first, err = range pngchunk.All(file) {
		break
	}
	switch {
	case err != nil:
		return h, err
	case first.Type == "CgBI":
		return h, errors.New(`it is Apple's variant of PNG; use the original, or run "pngcrush -revert-iphone-optimizations"`)
	case first.Type != "IHDR" || len(first.Data) != 13:
		return h, damaged("it has no header")
	}
	if err := first.Verify(); err != nil {
		return h, err
	}
	data := first.Data
	size := image.Pt(int(binary.BigEndian.Uint32(data)), int(binary.BigEndian.Uint32(data[4:])))
	h = header{size: size, depth: int(data[8]), colorType: data[9], interlaced: data[12] == 1}
	if !slices.Contains(colorTypes[h.colorType].depths, h.depth) {
		return h, damaged(fmt.Sprintf("there is no colour type %d of depth %d", h.colorType, h.depth))
	}
	if data[10] != 0 || data[11] != 0 || data[12] > 1 {
		return h, damaged("its header names an unknown method")
	}
	return h, limit.CheckImage(size.X, size.Y)
}

// contents are the parts of a file that bear on its pixels.
type contents struct {
	pause pause.Func
	header
	palette      []byte   // PLTE
	transparency []byte   // tRNS
	stripRows    int      // see [pngchunk.StripRows]
	compressed   [][]byte // each IDAT
}

// parse fills c from file. Like most decoders, it lets other chunks be damaged
// or out of order, and ignores whatever follows IEND.
func (c *contents) parse(file []byte) error {
	h, err := parseHeader(file)
	if err != nil {
		return err
	}
	*c = contents{pause: c.pause, header: h, compressed: c.compressed[:0]}
	var compressedBytes int64
	for chunk, err := range pngchunk.All(file) {
		if err != nil {
			return err
		}
		switch chunk.Type {
		case "IDAT":
			c.compressed = append(c.compressed, chunk.Data)
			compressedBytes += int64(len(chunk.Data))
		case "PLTE":
			c.palette = chunk.Data
		case "tRNS":
			c.transparency = chunk.Data
		case pngchunk.StripRows:
			if len(chunk.Data) == 2 {
				c.stripRows = int(binary.BigEndian.Uint16(chunk.Data))
			}
			continue
		default:
			if !mightBearOnPixels(chunk) {
				continue
			}
		}
		if err := chunk.VerifyPausing(c.pause); err != nil {
			return err
		}
	}
	if c.colorType == paletted && (len(c.palette) == 0 || len(c.palette)%3 != 0) {
		return damaged("its palette is missing or malformed")
	}
	// Checked before the picture is allocated, so that a few bytes cannot claim a gigabyte.
	const bestDeflateRatio = 1032
	if int64(c.rowBytes(c.size.X))*int64(c.size.Y) > compressedBytes*bestDeflateRatio {
		return errTooFewPixels
	}
	return nil
}

// mightBearOnPixels reports whether a chunk of another type could be tRNS with
// a damaged name, which would otherwise turn a sprite opaque without a word.
func mightBearOnPixels(chunk pngchunk.Chunk) bool {
	same := 0
	for i, letter := range []byte("tRNS") {
		if chunk.Type[i] == letter {
			same++
		}
	}
	return same >= 2
}
