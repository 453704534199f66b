// Package deflate compresses the rows of an image, as RFC 1951 describes.
//
// In such rows most matches are short, so a compressor that takes the longest
// one wastes about a tenth of the file. The two here price every literal and
// match in bits, by what they have lately written. A [PixelCompressor] decides
// one pixel at a time, and is fast. A [Compressor] takes the cheapest path
// through all the bytes, which also suits the indexes of a palette.
package deflate

import "github.com/atlaspack/atlaspack/atlas/internal/entropy"

const (
	// stretchBytes are parsed at a time, with one set of prices.
	stretchBytes = 32 << 10
	// blockTokens are about enough to repay the description of a block's codes.
	blockTokens = 24 << 10
)

// A Compressor holds the scratch memory of one goroutine. The zero value is ready.
type Compressor struct {
	parser parser
	tokens []token
	out    entropy.Writer
}

// Compress returns data as blocks that end on a whole byte, of which none is
// marked as the last. The data are rows of the given length. Depth is how many
// earlier places to try for each match. The result is valid until the next call.
func (c *Compressor) Compress(data []byte, rowBytes, depth int) []byte {
	c.out.Reset()
	c.parser.reset(data, rowBytes, depth)
	c.tokens = c.tokens[:0]
	var block histogram
	recent := guessHistogram(data)
	for start := 0; start < len(data); start += stretchBytes {
		end, before := min(start+stretchBytes, len(data)), len(c.tokens)
		c.tokens = c.parser.parse(c.tokens, start, end, recent.prices())
		var stretch histogram
		stretch.count(c.tokens[before:])
		block.add(&stretch)
		recent.fade()
		recent.add(&stretch)
		if len(c.tokens) >= blockTokens || end == len(data) {
			writeBlock(&c.out, c.tokens, &block)
			c.tokens, block = c.tokens[:0], histogram{}
		}
	}
	return finish(&c.out)
}
