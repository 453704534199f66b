package deflate

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

const (
	pixelBytes = 4
	// The prices are set anew after firstSteps, and then ever less often.
	firstSteps, mostSteps = 512, 8 << 10
	// blockSteps are about enough to repay the description of a block's codes.
	blockSteps = 24 << 10
)

// A PixelCompressor compresses rows that each have one byte and then pixels of
// four. It holds the scratch memory of one goroutine. The zero value is ready.
type PixelCompressor struct {
	matcher     matcher
	steps       []step
	seen, codes lanes
	out         entropy.Writer
}

// Compress is like [Compressor.Compress], and about ten times as fast. Singles
// allows matches of one pixel, which art of few colours gains much from. It
// appends [Padding] bytes to data, so room for them spares a copy.
func (c *PixelCompressor) Compress(data []byte, rowBytes int, singles bool) []byte {
	c.out.Reset()
	c.parse(data, rowBytes, singles, func(steps []step, counts *histogram) { writeSteps(&c.out, steps, counts, &c.codes) })
	return finish(&c.out)
}

// Estimate returns about how many bits Compress would take for the rows that
// count, less the descriptions of its codes. The others are only there to be
// copied from.
func (c *PixelCompressor) Estimate(data []byte, rowBytes int, singles bool, counts func(row int) bool) (bits int) {
	row := -1
	c.parse(data, rowBytes, singles, func(steps []step, all *histogram) {
		others := slices.DeleteFunc(steps, func(s step) bool {
			if s.kind() == byteStep {
				row++
			}
			return counts(row)
		})
		theirs := countSteps(others, &c.seen)
		bits += all.bits() - theirs.bits()
	})
	return bits
}

// parse passes the steps for data to use, a block at a time.
func (c *PixelCompressor) parse(data []byte, rowBytes int, singles bool, use func([]step, *histogram)) {
	size := len(data)
	recent := guessPixels(data)
	data = append(data, make([]byte, Padding)...)
	c.matcher.reset()
	var block histogram
	for at, stretchSteps := 0, firstSteps; at < size; stretchSteps = min(2*stretchSteps, mostSteps) {
		c.matcher.prices.set(&recent)
		before := len(c.steps)
		for ; at < size && len(c.steps) < before+stretchSteps; at += rowBytes {
			c.addRow(data, at, rowBytes, singles)
		}
		stretch := countSteps(c.steps[before:], &c.seen)
		block.add(&stretch)
		recent.fade()
		recent.add(&stretch)
		if len(c.steps) >= blockSteps || at == size {
			use(c.steps, &block)
			c.steps, block = c.steps[:0], histogram{}
		}
	}
}

func (c *PixelCompressor) addRow(data []byte, at, rowBytes int, singles bool) {
	above := rowBytes
	if above > min(at, window) {
		above = 1 // any distance within reach will do
	}
	c.steps = append(slices.Grow(c.steps, 1+rowBytes/pixelBytes), newByte(data[at]))
	end := at + rowBytes
	for at++; at < end; {
		runStart, runEnd := nextRun(data[:end], at)
		if at < runStart {
			added := c.matcher.row(c.steps[len(c.steps):cap(c.steps)], data, at, runStart, above, singles)
			c.steps = c.steps[:len(c.steps)+added]
		}
		c.steps, at = appendRun(c.steps, runEnd-runStart), runEnd
	}
}

// guessPixels stands in for the symbols before there are any.
func guessPixels(data []byte) (h histogram) {
	const samples = 512
	for i := pixelBytes; i+pixelBytes <= len(data); i += 7 + len(data)/samples {
		if load32(data, i) != load32(data, i-pixelBytes) {
			for _, b := range data[i : i+pixelBytes] {
				h[b]++
			}
		}
	}
	for length := pixelBytes; length <= 16*pixelBytes; length += pixelBytes {
		symbol, _ := lengthSymbol(length)
		h[symbol] += uint32(256 / length)
	}
	return h
}

// bits returns about how many the symbols take, with their extra bits.
func (h *histogram) bits() int {
	main, distances := pricer(h[:mainSymbols]), pricer(h[mainSymbols:])
	sum := 0
	for symbol, n := range h[:mainSymbols] {
		sum += int(n) * main(symbol, lengthExtraBits(symbol))
	}
	for symbol, n := range h[mainSymbols:] {
		sum += int(n) * distances(symbol, distanceExtraBits(symbol))
	}
	return sum / 16
}

// pixelPrices are in sixteenths of a bit, extra bits included.
type pixelPrices struct {
	literal  [256]int32
	length   [mostPixels + 1]int32 // by whole pixels
	distance [32]int32
}

func (p *pixelPrices) set(h *histogram) {
	main, distances := pricer(h[:mainSymbols]), pricer(h[mainSymbols:])
	for b := range p.literal {
		p.literal[b] = int32(main(b, 0))
	}
	for pixels := 1; pixels <= mostPixels; pixels++ {
		p.length[pixels] = int32(main(lengthSymbol(pixelBytes * pixels)))
	}
	for symbol := range distanceSymbols {
		p.distance[symbol] = int32(distances(symbol, distanceExtraBits(symbol)))
	}
}

func (p *pixelPrices) ofPixel(pixel uint32) int32 {
	return p.literal[byte(pixel)] + p.literal[byte(pixel>>8)] + p.literal[byte(pixel>>16)] + p.literal[byte(pixel>>24)]
}

func (p *pixelPrices) ofDistance(distance int) int32 {
	symbol, _ := distanceSymbol(distance)
	return p.distance[symbol&31]
}
