package source

import (
	"image"

	"github.com/disintegration/imaging"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// upright undoes the turn and mirroring that an orientation tag records.
func upright(m *image.NRGBA, orientation int) *image.NRGBA {
	switch orientation {
	case 2:
		return imaging.FlipH(m)
	case 3:
		return imaging.Rotate180(m)
	case 4:
		return imaging.FlipV(m)
	case 5:
		return imaging.Transpose(m)
	case 6:
		return turned(m, pixel.Clockwise)
	case 7:
		return imaging.Transverse(m)
	case 8:
		return turned(m, pixel.CounterClockwise)
	}
	return m
}

// turned serves the common case of a camera held on its side. It works in
// strips that stay in the CPU's cache.
func turned(m *image.NRGBA, turn pixel.Turn) *image.NRGBA {
	const strip = 64
	out := image.NewNRGBA(image.Rect(0, 0, m.Rect.Dy(), m.Rect.Dx()))
	for x := 0; x < out.Rect.Dx(); x += strip {
		pixel.Blit(pixel.Sub(out, image.Rect(x, 0, x+strip, out.Rect.Dy())), image.Point{}, m, turn)
	}
	return out
}
