package importer

import (
	"errors"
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
	distinct   *pack.Distinct
	// kept is what the asset has added to the distinct pixels, in bytes.
	kept int64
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
