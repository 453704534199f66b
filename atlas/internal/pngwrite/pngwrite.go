// Package pngwrite encodes RGBA and palette PNG files as strips of rows. Each strip
// is filtered and compressed alone, so strips can be made on all cores and
// kept from one build to the next.
package pngwrite

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// Effort is how hard to work for a small file.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Good
	Best
)

// StripRows returns the rows in each strip of an image this wide. The last
// strip may have fewer.
func StripRows(width int) int { return max(leastStripRows, stripPixels/width) }

// A Strip is some rows of an image, compressed.
type Strip struct {
	Chunk  []byte // one whole IDAT chunk
	Adler  uint32 // the checksum of the filtered rows
	Length int    // the bytes of the filtered rows
}

// Parts returns the pieces that, joined, are the file of an image with these strips.
func Parts(size image.Point, strips []Strip) [][]byte {
	const depth, rgba = 8, 6
	head := header(size, depth, rgba)
	if len(strips) > 1 {
		rows := strips[0].Length / (1 + 4*size.X)
		head = pngchunk.Append(head, pngchunk.StripRows, binary.BigEndian.AppendUint16(nil, uint16(rows)))
	}
	return withStrips(head, strips)
}

// header returns a file as far as the end of its first chunk.
func header(size image.Point, depth int, colorType byte) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	data = binary.BigEndian.AppendUint32(data, uint32(size.Y))
	return pngchunk.Append([]byte(pngchunk.Signature), "IHDR", append(data, byte(depth), colorType, 0, 0, 0))
}

// withStrips returns the parts of the file that starts with head.
func withStrips(head []byte, strips []Strip) [][]byte {
	head = pngchunk.Append(head, "IDAT", []byte(pngchunk.StripsStart))
	parts := append(make([][]byte, 0, len(strips)+2), head)
	sum := adler.Empty
	for _, strip := range strips {
		parts = append(parts, strip.Chunk)
		sum = adler.Join(sum, strip.Adler, strip.Length)
	}
	tail := pngchunk.Append(nil, "IDAT", binary.BigEndian.AppendUint32([]byte(pngchunk.StripsEnd), sum))
	return append(parts, pngchunk.Append(tail, "IEND", nil))
}

var encoders = sync.Pool{New: func() any { return new(Encoder) }}

// Encode returns the file of m, which must not be empty.
func Encode(m *image.NRGBA, e Effort) []byte {
	rows := StripRows(m.Rect.Dx())
	strips := make([]Strip, (m.Rect.Dy()+rows-1)/rows)
	compress := func(_ *struct{}, i int) error {
		encoder := encoders.Get().(*Encoder)
		defer encoders.Put(encoder)
		top := m.Rect.Min.Y + i*rows
		strips[i] = encoder.Strip(pixel.Sub(m, image.Rect(m.Rect.Min.X, top, m.Rect.Max.X, top+rows)), e)
		return nil
	}
	if len(strips) == 1 {
		_ = compress(nil, 0)
	} else {
		_ = parallel.For(context.Background(), len(strips), compress)
	}
	return bytes.Join(Parts(m.Rect.Size(), strips), nil)
}
