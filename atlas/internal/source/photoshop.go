package source

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/source/psd"
)

func (d *Decoder) decodePSD(data []byte) (Art, error) {
	file, err := psd.Parse(data)
	if err != nil {
		return Art{}, err
	}
	return d.paint(file.Size, file.Merged)
}

func (d *Decoder) splitPSD(data []byte, split Split) ([]Item, error) {
	file, err := psd.Parse(data)
	if err != nil || !split.Layers {
		return nil, err
	}
	layers, err := file.Layers()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, layer := range layers {
		names = append(names, layer.Name)
	}
	var items []Item
	for i, name := range itemNames(names, "layer") {
		items = append(items, Item{name, name, func() (Art, error) { return d.paint(file.Size, layers[i].Render) }})
	}
	return items, checkItems(int64(len(items)), int64(len(items))*pixelsIn(file.Size))
}

// paint returns a still that a function draws.
func (d *Decoder) paint(size image.Point, draw func(canvas *image.NRGBA) error) (Art, error) {
	canvas, err := d.newImage(size)
	if err != nil {
		return Art{}, err
	}
	return still(canvas, draw(canvas))
}

func pixelsIn(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
