package pack

import (
	"context"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
)

// arrangeBest returns the densest of three layouts whose PNG files are no larger
// than those of [Good]: that of [Best], Good's once polished, or Good's own. A
// denser layout may part frames that compress well side by side, and only
// encoding it shows whether it has.
func arrangeBest(ctx context.Context, pieces []Piece, animations []atlas.Animation, o Options, cache Cache) (*Layout, error) {
	// What is encoded here is not encoded again, even with no cache.
	memory := &memoryCache{Cache: cache}
	best, err := arrange(ctx, pieces, animations, o, memory)
	if err != nil || !slices.Contains(best.Atlas.StoredTextures(), atlas.PNG) {
		return best, err
	}
	o.Effort = Good
	good, err := arrange(ctx, pieces, animations, o, memory)
	if err != nil {
		return nil, err
	}
	most, err := good.exactPNGBytes(ctx, cache)
	if err != nil {
		return nil, err
	}
	if size, err := best.exactPNGBytes(ctx, memory); err != nil || size <= most {
		return best, err
	}
	// Most neighbours stay together in this one, yet it is nearly as dense.
	o.polish = true
	polished, err := arrange(ctx, pieces, animations, o, memory)
	if err != nil {
		return nil, err
	}
	good.options.Effort, polished.options.Effort = Best, Best
	if size, err := polished.exactPNGBytes(ctx, memory); err != nil || size <= most {
		return polished, err
	}
	return good, nil
}

// exactPNGBytes encodes the atlas's pictures to learn their size.
func (l *Layout) exactPNGBytes(ctx context.Context, cache Cache) (size int, err error) {
	encoded, err := encodeSheets(ctx, l.sheets(), []atlas.Texture{atlas.PNG}, &l.options, cache, nil)
	for _, e := range encoded {
		for _, part := range e.Parts {
			size += len(part)
		}
	}
	return size, err
}

// A memoryCache is sure to give back what was put, and also puts it in another.
type memoryCache struct {
	Cache
	records sync.Map
}

func (c *memoryCache) Get(key [16]byte) []byte {
	if record, ok := c.records.Load(key); ok {
		return record.([]byte)
	}
	return c.Cache.Get(key)
}

func (c *memoryCache) Put(key [16]byte, parts ...[]byte) {
	record := slices.Concat(parts...)
	c.records.Store(key, record)
	c.Cache.Put(key, record)
}
