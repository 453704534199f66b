package batch

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas"
)

// A GlyphSet is one font's share of the glyph atlas. It is what a text engine
// is built on; to draw text, use package text or [Batch.NewFont].
type GlyphSet struct {
	batch     *Batch
	name      string
	rasterise func(GlyphRequest) (image.Image, error) // nil once released
	glyphs    map[glyphKey]*cachedGlyph
	recent    [1 << recentGlyphBits]*cachedGlyph // by a hash, which is quicker than the map
}

const recentGlyphBits = 10

// A GlyphRequest asks for the picture of a glyph. Lengths are in its pixels.
type GlyphRequest struct {
	ID uint32
	// Size is the side of the em.
	Size float32
	// Outline is how far to swell the glyph on every side.
	Outline float32
	// Shift is how far right of 0, 0 the pen is: less than a pixel.
	Shift float32
}

// A glyphKey is a [GlyphRequest] with its lengths in whole steps. From the low
// end it holds the ID in 32 bits, the shift in 2, the size in 14, and the outline.
type glyphKey uint64

const glyphSteps = 4 // to a pixel

func newGlyphKey(size, outline float64) glyphKey {
	return glyphKey(size*glyphSteps+0.5)<<34 | glyphKey(outline*glyphSteps+0.5)<<48
}

func (k glyphKey) of(id uint32, shiftSteps int) glyphKey {
	return k | glyphKey(id) | glyphKey(shiftSteps)<<32
}

func (k glyphKey) request() GlyphRequest {
	pixels := func(steps glyphKey) float32 { return float32(steps) / glyphSteps }
	return GlyphRequest{ID: uint32(k), Shift: pixels(k >> 32 & 3), Size: pixels(k >> 34 & (1<<14 - 1)), Outline: pixels(k >> 48)}
}

// A cachedGlyph is the answer to one request.
type cachedGlyph struct {
	set      *GlyphSet
	key      glyphKey
	lastUsed int      // a value of Batch.frames
	page     *Dynamic // nil for a blank
	colored  bool
	corner   image.Point // from the pen
	sprite   Sprite
	source   atlas.Sprite
}

// NewGlyphSet returns an empty set. The name is for errors and reports.
//
// rasterise is asked for a glyph when it is first drawn at some size, and again
// if it was evicted. It returns an [image.Alpha] for a glyph that takes a
// colour, any other image for one that has its own, and nil for a blank. The
// image has the pen at 0, 0, and a clear pixel all round so that its edges can
// fade. It is copied at once. An error fails the frame.
func (b *Batch) NewGlyphSet(name string, rasterise func(GlyphRequest) (image.Image, error)) *GlyphSet {
	set := &GlyphSet{batch: b, name: name}
	if b.device != nil {
		set.rasterise, set.glyphs = rasterise, make(map[glyphKey]*cachedGlyph, glyphSlab)
		b.resources.add(set, "font", name)
	}
	return set
}

// Release frees the set's glyphs. Releasing it again does nothing.
func (s *GlyphSet) Release() {
	if b := s.batch; b.resources.remove(s) {
		b.glyphs.removeSet(b, s)
		*s = GlyphSet{batch: b, name: s.name}
	}
}

// glyph returns a glyph that stays in the atlas for the rest of the frame.
func (s *GlyphSet) glyph(key glyphKey) *cachedGlyph {
	recent := s.recentAt(key)
	g := *recent
	if g == nil || g.key != key {
		g = s.glyphs[key]
		if g == nil {
			g = s.batch.glyphs.add(s, key)
		}
		*recent = g
	}
	g.lastUsed = s.batch.frames
	return g
}

func (s *GlyphSet) recentAt(key glyphKey) **cachedGlyph {
	const goldenRatio = 0x9e3779b97f4a7c15
	return &s.recent[key*goldenRatio>>(64-recentGlyphBits)]
}

func (s *GlyphSet) forget(key glyphKey) {
	delete(s.glyphs, key)
	*s.recentAt(key) = nil
}
