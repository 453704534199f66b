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
	return d.paint(file.Size, image.Rectangle{Max: file.Size}, file.Merged)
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
		items = append(items, Item{name, name, func() (Art, error) { return d.paint(file.Size, layers[i].Painted, layers[i].Render) }})
	}
	return items, checkLayers(int64(len(items)), file.Size)
}

// paint returns a still that is clear but for an area, which a function draws.
func (d *Decoder) paint(size image.Point, area image.Rectangle, draw func(part *image.NRGBA) error) (Art, error) {
	frames, err := d.newFrames(size, area)
	if err != nil {
		return Art{}, err
	}
	return Art{Frames: frames}, draw(frames[0].sparse.Part)
}
