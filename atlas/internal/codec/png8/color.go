package png8

import "github.com/atlaspack/atlaspack/atlas/internal/codec"

// A color is a pixel as four bytes, with red lowest and alpha highest.
type color = uint32

func alpha(c color) uint32 { return c >> 24 }

func channels(c color) [4]int64 {
	return [4]int64{int64(c & 255), int64(c >> 8 & 255), int64(c >> 16 & 255), int64(c >> 24)}
}

// A kind says how a pixel's error is measured, and which entries may stand for it.
type kind uint8

const (
	// An invisible pixel has alpha 0, and keeps it. Its colour is data, or was
	// bled from the art beside it for a linear filter to read.
	invisible kind = iota
	// A literal pixel is four numbers that matter alike: translucent data.
	literal
	// A translucent pixel is measured with its colour multiplied by its alpha.
	translucent
	// An opaque pixel stays opaque, or the background would show through tiles.
	opaque
	kinds
)

// classify returns a pixel's kind, and the point by which its error is measured.
func classify(c color, data, premultiplied bool) (kind, color) {
	switch {
	case alpha(c) == 255:
		return opaque, c
	case alpha(c) == 0:
		return invisible, c
	case data:
		return literal, c
	case premultiplied:
		return translucent, c
	}
	return translucent, codec.OnScreen(c)
}

// straight is the reverse of [codec.OnScreen].
func straight(c color) color {
	a := alpha(c)
	out := a << 24
	for shift := 0; shift < 24 && a > 0; shift += 8 {
		out |= min((c>>shift&255*255+a/2)/a, 255) << shift
	}
	return out
}
