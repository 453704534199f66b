package pngwrite

import (
	"image"
	"math"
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
// That of Best is never larger than that of a lower effort.
func (enc *Encoder) Strip(rows *image.NRGBA, e Effort) Strip {
	p, rowBytes := &plans[e], filteredBytes(rows)
	enc.filter(rows, rows.Rect, enc.chooseFilter(rows, p))
	strip := enc.stripOf(enc.byPixel.Compress(enc.filtered, rowBytes, p.singles))
	if e < Best {
		return strip
	}
	rivals := []Strip{strip, enc.compressBytes(rowBytes, p.byteDepth), enc.Strip(rows, Good), enc.Strip(rows, Fast)}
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

// filter sets enc.filtered to a band of whole rows, each with its filter's byte.
func (enc *Encoder) filter(rows *image.NRGBA, band image.Rectangle, f pngfilter.Filter) {
	top, rowBytes := rows.Rect.Min.Y, filteredBytes(rows)
	size := band.Dy() * rowBytes
	enc.filtered = slices.Grow(enc.filtered[:0], rows.Rect.Dy()*rowBytes+deflate.Padding)[:size]
	for y, out := band.Min.Y, enc.filtered; y < band.Max.Y; y, out = y+1, out[rowBytes:] {
		rowFilter := f
		if y == top && f.UsesRowAbove() {
			rowFilter = pngfilter.Sub
		}
		out[0] = byte(rowFilter)
		rowFilter.Apply(out[1:], pixel.Row(rows, y), pixel.Row(rows, max(y-1, top)))
	}
}

// chooseFilter returns the filter under which a sample compresses best. The
// sample is of whole rows, since frames that lie side by side repeat each other
// far apart, and better under one filter than under another.
func (enc *Encoder) chooseFilter(rows *image.NRGBA, p *plan) (best pngfilter.Filter) {
	const leastRows, leastPixels = 2, 2048
	size := rows.Rect.Size()
	height := min(max(size.Y/p.sampleEvery, leastRows, leastPixels/size.X), size.Y)
	band := image.Rect(0, 0, size.X, height).Add(rows.Rect.Min).Add(image.Pt(0, (size.Y-height)/2))
	least := math.MaxInt
	for _, f := range p.filters {
		enc.filter(rows, band, f)
		bits := enc.byPixel.Estimate(enc.filtered, filteredBytes(rows), p.singles)
		if f == pngfilter.None && height < size.Y {
			bits -= bits / 16 // a sample lacks the rows above, where it finds most
		}
		if bits < least {
			best, least = f, bits
		}
	}
	return best
}
