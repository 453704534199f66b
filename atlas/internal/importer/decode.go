package importer

import (
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// A decoded is an image, or one of its layers or slices, cut by any grid.
type decoded struct {
	// name is empty for the whole image.
	name string
	art  source.Art
	// maps has the frames of each companion. A missing one has none.
	maps []source.Art
}

// decode calls each with every item of the image that read loaded. An item's
// pixels last until each returns.
func (w *worker) decode(a *scan.Asset, s settings.SpriteSettings, each func(decoded) error) error {
	name := a.Image.Path
	if a.Name != source.Stem(a.Rel) {
		name = "frame" + path.Ext(a.Rel) // the ".9" in its name is a number
	}
	items, err := w.image.decoder.Open(name, w.image.content, source.Split{Layers: *s.Layers, Slices: *s.Slices})
	if err != nil {
		return diag.In(a.Image.Path, err)
	}
	maps := make([]companion, len(a.Companions))
	for _, item := range items {
		d := decoded{name: item.Name, maps: make([]source.Art, len(maps))}
		sheet, err := item.Render()
		if err == nil {
			d.art, err = cutByGrid(sheet, s, source.Grid{KeepClear: *s.KeepColor})
		}
		if err != nil {
			return diag.In(a.Image.Path, err)
		}
		for i, f := range a.Companions {
			if f == nil {
				continue
			}
			if err = maps[i].load(&w.companions[i], f.Path, item.Layer); err == nil {
				d.maps[i], err = maps[i].matching(sheet, a.Image.Path, len(d.art.Frames), s)
			}
			if err != nil {
				return diag.In(f.Path, err)
			}
		}
		if err := each(d); err != nil {
			return err
		}
	}
	return nil
}

// A companion is a map's file while its sprite is being decoded.
type companion struct {
	items []source.Item
	// art is that of the item that was last needed.
	art  source.Art
	item *source.Item
}

// load renders the map's layer of the given name, or the whole of a map that has no layers.
func (c *companion) load(p *picture, file, layer string) (err error) {
	if c.items == nil {
		if c.items, err = p.decoder.Open(file, p.content, source.Split{Layers: layer != ""}); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(c.items, func(item source.Item) bool { return item.Name == layer || item.Name == "" })
	switch {
	case i < 0:
		return fmt.Errorf("it has no visible layer %q, which its sprite has; add one, or flatten the map", layer)
	case c.item != &c.items[i]:
		c.item = &c.items[i]
		c.art, err = c.item.Render()
	}
	return err
}

// matching returns the map's part for each of a sprite's frames, given their uncut sheet.
func (c *companion) matching(sheet source.Art, sheetPath string, frames int, s settings.SpriteSettings) (source.Art, error) {
	if own, want := c.art.Canvas(), sheet.Canvas(); own != want {
		return source.Art{}, fmt.Errorf("it is %d×%d and %s is %d×%d; give them the same size", own.X, own.Y, sheetPath, want.X, want.Y)
	}
	art := source.Art{Frames: slices.Clone(c.art.Frames)}
	for i := range min(len(art.Frames), len(sheet.Frames)) {
		if area := sheet.Frames[i].Area(); area != art.Frames[i].Area() {
			art.Frames[i] = art.Frames[i].Crop(area)
		}
	}
	art, err := cutByGrid(art, s, source.Grid{KeepClear: true, DropRest: true})
	if err == nil && (len(art.Frames) < frames || len(art.Frames) > frames && s.Grid == nil) {
		err = fmt.Errorf("it has %d frames and its sprite has %d; give them the same number", len(art.Frames), frames)
	}
	return art, err
}

// cutByGrid cuts art by the measurements in s, if it has a grid.
func cutByGrid(art source.Art, s settings.SpriteSettings, grid source.Grid) (source.Art, error) {
	if s.Grid == nil {
		return art, nil
	}
	grid.Cell, grid.Margin, grid.Spacing = image.Pt(s.Grid[0], s.Grid[1]), *s.GridMargin, *s.GridSpacing
	return art.Cut(grid)
}
