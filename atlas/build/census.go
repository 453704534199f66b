package build

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// censusAfter is how many frames are cut before all are counted.
const censusAfter = limit.Sprites / 16

// A census refuses a job of too many sprites before their pieces fill the
// memory. Counting frames is quick beside cutting them but decodes every file
// again, so it waits until a job has shown itself to be large.
type census struct {
	frames atomic.Int64
	once   sync.Once
	err    error
}

// add counts the frames of an import that is neither nil nor cached, and reports whether
// the job is over the limit. recipeOf returns nil for an asset that is left out.
func (c *census) add(ctx context.Context, im *imported, assets []*asset, recipeOf func(int) *recipe) error {
	if im == nil || len(im.Pieces[0]) == 1 || im.Pieces[0][0].Recut != nil || c.frames.Add(int64(len(im.Pieces[0]))) < censusAfter {
		return nil
	}
	c.once.Do(func() { c.err = countSprites(ctx, assets, recipeOf) })
	return c.err
}

// countSprites passes over faulty files, which importing reports.
func countSprites(ctx context.Context, assets []*asset, recipeOf func(int) *recipe) error {
	var sprites atomic.Int64
	return parallel.For(ctx, len(assets), func(im *importer, i int) error {
		a, r := assets[i], recipeOf(i)
		if r == nil || im.read(a) != nil {
			return nil
		}
		own, general, _ := im.settings(a, r)
		if layers, err := im.decode(a, own.Over(general)); err == nil && sprites.Add(int64(len(layers[0].Frames))) > limit.Sprites {
			return fmt.Errorf("%s and the other images have more than the limit of %d sprites; pack a part, or check each grid, which is the size of a cell",
				a.image.path, limit.Sprites)
		}
		return nil
	})
}
