// Package importer turns assets into pieces that are ready to arrange. It
// applies each image's settings, and decodes only what the cache lacks.
package importer

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// An Import is what one asset gives.
type Import struct {
	// Pieces has the frames of each variant.
	Pieces     [][]pack.Piece
	Animations []atlas.Animation
	ID         string
	// Own comes from its meta file, and General, which sets every field, from
	// the other settings.
	Own, General Play
}

// An Importer imports the assets of one build.
type Importer struct {
	// Cache may be nil.
	Cache *cache.File
	// Began is when the scan of the assets began.
	Began time.Time
	// Progress is called concurrently as each of total assets is done.
	Progress func(total int)

	memory memory
	// spare has workers for the cached assets whose pixels turn out to be needed.
	spare       sync.Pool
	spriteLimit spriteLimit
}

// ImportAll imports each asset by its recipe. The result is nil for an asset
// whose recipe is, and for one at fault; the error names all of those.
func (im *Importer) ImportAll(ctx context.Context, assets []*scan.Asset, recipes []*settings.Recipe) ([]*Import, error) {
	imports, problems := make([]*Import, len(assets)), make([]error, len(assets))
	err := parallel.For(ctx, len(assets), func(w *worker, i int) error {
		defer im.Progress(len(assets))
		if recipes[i] != nil {
			imports[i], problems[i] = im.importOne(w, assets[i], recipes[i])
		}
		return im.spriteLimit.add(ctx, imports[i], assets, recipes)
	})
	if err != nil {
		return make([]*Import, len(assets)), err
	}
	return imports, errors.Join(problems...)
}

// importOne goes by the files' states, or else their content, to use what the
// last build left in the cache.
func (im *Importer) importOne(w *worker, a *scan.Asset, r *settings.Recipe) (*Import, error) {
	assetKey := a.Key()
	key := cache.Hash(append(assetKey[:], r.CutKey[:]...))
	state, reliable := a.StateKey(im.Began)
	known := decodeEntry(im.Cache.Peek(key))
	if known.imported != nil {
		im.allowRecut(known.imported, a, r)
		if known.state == state {
			im.Cache.Keep(key)
			return known.imported, nil
		}
	}
	defer w.begin(&im.memory, a)()
	if err := w.read(a); err != nil {
		return nil, err
	}
	fresh := entry{content: w.contentKey(), imported: known.imported}
	if reliable {
		fresh.state = state
	}
	if known.imported == nil || fresh.content != known.content {
		var err error
		if fresh.imported, err = w.cut(a, r); err != nil {
			return nil, err
		}
	}
	im.Cache.Put(key, fresh.encode())
	return fresh.imported, nil
}

// allowRecut lets cached pieces get their pixels, by decoding the asset once.
func (im *Importer) allowRecut(cached *Import, a *scan.Asset, r *settings.Recipe) {
	again := sync.OnceValues(func() (*Import, error) {
		w, _ := im.spare.Get().(*worker)
		w = cmp.Or(w, new(worker))
		defer im.spare.Put(w)
		defer w.begin(&im.memory, a)()
		if err := w.read(a); err != nil {
			return nil, err
		}
		return w.cut(a, r)
	})
	for v, pieces := range cached.Pieces {
		for i := range pieces {
			pieces[i].Recut = func() (pack.Piece, error) {
				fresh, err := again()
				if err != nil || i >= len(fresh.Pieces[v]) {
					return pack.Piece{}, err
				}
				return fresh.Pieces[v][i], nil
			}
		}
	}
}
