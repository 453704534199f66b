package pngwrite

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// A Palette is up to 256 colours, each with red in its low byte and alpha in
// its high one. Putting the opaque ones last saves a few bytes.
type Palette []uint32

// depth returns the fewest bits that can hold an index.
func (p Palette) depth() int {
	depth := 1
	for 1<<depth < len(p) {
		depth *= 2
	}
	return depth
}

// IndexedStrip compresses rows of the given width that have a byte for each
// pixel, its index in p. No filter helps with those.
func (enc *Encoder) IndexedStrip(indexes []byte, width int, p Palette, e Effort) Strip {
	rows := len(indexes) / width
	enc.filtered = enc.filtered[:0]
	for depth := p.depth(); len(indexes) > 0; indexes = indexes[width:] {
		enc.filtered = appendPacked(append(enc.filtered, byte(pngfilter.None)), indexes[:width], depth)
	}
	return enc.compressBytes(len(enc.filtered)/rows, plans[e].indexedDepth)
}

// appendPacked appends indexes of so many bits each, from the top of a byte down.
func appendPacked(out, indexes []byte, depth int) []byte {
	if depth == 8 {
		return append(out, indexes...)
	}
	for x, index := range indexes {
		used := x * depth % 8
		if used == 0 {
			out = append(out, 0)
		}
		out[len(out)-1] |= index << (8 - depth - used)
	}
	return out
}

// IndexedParts is [Parts] for strips from [Encoder.IndexedStrip].
func IndexedParts(size image.Point, p Palette, strips []Strip) [][]byte {
	const indexed = 3
	var colors, alphas []byte
	translucent := 0
	for i, c := range p {
		colors, alphas = append(colors, byte(c), byte(c>>8), byte(c>>16)), append(alphas, byte(c>>24))
		if c>>24 != 255 {
			translucent = i + 1
		}
	}
	head := pngchunk.Append(header(size, p.depth(), indexed), "PLTE", colors)
	if translucent > 0 {
		head = pngchunk.Append(head, "tRNS", alphas[:translucent])
	}
	return withStrips(head, strips)
}
