package pngwrite

import (
	"bytes"
	"image"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/deflate"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// An Encoder holds the scratch memory of one goroutine. The zero value is ready.
type Encoder struct {
	deflaters  [flate.BestCompression + 1]*flate.Writer
	indexed    *deflate.Compressor
	filtered   []byte
	compressed bytes.Buffer
}

// batchBytes is about how much is filtered at a time, to stay in the CPU's cache.
const batchBytes = 16 << 10

// spareBytes lets a caller append a checksum to a chunk without copying it.
const spareBytes = 4

// Strip compresses rows. The result depends on nothing but their pixels and e.
func (enc *Encoder) Strip(rows *image.NRGBA, e Effort) (smallest Strip) {
	f := enc.chooseFilter(rows, &plans[e])
	for i, levels := range plans[e].final {
		if strip := enc.compress(rows, f, levels.of(f)); i == 0 || len(strip.Chunk) < len(smallest.Chunk) {
			smallest = strip
		}
	}
	return smallest
}

func (enc *Encoder) compress(rows *image.NRGBA, f pngfilter.Filter, level int) Strip {
	deflater := enc.start(level)
	strip := Strip{Adler: adler.Empty}
	for y := rows.Rect.Min.Y; y < rows.Rect.Max.Y; y++ {
		enc.appendRow(rows, y, rows.Rect.Min.X, rows.Rect.Dx(), f)
		if len(enc.filtered) >= batchBytes || y == rows.Rect.Max.Y-1 {
			strip.Adler = adler.Update(strip.Adler, enc.filtered)
			strip.Length += len(enc.filtered)
			_, _ = deflater.Write(enc.filtered)
			enc.filtered = enc.filtered[:0]
		}
	}
	// Flushing ends on a whole byte, where the next strip can begin.
	_ = deflater.Flush()
	strip.Chunk = pngchunk.Append(make([]byte, 0, enc.compressed.Len()+pngchunk.Overhead+spareBytes), "IDAT", enc.compressed.Bytes())
	return strip
}

// start empties the buffers, and returns a deflater that cannot fail.
func (enc *Encoder) start(level int) *flate.Writer {
	if enc.deflaters[level] == nil {
		enc.deflaters[level], _ = flate.NewWriter(nil, level)
	}
	enc.filtered = enc.filtered[:0]
	enc.compressed.Reset()
	enc.deflaters[level].Reset(&enc.compressed)
	return enc.deflaters[level]
}

// appendRow filters width pixels of row y, from x on.
func (enc *Encoder) appendRow(rows *image.NRGBA, y, x, width int, f pngfilter.Filter) {
	top, from := rows.Rect.Min.Y, 4*(x-rows.Rect.Min.X)
	if y == top && f.UsesRowAbove() {
		f = pngfilter.Sub
	}
	at := len(enc.filtered)
	enc.filtered = slices.Grow(enc.filtered, 1+4*width)[:at+1+4*width]
	enc.filtered[at] = byte(f)
	f.Apply(enc.filtered[at+1:], pixel.Row(rows, y)[from:][:4*width], pixel.Row(rows, max(y-1, top))[from:])
}

// chooseFilter returns the filter under which a sample compresses best.
func (enc *Encoder) chooseFilter(rows *image.NRGBA, p *plan) (best pngfilter.Filter) {
	least := math.MaxInt
	for _, f := range p.filters {
		deflater := enc.start(p.trial.of(f))
		enc.appendSample(rows, p, f)
		_, _ = deflater.Write(enc.filtered)
		_ = deflater.Flush()
		size := enc.compressed.Len()
		if f == pngfilter.None && p.sampleWidth < rows.Rect.Dx() {
			size -= size / 32 // narrow blocks miss the distant repeats that favour it
		}
		if size < least {
			best, least = f, size
		}
	}
	return best
}

// appendSample filters blocks spread along the diagonal of rows, so as to meet
// every sprite across and down.
func (enc *Encoder) appendSample(rows *image.NRGBA, p *plan, f pngfilter.Filter) {
	size := rows.Rect.Size()
	// Blocks grow higher as more is sampled, so that they never overlap.
	width := min(p.sampleWidth, size.X)
	height := min(max(4, size.Y/p.sampleEvery), size.Y)
	blocks := max(1, size.X*size.Y/(p.sampleEvery*width*height))
	for i := range blocks {
		at := rows.Rect.Min.Add(size.Sub(image.Pt(width, height)).Mul(2*i + 1).Div(2 * blocks))
		for y := at.Y; y < at.Y+height; y++ {
			enc.appendRow(rows, y, at.X, width, f)
		}
	}
}
