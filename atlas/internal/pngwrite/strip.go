package pngwrite

import (
	"bytes"
	"hash/adler32"
	"image"

	"github.com/klauspost/compress/flate"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// An Encoder holds the scratch memory of one goroutine. The zero value is ready.
type Encoder struct {
	filtered []byte
	packed   bytes.Buffer
	deflate  *flate.Writer
}

// Strip compresses rows. The result depends on nothing but their pixels and e.
func (enc *Encoder) Strip(rows *image.NRGBA, _ Effort) Strip {
	enc.filtered = enc.filtered[:0]
	for y := rows.Rect.Min.Y; y < rows.Rect.Max.Y; y++ {
		enc.filtered = append(append(enc.filtered, 0), pixel.Row(rows, y)...)
	}
	if enc.deflate == nil {
		enc.deflate, _ = flate.NewWriter(nil, 5)
	}
	enc.packed.Reset()
	enc.deflate.Reset(&enc.packed)
	_, _ = enc.deflate.Write(enc.filtered)
	_ = enc.deflate.Flush()
	return Strip{pngchunk.Append(nil, "IDAT", enc.packed.Bytes()), adler32.Checksum(enc.filtered), len(enc.filtered)}
}
