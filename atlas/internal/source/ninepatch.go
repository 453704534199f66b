package source

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

const ninePatchSuffix = ".9.png"

// IsNinePatch reports whether a file's name says that it has a frame of guides.
func IsNinePatch(fileName string) bool {
	stem := len(fileName) - len(ninePatchSuffix)
	return stem > 0 && fileName[stem-1] != '/' && strings.EqualFold(fileName[stem:], ninePatchSuffix)
}

// stripGuides turns the one-pixel frame of an Android nine-patch into borders.
// The guides on the right and at the bottom place content, and are dropped.
func (f *Frame) stripGuides() error {
	size := f.Image.Rect.Size()
	if min(size.X, size.Y) < 3 {
		return fmt.Errorf("%d×%d is too small to hold a picture inside a frame of guides", size.X, size.Y)
	}
	inner := f.Image.Rect.Inset(1)
	left, right, hasX, errX := readGuide(f.Image, image.Pt(1, 0), inner.Dx())
	top, bottom, hasY, errY := readGuide(f.Image, image.Pt(0, 1), inner.Dy())
	switch {
	case errX != nil:
		return errX
	case errY != nil:
		return errY
	case !hasX && !hasY:
		return errors.New("its top row and left column hold no black guides")
	}
	f.Image = view(f.Image, inner)
	f.Borders = &atlas.Borders{Left: left, Top: top, Right: right, Bottom: bottom}
	return nil
}

// readGuide walks n pixels from the top left corner, and returns how many lie
// before the first marked one and after the last.
func readGuide(m *image.NRGBA, step image.Point, n int) (before, after int, marked bool, err error) {
	for i := range n {
		at := step.Mul(i + 1)
		switch c := m.NRGBAAt(at.X, at.Y); {
		case c == color.NRGBA{A: 255}:
			if !marked {
				before, marked = i, true
			}
			after = n - 1 - i
		case c.A != 0 && c != color.NRGBA{255, 255, 255, 255}:
			return 0, 0, false, fmt.Errorf("the guide pixel at %d,%d is neither clear nor solid black", at.X, at.Y)
		}
	}
	return before, after, marked, nil
}
