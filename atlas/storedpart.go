package atlas

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A storedPart is a list of numbers, since an atlas may have a great many:
// the area's x, y, width and height; the page, and x and y on it; and the bits
// of the orientation, of the stretched axes and of the open sides.
type storedPart [10]int

// The bits of a stored part's stretched axes, which are the canvas's.
const (
	stretchedX = 1 << iota
	stretchedY
)

// UnmarshalJSON insists on every number, where package json would take a short list.
func (p *storedPart) UnmarshalJSON(data []byte) error {
	n := 0
	for field := range bytes.SplitSeq(bytes.Trim(data, "[]"), []byte(",")) {
		number, err := strconv.Atoi(string(bytes.TrimSpace(field)))
		if err != nil || n == len(p) {
			n = -1
			break
		}
		p[n] = number
		n++
	}
	if n != len(p) {
		return fmt.Errorf("the part %.60s must be %d whole numbers", data, len(p))
	}
	return nil
}

func storePart(p *Part) storedPart {
	stretched, stored := 0, p.stored()
	if stored.X < p.Area.Dx() {
		stretched |= stretchedX
	}
	if stored.Y < p.Area.Dy() {
		stretched |= stretchedY
	}
	return storedPart{
		p.Area.Min.X, p.Area.Min.Y, p.Area.Dx(), p.Area.Dy(),
		p.Page, p.Rect.Min.X, p.Rect.Min.Y, int(p.Orientation), stretched, int(p.Open),
	}
}

func (p *storedPart) model() Part {
	// Bits that do not fit in a byte stay unknown, for Validate to refuse.
	bits := func(n int) uint8 { return uint8(min(uint(n), math.MaxUint8)) }
	part := Part{Area: storedRect(p[:4]).model(), Page: p[4], Orientation: Orientation(bits(p[7])), Open: Sides(bits(p[9]))}
	at, stretched, stored := image.Pt(p[5], p[6]), p[8], part.Area.Size()
	if stretched&stretchedX != 0 {
		stored.X = 1
	}
	if stretched&stretchedY != 0 {
		stored.Y = 1
	}
	part.Rect = image.Rectangle{at, at.Add(pixel.Turn(part.Orientation).Size(stored))}
	return part
}
