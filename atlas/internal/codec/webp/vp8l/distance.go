package vp8l

import (
	"cmp"
	"image"
	"slices"
)

const (
	longestCopy = 4096
	// A distance is stored as a code: 1 to nearCodes for the pixels nearest in
	// two dimensions, or else the distance in reading order plus nearCodes.
	nearCodes    = 120
	farthestCopy = 1<<20 - 1 - nearCodes
)

// nearPixels lists how far left and up the pixel of each near code lies. The
// specification's table is in order of distance, then height, then left first.
var nearPixels = func() (near []image.Point) {
	for up := range 8 {
		for left := -7; left <= 8; left++ {
			if up > 0 || left > 0 {
				near = append(near, image.Pt(left, up))
			}
		}
	}
	slices.SortFunc(near, func(a, b image.Point) int {
		return cmp.Or(a.X*a.X+a.Y*a.Y-b.X*b.X-b.Y*b.Y, b.Y-a.Y, b.X-a.X)
	})
	return near
}()

// distanceCodes holds the near code, or 0, of each short distance in a picture.
type distanceCodes []uint8

func newDistanceCodes(width int) distanceCodes {
	codes := make(distanceCodes, 7*width+9)
	for i, p := range slices.Backward(nearPixels) {
		codes[max(p.Y*width+p.X, 0)] = uint8(i + 1)
	}
	return codes
}

func (c distanceCodes) of(distance int) uint32 {
	if distance < len(c) && c[distance] != 0 {
		return uint32(c[distance])
	}
	return uint32(distance + nearCodes)
}
