package pngwrite

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/deflate"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// An Encoder holds the scratch memory of one goroutine. The zero value is ready.
type Encoder struct {
	byPixel  deflate.PixelCompressor
	byByte   *deflate.Compressor // large, so made on first use
	filtered []byte
}

// spareBytes lets a caller append a checksum to a chunk without copying it.
const spareBytes = 4

// Strip compresses rows. The result depends on nothing but their pixels and e.
// Best also tries each lower effort, and so does Good where that costs little.
func (enc *Encoder) Strip(rows *image.NRGBA, e Effort) Strip {
	p, rowBytes := &plans[e], filteredBytes(rows)
	f := enc.chooseFilter(rows, p)
	enc.emptyFor(rows)
	enc.appendRows(rows, 0, rows.Rect.Dy(), f)
	rivals := []Strip{enc.stripOf(enc.byPixel.Compress(enc.filtered, rowBytes, p.singles))}
	switch {
	case e == Best:
		rivals = append(rivals, enc.compressBytes(rowBytes, p.byteDepth), enc.Strip(rows, Good), enc.Strip(rows, Fast))
	case e == Good && rows.Rect.Dx()*rows.Rect.Dy() <= stripPixels/2:
		rivals = append(rivals, enc.Strip(rows, Fast))
	}
	return slices.MinFunc(rivals, func(a, b Strip) int { return len(a.Chunk) - len(b.Chunk) })
}

// compressBytes returns the filtered rows as a strip whose matches may start at any byte.
func (enc *Encoder) compressBytes(rowBytes, depth int) Strip {
	if enc.byByte == nil {
		enc.byByte = new(deflate.Compressor)
	}
	return enc.stripOf(enc.byByte.Compress(enc.filtered, rowBytes, depth))
}

// stripOf returns the strip of the filtered rows, given them compressed.
func (enc *Encoder) stripOf(compressed []byte) Strip {
	chunk := make([]byte, 0, len(compressed)+pngchunk.Overhead+spareBytes)
	return Strip{pngchunk.Append(chunk, "IDAT", compressed), adler.Update(adler.Empty, enc.filtered), len(enc.filtered)}
}

func filteredBytes(rows *image.NRGBA) int { return 1 + 4*rows.Rect.Dx() }

// emptyFor empties enc.filtered, and gives it room for all of rows.
func (enc *Encoder) emptyFor(rows *image.NRGBA) {
	enc.filtered = slices.Grow(enc.filtered[:0], rows.Rect.Dy()*filteredBytes(rows)+deflate.Padding)
}

// appendRows filters so many rows from the first on, each with its filter's byte.
func (enc *Encoder) appendRows(rows *image.NRGBA, first, count int, f pngfilter.Filter) {
	top, rowBytes := rows.Rect.Min.Y, filteredBytes(rows)
	for y := top + first; y < top+first+count; y++ {
		rowFilter, at := f, len(enc.filtered)
		if y == top && f.UsesRowAbove() {
			rowFilter = pngfilter.Sub
		}
		enc.filtered = enc.filtered[:at+rowBytes]
		enc.filtered[at] = byte(rowFilter)
		rowFilter.Apply(enc.filtered[at+1:], pixel.Row(rows, y), pixel.Row(rows, max(y-1, top)))
	}
}
