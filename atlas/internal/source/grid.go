package source

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A Grid is the layout of a sheet of equal cells.
type Grid struct {
	Cell image.Point
	// Margin lies around the sheet, and Spacing between its cells.
	Margin, Spacing int
	// KeepClear keeps the clear cells at the end, for colour that is data.
	KeepClear bool
	// DropRest allows visible pixels beyond the last cells, as an opaque map
	// has where its sprites' sheet is clear.
	DropRest bool
}

// Cut returns a frame for each cell of a one-frame sheet, in reading order.
// Clear cells at the end are dropped; others stay, so that numbers hold. A box
// goes to the cell that has its centre. A grid that would leave visible pixels
// behind is an error.
func (a Art) Cut(g Grid) (Art, error) {
	if len(a.Frames) != 1 {
		return Art{}, fmt.Errorf(`it has %d frames, and a grid cuts a single picture; remove its "grid" setting`, len(a.Frames))
	}
	sheet := a.Frames[0]
	if err := sheet.rasterize(); err != nil {
		return Art{}, err
	}
	count, err := g.count(sheet.Image)
	if err != nil {
		return Art{}, err
	}
	cell := func(i int) image.Rectangle { return g.cell(image.Pt(i%count.X, i/count.X)) }
	n := count.X * count.Y
	for !g.KeepClear && n > 1 && isClear(sheet.Image, cell(n-1)) {
		n--
	}
	frames := make([]Frame, n)
	for i := range frames {
		frames[i] = sheet.Crop(cell(i))
		frames[i].Duration = 0
	}
	for _, box := range sheet.Boxes {
		centre := box.Rect.Min.Add(box.Rect.Max).Div(2)
		i := (centre.Y-g.Margin)/(g.Cell.Y+g.Spacing)*count.X + (centre.X-g.Margin)/(g.Cell.X+g.Spacing)
		if i >= 0 && i < n && centre.In(cell(i)) {
			frames[i].Boxes = append(frames[i].Boxes, atlas.Box{Name: box.Name, Rect: box.Rect.Sub(cell(i).Min)})
		}
	}
	return Art{Frames: frames, Columns: count.X}, nil
}

func (g Grid) cell(at image.Point) image.Rectangle {
	corner := image.Pt(g.Margin+at.X*(g.Cell.X+g.Spacing), g.Margin+at.Y*(g.Cell.Y+g.Spacing))
	return image.Rectangle{corner, corner.Add(g.Cell)}
}

// count returns the sheet's columns and rows.
func (g Grid) count(sheet *image.NRGBA) (image.Point, error) {
	size := sheet.Rect.Size()
	if min(g.Cell.X, g.Cell.Y) < 1 || min(g.Margin, g.Spacing) < 0 || g.Spacing > limit.ImageSide ||
		g.Cell.X > size.X-g.Margin || g.Cell.Y > size.Y-g.Margin {
		return image.Point{}, fmt.Errorf(`no cell of %s fits in %d×%d; correct its "grid" setting`, g.describe(), size.X, size.Y)
	}
	count := image.Pt(g.fit(size.X, g.Cell.X), g.fit(size.Y, g.Cell.Y))
	if count.X*count.Y > limit.Frames {
		return image.Point{}, fmt.Errorf(`a grid of %s gives %d cells, over the limit of %d; "grid" is the size of a cell, not their number`,
			g.describe(), count.X*count.Y, limit.Frames)
	}
	if g.DropRest {
		return count, nil
	}
	end := g.cell(count.Sub(image.Pt(1, 1))).Max
	over, slack := size.Sub(end), max(g.Margin, g.Spacing)
	if over.X > slack && !isClear(sheet, image.Rect(end.X, 0, size.X, size.Y)) ||
		over.Y > slack && !isClear(sheet, image.Rect(0, end.Y, size.X, size.Y)) {
		return image.Point{}, fmt.Errorf(`cells of %s do not divide %d×%d: art would be lost in the %d px left on the right and %d px at the bottom; `+
			`correct "grid", "grid-margin" or "grid-spacing"`, g.describe(), size.X, size.Y, over.X, over.Y)
	}
	return count, nil
}

// fit returns how many cells lie along a side. Sheets come with and without
// the far margin.
func (g Grid) fit(side, cell int) int {
	pitch := cell + g.Spacing
	if inside := side - 2*g.Margin + g.Spacing; inside > 0 && inside%pitch == 0 {
		return inside / pitch
	}
	return (side - g.Margin + g.Spacing) / pitch
}

func (g Grid) describe() string {
	if g.Margin == 0 && g.Spacing == 0 {
		return fmt.Sprintf("%d×%d", g.Cell.X, g.Cell.Y)
	}
	return fmt.Sprintf("%d×%d (margin %d, spacing %d)", g.Cell.X, g.Cell.Y, g.Margin, g.Spacing)
}

func isClear(m *image.NRGBA, r image.Rectangle) bool {
	return pixel.Visible(pixel.Sub(m, r), 0).Empty()
}
