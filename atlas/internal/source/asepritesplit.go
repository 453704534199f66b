package source

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

// splitAseprite gives LAYER, SLICE or LAYER/SLICE.
func (d *Decoder) splitAseprite(data []byte, split Split) ([]Item, error) {
	file, err := d.parseAseprite(data)
	if err != nil {
		return nil, err
	}
	frames := int64(len(file.Frames))
	layers, layerNames := []*aseprite.File{file}, []string{""}
	if split.Layers {
		layerNames = itemNames(file.LayerNames(), "layer")
		if len(layerNames) == 0 {
			return nil, badfile.ErrAllHidden
		}
	}
	var slices []cutout
	if split.Slices {
		if slices, err = cutouts(file); err != nil {
			return nil, err
		}
	}
	var sliced int64
	for _, slice := range slices {
		sliced += slice.pixels
	}
	n := int64(len(layerNames))
	if err := cmp.Or(checkLayers(n*frames, file.Size), checkSlices(n*frames*int64(max(len(slices), 1)), n*sliced)); err != nil {
		return nil, err
	}
	if err := checkMarks(file, len(layerNames)*max(len(slices), 1), len(layerNames)); err != nil {
		return nil, err
	}
	if split.Layers {
		layers = file.Layers()
	}

	// The slices of a layer share one rendering of it.
	var rendered *aseprite.File
	var whole Art
	var items []Item
	for i, layer := range layers {
		render := func() (_ Art, err error) {
			if rendered != layer {
				rendered = nil
				if whole, err = d.renderAseprite(layer); err == nil {
					rendered = layer
				}
			}
			return whole, err
		}
		if slices == nil {
			items = append(items, Item{layerNames[i], layerNames[i], render})
		}
		for _, slice := range slices {
			name := strings.TrimPrefix(layerNames[i]+"/"+slice.name, "/")
			items = append(items, Item{name, layerNames[i], func() (Art, error) {
				art, err := render()
				if err != nil {
					return Art{}, err
				}
				return slice.cut(art), nil
			}})
		}
	}
	return items, nil
}

// checkSlices refuses a split into so many sprites, whose slices hold so many pixels.
func checkSlices(sprites, pixels int64) error {
	if sprites > limit.Sprites || pixels > limit.LayerPixels {
		return fmt.Errorf("its layers or slices come to %d sprites and %d million pixels, over the limit of %d and %d million; split the file",
			sprites, pixels/1e6, limit.Sprites, int64(limit.LayerPixels)/1_000_000)
	}
	return nil
}

// A cutout is a slice that shows in some frame.
type cutout struct {
	aseprite.Slice
	name string
	// hidden is its size in the frames where it does not show, and pixels its area in all.
	hidden image.Point
	pixels int64
}

func cutouts(file *aseprite.File) (all []cutout, err error) {
	var names []string
	for _, slice := range file.Slices {
		c := cutout{Slice: slice}
		var largest image.Point
		for i := range file.Frames {
			if bounds := slice.At(i).Bounds; !bounds.Empty() {
				c.hidden = cmp.Or(c.hidden, bounds.Size())
				largest = image.Pt(max(largest.X, bounds.Dx()), max(largest.Y, bounds.Dy()))
			}
		}
		if largest == (image.Point{}) {
			continue
		}
		if err := limit.CheckImage(largest.X, largest.Y); err != nil {
			return nil, fmt.Errorf("slice %q: %w", slice.Name, err)
		}
		c.pixels = int64(len(file.Frames)) * pixelsIn(largest)
		if c.pixels > limit.ImagePixels {
			return nil, fmt.Errorf("slice %q is over the limit of %d×%[2]d pixels in all its frames; make it smaller", slice.Name, limit.PageSide)
		}
		all, names = append(all, c), append(names, slice.Name)
	}
	for i, name := range itemNames(names, "slice") {
		all[i].name = name
	}
	return all, nil
}

// cut returns the slice's part of each frame, with its own pivot and centre.
func (c cutout) cut(whole Art) Art {
	art := whole
	art.slicedFrom = whole.Canvas()
	art.Frames = make([]Frame, len(whole.Frames))
	for i := range art.Frames {
		key, frame := c.At(i), &art.Frames[i]
		if key.Bounds.Empty() {
			*frame = whole.Frames[i].Crop(image.Rectangle{Min: c.hidden.Mul(-1)})
			continue
		}
		*frame = whole.Frames[i].Crop(key.Bounds)
		key.Pivot, key.Centre = key.Pivot.Sub(key.Bounds.Min), key.Centre.Sub(key.Bounds.Min)
		frame.Mark(c.name, key)
		frame.Boxes = nil
	}
	return art
}
