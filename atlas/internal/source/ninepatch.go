package source

import (
	"cmp"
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

func (a Art) stripGuides() error {
	for i := range a.Frames {
		if err := a.Frames[i].stripGuides(); err != nil {
			return fmt.Errorf(`%w; mend it, or take ".9" out of the name if this is no nine-patch`, err)
		}
	}
	return nil
}

// stripGuides turns the one-pixel frame of an Android nine-patch into borders
// and content padding.
func (f *Frame) stripGuides() error {
	if err := f.rasterize(); err != nil {
		return err
	}
	size := f.Image.Rect.Size()
	if min(size.X, size.Y) < 3 {
		return fmt.Errorf("%d×%d is too small to hold a picture inside a frame of guides", size.X, size.Y)
	}
	inner := f.Image.Rect.Inset(1)
	row := func(y int) guide { return readGuide(f.Image, image.Pt(1, y), image.Pt(1, 0), inner.Dx()) }
	column := func(x int) guide { return readGuide(f.Image, image.Pt(x, 1), image.Pt(0, 1), inner.Dy()) }
	stretchX, stretchY, contentX, contentY := row(0), column(0), row(size.Y-1), column(size.X-1)
	// Other colours are no fault in the content guides, where Android marks optical bounds in red.
	if stray := cmp.Or(stretchX.stray, stretchY.stray); stray != nil {
		return fmt.Errorf("the guide pixel at %d,%d is neither clear nor solid black", stray.X, stray.Y)
	}
	if !stretchX.marked && !stretchY.marked && !contentX.marked && !contentY.marked {
		return errors.New("its edges hold no black guides")
	}
	f.Image, f.Borders = view(f.Image, inner), insets(stretchX, stretchY)
	// As on Android and in libGDX, a missing content guide follows the stretch guide.
	if padding := insets(contentX.or(stretchX), contentY.or(stretchY)); *padding != *f.Borders {
		f.ContentPadding = padding
	}
	return nil
}

// A guide is one side of a nine-patch's frame.
type guide struct {
	marked bool
	// before and after count the pixels outside the first and last black one.
	before, after int
	// stray is the first pixel that is not black, white or clear.
	stray *image.Point
}

func readGuide(m *image.NRGBA, start, step image.Point, n int) (g guide) {
	for i := range n {
		at := start.Add(step.Mul(i))
		switch c := m.NRGBAAt(at.X, at.Y); {
		case c == color.NRGBA{A: 255}:
			if !g.marked {
				g.before, g.marked = i, true
			}
			g.after = n - 1 - i
		case c.A != 0 && c != color.NRGBA{255, 255, 255, 255} && g.stray == nil:
			g.stray = new(at)
		}
	}
	return g
}

func (g guide) or(other guide) guide {
	if g.marked {
		return g
	}
	return other
}

func insets(x, y guide) *atlas.Borders {
	return &atlas.Borders{Left: x.before, Top: y.before, Right: x.after, Bottom: y.after}
}
