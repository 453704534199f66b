package importer

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A worker reads and cuts one asset after another, reusing its buffers.
type worker struct {
	image      picture
	companions []picture
	meta       []byte
	cutter     pack.Cutter
}

// A picture is an image file's content, and the decoder that will hold its pixels.
type picture struct {
	content []byte
	decoder source.Decoder
}

// read loads the asset's files. The content of one that it lacks is empty.
func (w *worker) read(a *scan.Asset) error {
	load := func(into *[]byte, f *scan.File, most int) (err error) {
		*into = (*into)[:0]
		if f != nil {
			*into, err = disk.ReadInto(*into, f.Path, most)
		}
		return err
	}
	w.companions = slices.Grow(w.companions[:0], len(a.Companions))[:len(a.Companions)]
	err := errors.Join(load(&w.image.content, &a.Image, limit.FileBytes), load(&w.meta, a.Meta, limit.SettingsBytes))
	for i, f := range a.Companions {
		err = errors.Join(err, load(&w.companions[i].content, f, limit.FileBytes))
	}
	return err
}

// contentKey covers all that read loaded.
func (w *worker) contentKey() [16]byte {
	sums := make([]byte, 0, 64)
	add := func(content []byte) {
		sum := cache.Hash(content)
		sums = append(sums, sum[:]...)
	}
	add(w.image.content)
	add(w.meta)
	for i := range w.companions {
		add(w.companions[i].content)
	}
	return cache.Hash(sums)
}

// settings returns what the meta file that read loaded says, and what applies under it.
func (w *worker) settings(a *scan.Asset, r *settings.Recipe) (own meta.File, general settings.SpriteSettings, err error) {
	if a.Meta != nil {
		own, err = meta.Parse(w.meta)
		err = diag.In(a.Meta.Path, err)
	}
	return own, a.Rules.Over(r.SpriteSettings), err
}

// decode returns the frames of the image that read loaded, and those of each
// companion, cut by any grid. A missing companion has none.
func (w *worker) decode(a *scan.Asset, s settings.SpriteSettings) (art source.Art, maps []source.Art, err error) {
	name := a.Image.Path
	if a.Name != source.Stem(a.Rel) {
		name = "frame" + path.Ext(a.Rel) // the ".9" in its name is a number
	}
	sheet, err := w.image.decoder.Decode(name, w.image.content)
	if err == nil {
		art, err = cutByGrid(sheet, s, source.Grid{KeepClear: *s.KeepColor})
	}
	if err != nil {
		return art, nil, diag.In(a.Image.Path, err)
	}
	maps = make([]source.Art, len(a.Companions))
	for i, f := range a.Companions {
		if f == nil {
			continue
		}
		if maps[i], err = w.companions[i].decodeMap(f.Path, a, sizeOf(sheet), len(art.Frames), s); err != nil {
			return art, nil, diag.In(f.Path, err)
		}
	}
	return art, maps, nil
}

// decodeMap decodes a companion, which must match its sprite's sheet and frames.
func (p *picture) decodeMap(name string, of *scan.Asset, sheet image.Point, frames int, s settings.SpriteSettings) (source.Art, error) {
	art, err := p.decoder.Decode(name, p.content)
	if err != nil {
		return art, err
	}
	if size := sizeOf(art); size != sheet {
		return art, fmt.Errorf("it is %d×%d and %s is %d×%d; give them the same size", size.X, size.Y, of.Image.Path, sheet.X, sheet.Y)
	}
	art, err = cutByGrid(art, s, source.Grid{KeepClear: true, DropRest: true})
	if err == nil && (len(art.Frames) < frames || len(art.Frames) > frames && s.Grid == nil) {
		err = fmt.Errorf("it has %d frames and its sprite has %d; give them the same number", len(art.Frames), frames)
	}
	return art, err
}

func sizeOf(art source.Art) image.Point { return art.Frames[0].Image.Rect.Size() }

// cutByGrid cuts art by the measurements in s, if it has a grid.
func cutByGrid(art source.Art, s settings.SpriteSettings, grid source.Grid) (source.Art, error) {
	if s.Grid == nil {
		return art, nil
	}
	grid.Cell, grid.Margin, grid.Spacing = image.Pt(s.Grid[0], s.Grid[1]), *s.GridMargin, *s.GridSpacing
	return art.Cut(grid)
}
