package editor

import (
	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// Origin is where a sprite gets a value from.
type Origin string

// The origins. Each wins over those after it.
const (
	fromMeta     Origin = "meta"
	fromImage    Origin = "image"
	fromRule     Origin = "rule"
	fromSettings Origin = "settings"
)

// Marks are what a sprite's files say of it. Lengths are in source pixels.
type Marks struct {
	Size          [2]int      `json:"size"`
	Pivot         *[2]float64 `json:"pivot"`
	Borders       *[4]int     `json:"borders"`
	Trim          *bool       `json:"trim"`
	TrimThreshold *int        `json:"trim-threshold"`
	Boxes         []Box       `json:"boxes"`
	// Origins has one for each key that has a value.
	Origins map[string]Origin `json:"origins"`
}

// A Box is x, y, width and height.
type Box struct {
	Name string `json:"name"`
	Rect [4]int `json:"rect"`
}

// Marks returns those of each named sprite whose files can be read.
func (m *MetaFiles) Marks(sprites []string) map[string]Marks {
	r, all := m.read(), map[string]Marks{}
	for _, name := range sprites {
		f, err := r.ofSprite(name)
		if err != nil {
			continue
		}
		if marks, err := f.marks(name); err == nil {
			all[name] = marks
		}
	}
	return all
}

func (f *metaFile) marks(name string) (Marks, error) {
	s, err := f.sprite(name)
	if err != nil {
		return Marks{}, err
	}
	var image meta.Import
	if p := s.Pivot; p != nil {
		image.Pivot = &[2]float64{p.X, p.Y}
	}
	if b := s.Borders; b != nil {
		image.Borders = &[4]int{b.Left, b.Top, b.Right, b.Bottom}
	}
	m := Marks{Size: [2]int{s.Size.X, s.Size.Y}, Boxes: []Box{}, Origins: map[string]Origin{}}
	for _, layer := range []struct {
		meta.Import
		origin Origin
	}{{f.recipe.SpriteSettings, fromSettings}, {f.asset.Rules, fromRule}, {image, fromImage}, {f.own.Import, fromMeta}} {
		take(&m.Pivot, layer.Pivot, m.Origins, "pivot", layer.origin)
		take(&m.Borders, layer.Borders, m.Origins, "borders", layer.origin)
		take(&m.Trim, layer.Trim, m.Origins, "trim", layer.origin)
		take(&m.TrimThreshold, layer.TrimThreshold, m.Origins, "trim-threshold", layer.origin)
	}
	for _, box := range meta.BoxesOf(f.boxesOf(s)) {
		m.Boxes = append(m.Boxes, Box{box.Name, *box.Rect})
	}
	return m, nil
}

// take lays one layer's value, if it has one, over those below it.
func take[T any](into **T, value *T, origins map[string]Origin, key string, origin Origin) {
	if value != nil {
		*into, origins[key] = value, origin
	}
}

func (f *metaFile) boxesOf(s bareSprite) []atlas.Box {
	if own := f.own.AtlasBoxes(s.frame); own != nil {
		return own
	}
	return s.Boxes
}
