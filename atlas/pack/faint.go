package pack

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Faint describes nearly clear pixels that make a piece at least twice as large
// as its art, as an eraser or a background remover leaves them.
type Faint struct {
	// Area is how many pixels trimming at Threshold would save. It is 0 for most pieces.
	Area      int
	Threshold uint8
}

// faintAlpha is the most that counts as nearly clear.
const faintAlpha = 16

// findFaint looks at the part of a canvas that trimming has kept.
func findFaint(kept *image.NRGBA) Faint {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	whole, art := area(kept.Rect), area(pixel.Visible(kept, faintAlpha))
	if art == 0 || 2*art > whole {
		return Faint{}
	}
	// The lowest threshold that does nearly as well loses the least of a soft edge.
	for threshold := uint8(1); ; threshold *= 2 {
		if saved := whole - area(pixel.Visible(kept, threshold)); 10*saved >= 9*(whole-art) {
			return Faint{saved, threshold}
		}
	}
}
