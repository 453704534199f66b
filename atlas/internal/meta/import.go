package meta

import (
	"cmp"
	"fmt"
	"math"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Import holds the settings of one image. A nil field is not set.
type Import struct {
	// Pivot is x and y in fractions of the canvas.
	Pivot *[2]float64 `toml:"pivot"`
	// Borders are left, top, right and bottom.
	Borders *[4]int `toml:"borders"`
	// ContentPadding is in the same order.
	ContentPadding *[4]int `toml:"content-padding"`
	Trim           *bool   `toml:"trim"`
	TrimThreshold  *int    `toml:"trim-threshold"`
	// Grid is the width and height of a cell.
	Grid        *[2]int  `toml:"grid"`
	GridMargin  *int     `toml:"grid-margin"`
	GridSpacing *int     `toml:"grid-spacing"`
	FPS         *float64 `toml:"fps"`
	KeepColor   *bool    `toml:"keep-color"`
	// Animate set to false makes no animation of the image.
	Animate *bool `toml:"animate"`
	// Repeat and Direction are as in [atlas.Animation].
	Repeat    *int             `toml:"repeat"`
	Direction *atlas.Direction `toml:"direction"`
	// Layers and Slices make a sprite of each.
	Layers *bool `toml:"layers"`
	Slices *bool `toml:"slices"`
}

const (
	leastFPS = 0.001
	mostFPS  = 1000
)

// Over returns i, with what it leaves unset taken from base.
func (i Import) Over(base Import) Import {
	return Import{
		Pivot:          cmp.Or(i.Pivot, base.Pivot),
		Borders:        cmp.Or(i.Borders, base.Borders),
		ContentPadding: cmp.Or(i.ContentPadding, base.ContentPadding),
		Trim:           cmp.Or(i.Trim, base.Trim),
		TrimThreshold:  cmp.Or(i.TrimThreshold, base.TrimThreshold),
		Grid:           cmp.Or(i.Grid, base.Grid),
		GridMargin:     cmp.Or(i.GridMargin, base.GridMargin),
		GridSpacing:    cmp.Or(i.GridSpacing, base.GridSpacing),
		FPS:            cmp.Or(i.FPS, base.FPS),
		KeepColor:      cmp.Or(i.KeepColor, base.KeepColor),
		Animate:        cmp.Or(i.Animate, base.Animate),
		Repeat:         cmp.Or(i.Repeat, base.Repeat),
		Direction:      cmp.Or(i.Direction, base.Direction),
		Layers:         cmp.Or(i.Layers, base.Layers),
		Slices:         cmp.Or(i.Slices, base.Slices),
	}
}

// Check returns the first setting that is out of range for any image.
func (i Import) Check() error {
	var pivot, borders, padding, grid error
	if i.Pivot != nil && !(isFinite(i.Pivot[0]) && isFinite(i.Pivot[1])) {
		pivot = diag.ForKey("pivot", fmt.Errorf(`"pivot" is %s; it must be two fractions of the image, such as [0.5, 1.0]`, Literal(i.Pivot)))
	}
	if i.Borders != nil {
		borders = checkEach("borders", i.Borders[:], 0)
	}
	if i.ContentPadding != nil {
		padding = checkEach("content-padding", i.ContentPadding[:], 0)
	}
	if i.Grid != nil {
		grid = checkEach("grid", i.Grid[:], 1)
	}
	return cmp.Or(pivot, borders, padding, grid,
		checkRange("trim-threshold", i.TrimThreshold, 0, 255),
		checkRange("grid-margin", i.GridMargin, 0, limit.ImageSide),
		checkRange("grid-spacing", i.GridSpacing, 0, limit.ImageSide),
		checkRange("repeat", i.Repeat, 0, limit.Repeat),
		checkRange("fps", i.FPS, leastFPS, mostFPS))
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func checkRange[T int | float64](key string, value *T, least, most T) error {
	if value == nil || *value >= least && *value <= most {
		return nil
	}
	return diag.ForKey(key, fmt.Errorf("%q is %v; it must be from %v to %v", key, *value, least, most))
}

func checkEach(key string, pixels []int, least int) error {
	for _, n := range pixels {
		if n < least || n > limit.ImageSide {
			return diag.ForKey(key, fmt.Errorf("%q is %s; each must be from %d to %d pixels", key, Literal(pixels), least, limit.ImageSide))
		}
	}
	return nil
}
