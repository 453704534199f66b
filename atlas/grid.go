package atlas

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A Grid says that every sprite starts at the corner of one of the equal cells
// that cover each page, as tile maps and engines' sprite sheets need.
type Grid struct {
	// Cell is the size of the largest sprite.
	Cell image.Point
	// Margin lies left of the first cell and above it, and Spacing between cells.
	Margin  int
	Spacing image.Point
}

// Corner returns where the cell in the given column and row starts.
func (g *Grid) Corner(column, row int) image.Point {
	return image.Pt(g.Margin+column*(g.Cell.X+g.Spacing.X), g.Margin+row*(g.Cell.Y+g.Spacing.Y))
}

func (g *Grid) validate() error {
	if g == nil {
		return nil
	}
	if min(g.Cell.X-1, g.Cell.Y-1, g.Margin, g.Spacing.X, g.Spacing.Y) < 0 ||
		max(g.Cell.X, g.Cell.Y, g.Margin, g.Spacing.X, g.Spacing.Y) > limit.PageSide {
		return fmt.Errorf("its grid %v has an empty cell, or a length outside 0 to %d", *g, limit.PageSide)
	}
	return nil
}

type storedGrid struct {
	Cell    [2]int `json:"cell"`
	Margin  int    `json:"margin"`
	Spacing [2]int `json:"spacing"`
}

func storeGrid(g *Grid) *storedGrid {
	if g == nil {
		return nil
	}
	return &storedGrid{[2]int{g.Cell.X, g.Cell.Y}, g.Margin, [2]int{g.Spacing.X, g.Spacing.Y}}
}

func (g *storedGrid) model() *Grid {
	if g == nil {
		return nil
	}
	return &Grid{image.Pt(g.Cell[0], g.Cell[1]), g.Margin, image.Pt(g.Spacing[0], g.Spacing[1])}
}
