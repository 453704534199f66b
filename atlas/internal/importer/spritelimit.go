package importer

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// countAfter is how many frames are cut before all are counted.
const countAfter = limit.Sprites / 16

// A spriteLimit refuses a job of too many sprites before their pieces fill the
// memory. Counting frames is quick beside cutting them but decodes every file
// again, so it waits until a job has shown itself to be large.
type spriteLimit struct {
	frames atomic.Int64
	once   sync.Once
	err    error
}

// add counts the frames of an import, which may be nil, and reports whether the
// job is over the limit.
func (l *spriteLimit) add(ctx context.Context, im *Import, assets []*scan.Asset, recipes []*settings.Recipe) error {
	// The scan has counted the stills, and what is cached takes little memory.
	if im == nil || len(im.Pieces[0]) == 1 || im.Pieces[0][0].Recut != nil || l.frames.Add(int64(len(im.Pieces[0]))) < countAfter {
		return nil
	}
	l.once.Do(func() { l.err = countSprites(ctx, assets, recipes) })
	return l.err
}

// countSprites passes over faulty files, which importing reports.
func countSprites(ctx context.Context, assets []*scan.Asset, recipes []*settings.Recipe) error {
	var sprites atomic.Int64
	return parallel.For(ctx, len(assets), func(w *worker, i int) error {
		a := assets[i]
		if recipes[i] == nil || w.read(a) != nil {
			return nil
		}
		own, general, _ := w.settings(a, recipes[i])
		_ = w.decode(a, own.Over(general), func(item decoded) error {
			if sprites.Add(int64(len(item.art.Frames))) > limit.Sprites {
				return tooManySprites(a)
			}
			return nil
		})
		if sprites.Load() > limit.Sprites {
			return tooManySprites(a)
		}
		return nil
	})
}

func tooManySprites(a *scan.Asset) error {
	return diag.Errorf(a.Image.Path, "it and the other images have more than the limit of %d sprites; "+
		"pack a part, or check each grid, which is the size of a cell", limit.Sprites)
}
