package batch

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// stripRows returns how many rows of RGBA make a strip that stays in the CPU's cache.
func stripRows(width int) int { return max(256<<10/(4*width), 1) }

// step allocates one array or, once they all are, sends one strip at every mip level.
func (up *upload) step(t *texture) (err error) {
	device := t.batch.device
	if up.allocated < len(up.shapes) {
		*t.array(up.allocated), err = device.NewTexture(up.shapes[up.allocated], false)
		if err == nil {
			up.allocated++
		}
		return err
	}
	picture := &up.pictures[0]
	at, padded, unit := up.layout.Places[picture.Page], up.padded(picture.Page), up.layout.Unit
	array := t.array(at.Array)
	rows := stripRows(padded.Dx())
	if array.Format != gpu.RGBA8 {
		rows *= 4 // blocks take at most a byte a pixel
	}
	area := padded
	area.Min.Y += up.rows
	area.Max.Y = min(area.Max.Y, area.Min.Y+(rows+unit-1)/unit*unit)
	wanted := area.Sub(at.Rect.Min)
	// A strip of nothing but padding needs the page's nearest rows.
	size := at.Rect.Size()
	held := image.Rect(0, min(max(wanted.Min.Y, 0), size.Y-unit), size.X, min(max(wanted.Max.Y, unit), size.Y))
	for level := range array.MipLevels + 1 {
		var data []byte
		if array.Format != gpu.RGBA8 {
			up.padding.LoadBlocks(picture.Blocks.Levels[level], picture.Blocks.LevelSize(level), array.Format.BlockSide(), atLevel(wanted, level))
			data = up.padding.Pix
		} else {
			if err := up.loadPixels(picture, atLevel(held, level), level); err != nil {
				return err
			}
			data = up.strip.Padded(atLevel(wanted, level), &up.padding)
		}
		device.Write(array, at.Layer+picture.Layer, level, atLevel(area, level), data)
	}
	up.done += int64(area.Dx()) * int64(area.Dy())
	up.rows += area.Dy()
	if up.rows == padded.Dy() {
		up.pictures, up.rows = up.pictures[1:], 0
	}
	return nil
}

func atLevel(r image.Rectangle, level int) image.Rectangle {
	return image.Rectangle{r.Min.Div(1 << level), r.Max.Div(1 << level)}
}

// loadPixels fills the strip with an area of one of a picture's levels, which come in order.
func (up *upload) loadPixels(picture *atlas.PagePicture, area image.Rectangle, level int) error {
	premultiply := up.premultiply && picture.Companion == ""
	switch {
	case picture.Blocks != nil:
		size := picture.Blocks.LevelSize(level) // which the area passes if it was rounded up
		rows := image.Rect(0, min(area.Min.Y, size.Y-1), size.X, min(area.Max.Y, size.Y))
		bytes := 4 * rows.Dx() * rows.Dy()
		up.decoded = image.NRGBA{Pix: slices.Grow(up.decoded.Pix[:0], bytes)[:bytes], Stride: 4 * rows.Dx(), Rect: rows}
		if err := picture.Blocks.Decode(&up.decoded, level); err != nil {
			return err
		}
		up.strip.Load(&up.decoded, area.Sub(rows.Min), premultiply)
		up.strip.Rect = area
	case level == 0:
		up.strip.Load(picture.Image, area, premultiply)
	default:
		up.strip.Halve()
	}
	return nil
}
