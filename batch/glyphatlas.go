package batch

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/dynamic"
)

const (
	// glyphBudget is how many texels of glyphs are kept before the ones that
	// have been unused longest are evicted.
	glyphBudget = 2 << 20
	// glyphPageSide is what a page grows to before another is started.
	glyphPageSide = 4096
	// glyphSlab is how many glyphs room is made for at a time, so that a zoom,
	// which brings new ones in every frame, hardly ever allocates.
	glyphSlab = 2048
)

// A glyphAtlas holds the glyphs of all of a batch's fonts. It has a second
// page only while the glyphs in use overflow the first.
type glyphAtlas struct {
	pages  []*Dynamic
	all    []*cachedGlyph
	spare  []*cachedGlyph // never used, or evicted
	texels int            // of all
	needed int            // texels that the last eviction could not free
}

// texels counts a blank as a small glyph, so that blanks too are evicted.
func (g *cachedGlyph) texels() int { return max(g.source.Size.X*g.source.Size.Y, 64) }

// add rasterises a glyph. One that cannot be made or stored fails the frame, and is blank.
func (a *glyphAtlas) add(set *GlyphSet, key glyphKey) *cachedGlyph {
	b := set.batch
	defer b.sample("batch.glyph").end()
	if a.texels > max(glyphBudget, 2*a.needed) {
		// The last frame's glyphs are likely to be wanted later in this one.
		a.evict(b, b.frames-1, glyphBudget/2)
	}
	g := a.newGlyph(&b.table)
	g.set, g.key, g.source.Name = set, key, set.name
	m, err := set.rasterise(key.request())
	if err == nil && m != nil {
		_, isMask := m.(*image.Alpha)
		g.colored, g.corner = !isMask, m.Bounds().Min
		err = a.store(b, g, m)
	}
	if err != nil {
		b.fail(fmt.Errorf("font %q: %w", set.name, err))
		return &cachedGlyph{key: ^key} // so that it is tried again
	}
	a.all, set.glyphs[key] = append(a.all, g), g
	a.texels += g.texels()
	return g
}

func (a *glyphAtlas) newGlyph(t *table) *cachedGlyph {
	if len(a.spare) == 0 {
		if len(t.rows)-t.count+len(t.free) < glyphSlab {
			t.grow(min(glyphSlab, t.limit-len(t.rows)))
		}
		slab := make([]cachedGlyph, glyphSlab)
		a.spare, a.all = slices.Grow(a.spare, len(a.all)+glyphSlab), slices.Grow(a.all, glyphSlab)
		for i := range slab {
			a.spare = append(a.spare, &slab[i])
		}
	}
	last := len(a.spare) - 1
	g := a.spare[last]
	a.spare, *g = a.spare[:last], cachedGlyph{}
	return g
}

// store finds room for m: as things are, after evicting, or on a new page.
func (a *glyphAtlas) store(b *Batch, g *cachedGlyph, m image.Image) error {
	err := a.place(g, m)
	if errors.Is(err, dynamic.ErrFull) && len(a.pages) > 0 {
		a.evict(b, b.frames, 0)
		err = a.place(g, m)
	}
	if !errors.Is(err, dynamic.ErrFull) {
		return err
	}
	page, err := b.NewDynamic("glyphs", &dynamic.Options{MaxSize: min(glyphPageSide, b.device.MaxSide)})
	if err != nil {
		return err
	}
	b.resources.labels[page], page.handles = "", make(map[*Sprite]dynamic.Handle, glyphSlab)
	a.pages = append(a.pages, page)
	return a.place(g, m)
}

// place puts m on the first page that has room.
func (a *glyphAtlas) place(g *cachedGlyph, m image.Image) error {
	for _, page := range a.pages {
		err := page.add(&g.sprite, &g.source, m)
		if err == nil {
			g.page = page
		}
		if !errors.Is(err, dynamic.ErrFull) {
			return err
		}
	}
	return dynamic.ErrFull
}

// evict removes the glyphs that were last used before a frame, the oldest
// first, until no more than keep texels are left. Retained layers keep theirs.
func (a *glyphAtlas) evict(b *Batch, before, keep int) {
	retained := b.retainedSprites()
	slices.SortStableFunc(a.all, func(x, y *cachedGlyph) int { return cmp.Compare(x.lastUsed, y.lastUsed) })
	a.all = slices.DeleteFunc(a.all, func(g *cachedGlyph) bool {
		if a.texels <= keep || g.lastUsed >= before || retained[&g.sprite] {
			return false
		}
		if g.page != nil {
			b.fail(g.page.removeUnqueued(&g.sprite))
		}
		g.set.forget(g.key)
		a.texels -= g.texels()
		a.spare, g.set = append(a.spare, g), nil
		return true
	})
	a.needed = a.texels
	a.releaseEmptyPages()
}

// retainedSprites returns the sprites that a retained layer may yet show.
func (b *Batch) retainedSprites() map[*Sprite]bool {
	var sprites map[*Sprite]bool
	add := func(r *Retained) {
		if sprites == nil {
			sprites = map[*Sprite]bool{}
		}
		for _, s := range r.sprites {
			sprites[s.handle] = true
		}
	}
	for it := range b.resources.labels {
		if r, ok := it.(*Retained); ok {
			add(r)
		}
	}
	for _, queued := range b.retained { // which may have been released since
		add(queued.layer)
	}
	return sprites
}

func (a *glyphAtlas) removeSet(b *Batch, set *GlyphSet) {
	a.all = slices.DeleteFunc(a.all, func(g *cachedGlyph) bool {
		if g.set != set {
			return false
		}
		if g.sprite.texture != nil { // Close may have released the page
			b.fail(g.page.Remove(&g.sprite))
		}
		a.texels -= g.texels()
		g.set = nil // its slab may live on, and must not keep the font
		return true
	})
	a.needed = min(a.needed, a.texels)
	a.releaseEmptyPages()
	if len(a.all) == 0 {
		*a = glyphAtlas{}
	}
}

func (a *glyphAtlas) releaseEmptyPages() {
	a.pages = slices.DeleteFunc(a.pages, func(page *Dynamic) bool {
		empty := len(page.handles) == 0
		if empty {
			page.Release()
		}
		return empty
	})
}
