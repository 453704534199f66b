package vp8l

import (
	"context"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// The kinds of transform, as the format numbers them.
const (
	predictorTransform = iota
	colorTransform
	subtractGreenTransform
	paletteTransform
)

// join writes the whole stream: its header, its transforms in the order in
// which they were applied, the map of groups, every group's codes, and the pixels.
func (p *plan) join(ctx context.Context, strips []strip) ([]byte, error) {
	maps := p.tileMaps(strips)
	err := parallel.For(ctx, len(maps), func(_ *struct{}, i int) error {
		if m := &maps[i]; m.pix != nil {
			m.encoded = encodeMap(m.pix, tiles(p.width(), m.tileBits))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	size := 0
	for _, s := range strips {
		size += s.size()
	}
	var b bitString
	b.Grow(size)
	if p.channels == All {
		const signature, mayHaveAlpha, version = 0x2f, 1, 0
		b.Put(signature, 8)
		b.Put(uint32(p.page.Size.X-1), 14)
		b.Put(uint32(p.page.Size.Y-1), 14)
		b.Put(mayHaveAlpha, 1)
		b.Put(version, 3)
	}
	if p.palette != nil {
		b.putTransform(paletteTransform)
		b.Put(uint32(len(p.palette.colors)-1), 8)
		b.putSealed(encodeMap(p.palette.deltas(), len(p.palette.colors)))
	}
	if m := maps[predictorTransform]; m.pix != nil {
		b.putTransform(predictorTransform)
		b.putMap(m)
	}
	if p.subtractsGreen() {
		b.putTransform(subtractGreenTransform)
	}
	if m := maps[colorTransform]; m.pix != nil {
		b.putTransform(colorTransform)
		b.putMap(m)
	}
	b.putFlag(false) // no more transforms
	b.putCacheBits(p.cacheBits())
	b.putFlag(maps[groupMap].pix != nil)
	if maps[groupMap].pix != nil {
		b.putMap(maps[groupMap])
	}
	for _, s := range strips {
		b.putSealed(s.codes)
	}
	for _, s := range strips {
		b.putSealed(s.pixels)
	}
	return b.Padded(), nil
}

// A tileMap is a small picture with a pixel for each tile of the page.
type tileMap struct {
	tileBits uint
	pix      []uint32 // nil if the stream does without
	encoded  []byte
}

// groupMap follows the maps of the two transforms that have one.
const groupMap = colorTransform + 1

func (p *plan) tileMaps(strips []strip) [groupMap + 1]tileMap {
	var predictors, multipliers, groups []uint32
	firstGroup := 0
	for i, s := range strips {
		// What a strip leaves out is zeros: predict black, and multiply by nothing.
		if p.predicted() {
			own := grow(&predictors, tileCount(p.width(), p.areas[i].Dy(), predictorTileBits))
			for tile, predictor := range s.predictors {
				own[tile] = uint32(predictor) << 8
			}
		}
		if slices.Contains(p.styles, decorrelated) {
			own := grow(&multipliers, tileCount(p.width(), p.areas[i].Dy(), p.colorTileBits()))
			for tile := range len(s.multipliers) / 3 {
				m := s.multipliers[3*tile:]
				own[tile] = uint32(m[0]) | uint32(m[1])<<8 | uint32(m[2])<<16
			}
		}
		for _, group := range s.groups {
			groups = append(groups, uint32(firstGroup+int(group))<<8)
		}
		firstGroup += s.groupCount
	}
	if firstGroup == 1 {
		groups = nil
	}
	return [...]tileMap{
		predictorTransform: {tileBits: predictorTileBits, pix: predictors},
		colorTransform:     {tileBits: p.colorTileBits(), pix: multipliers},
		groupMap:           {tileBits: groupTileBits, pix: groups},
	}
}

// grow appends n zeros to pix, and returns them.
func grow(pix *[]uint32, n int) []uint32 {
	*pix = append(*pix, make([]uint32, n)...)
	return (*pix)[len(*pix)-n:]
}

// encodeMap returns a sealed string of a picture with one set of codes and no
// transforms, as maps and palettes are stored.
func encodeMap(pix []uint32, width int) []byte {
	e := encoders.Get()
	defer encoders.Put(e)
	// A cache pays where each area uses a few of many values, as each strip does of the groups.
	cacheBits := uint(0)
	if len(pix) > 256 && slices.Max(pix) >= mostGroups<<8 {
		cacheBits = 5
	}
	e.tokenize(passage{pix: pix, width: width, residuals: true, cacheBits: cacheBits}, effort{depth: 1})
	var h histogram
	h.add(e.stream.tokens)
	var b bitString
	b.putCacheBits(cacheBits)
	b.putCodebook(&e.books[0], &h, cacheBits, false)
	b.putStream(&e.stream, func(int32) *codebook { return &e.books[0] })
	return b.sealed()
}

func (b *bitString) putTransform(kind int) {
	b.putFlag(true)
	b.Put(uint32(kind), 2)
}

func (b *bitString) putMap(m tileMap) {
	b.Put(uint32(m.tileBits-2), 3)
	b.putSealed(m.encoded)
}

func (b *bitString) putCacheBits(cacheBits uint) {
	b.putFlag(cacheBits > 0)
	if cacheBits > 0 {
		b.Put(uint32(cacheBits), 4)
	}
}
