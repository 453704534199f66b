package text

import (
	"cmp"
	"slices"

	"github.com/atlaspack/atlaspack/batch/text/internal/layout"
)

// cacheBudget is about how many glyphs of laid-out text a font keeps: several
// screens of small print, in 4 MB.
const cacheBudget = 1 << 17

type cacheKey struct {
	text    string
	options layout.Options
}

type cacheEntry struct {
	layout.Text
	err      error
	key      cacheKey
	lastUsed uint64
}

// cost is in glyphs, and counts the entry itself as a few.
func (e *cacheEntry) cost() int { return max(len(e.Glyphs), len(e.key.text)/4) + 8 }

func (e *cacheEntry) lay(engine *layout.Engine) {
	defer catchDamage(&e.err)
	e.Text = *engine.Lay(e.key.text, e.key.options)
	e.Glyphs = slices.Clone(e.Glyphs)
}

// A layoutCache keeps the texts that were used last, so that a steady frame shapes nothing.
type layoutCache struct {
	engine  *layout.Engine
	byKey   map[cacheKey]*cacheEntry
	entries []*cacheEntry
	cost    int
	clock   uint64
}

// get returns the layout of a text. It keeps no hold on s.
func (c *layoutCache) get(s []byte, options layout.Options) *cacheEntry {
	entry := c.byKey[cacheKey{string(s), options}]
	if entry == nil {
		entry = c.add(string(s), options)
	}
	c.clock++
	entry.lastUsed = c.clock
	return entry
}

func (c *layoutCache) add(s string, options layout.Options) *cacheEntry {
	if c.cost > cacheBudget {
		c.dropOldest()
	}
	key := cacheKey{s, options}
	entry := &cacheEntry{key: key}
	entry.lay(c.engine)
	c.byKey[key], c.entries = entry, append(c.entries, entry)
	c.cost += entry.cost()
	return entry
}

// dropOldest frees a quarter of the budget.
func (c *layoutCache) dropOldest() {
	slices.SortFunc(c.entries, func(a, b *cacheEntry) int { return cmp.Compare(a.lastUsed, b.lastUsed) })
	dropped := 0
	for ; c.cost > cacheBudget*3/4; dropped++ {
		c.cost -= c.entries[dropped].cost()
		delete(c.byKey, c.entries[dropped].key)
	}
	c.entries = slices.Delete(c.entries, 0, dropped)
}
