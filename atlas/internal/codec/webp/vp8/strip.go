package vp8

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A strip is some rows of macroblocks that look at no others.
type strip struct {
	rows   []row
	counts tokenCounts
}

// An encoder is the scratch space of one core.
type encoder struct {
	source        source
	coder         coder
	levels, shown []byte
}

var encoders parallel.Pool[encoder]

func (e *encoder) encodeStrip(page *codec.Page, area image.Rectangle, s settings) (*strip, error) {
	if err := e.source.load(page, area); err != nil {
		return nil, err
	}
	c := &e.coder
	c.tuning, c.effort, c.thrift = s.tuning, s.effort, s.thrift
	across, down := macroblocks(area.Dx()), macroblocks(area.Dy())
	resetPlanes(&c.decoded, 16*across, 16*down)
	for i := range c.decoded {
		c.decoded[i].fillMargins()
	}
	out, above := &strip{rows: make([]row, down)}, make([]border, across)
	for y := range out.rows {
		// The page's odds are not known yet, so those of the rows so far stand in.
		c.rates.set(out.counts.bestOdds())
		c.y, c.atTop, c.blind, c.left = y, y == 0 && area.Min.Y == 0, y == 0 && area.Min.Y > 0, border{}
		r := &out.rows[y]
		r.macroblocks, r.levels = make([]macroblock, across), e.levels[:0]
		for x := range r.macroblocks {
			c.x, c.above = x, above[x]
			e.encodeMacroblock(&r.macroblocks[x], r, &out.counts)
			above[x] = c.above
		}
		e.levels, r.levels = r.levels, slices.Clone(r.levels)
		// Past the right edge, a decoder repeats the last sample.
		last := c.decoded[0].row(16*y + 15)[16*across-1:]
		binary.LittleEndian.PutUint32(last[1:], uint32(last[0])*0x01010101)
	}
	return out, nil
}

func (e *encoder) encodeMacroblock(m *macroblock, r *row, counts *tokenCounts) {
	c, s := &e.coder, &e.source
	var weights [len(c.weights)]block
	s.lumaWeights.read(weights[:], 4, 16*c.x, 16*c.y)
	s.chromaWeights.read(weights[firstChroma:], 2, 8*c.x, 8*c.y)
	if weights == [len(weights)]block{} {
		c.skip(m)
		c.pass(m)
		return
	}
	for b := range weights {
		c.weights[b].each = weights[b]
	}
	c.summarize()
	c.eachPlane(&s.planes, &c.samples, (*plane).read)
	chosen := c.choose(m)
	c.eachPlane(&c.decoded, &chosen.decoded, (*plane).write)

	for _, b := range m.stored() {
		l := &chosen.levels[b]
		counts.add(m.kind(b), c.context(int(b)), l)
		c.setCoded(int(b), l.count > 0)
		if l.count > 0 {
			r.levels = appendLevels(r.levels, m.kind(b), l)
		}
	}
	c.pass(m)
}

// eachPlane reads or writes the site's blocks.
func (s *site) eachPlane(planes *[3]plane, blocks *[dcBlock]block, move func(p *plane, blocks []block, side, x, y int)) {
	move(&planes[0], blocks[:], 4, 16*s.x, 16*s.y)
	move(&planes[1], blocks[firstChroma:], 2, 8*s.x, 8*s.y)
	move(&planes[2], blocks[firstChroma+4:], 2, 8*s.x, 8*s.y)
}

// skip codes a macroblock that cannot be seen, in the fewest bits.
func (c *coder) skip(m *macroblock) {
	if c.blind {
		m.chromaMode = horizontal
	}
	for b := range m.modes {
		m.modes[b] = m.chromaMode
	}
	for i, side := range [...]int{4, 2, 2} {
		p := &c.decoded[i]
		_, _, sample := c.sidesOf(p, side)
		for y := range 4 * side {
			at := p.offset(4*side*c.x, 4*side*c.y+y)
			if c.blind {
				sample = p.samples[at-1]
			}
			for x := 0; x < 4*side; x += 8 {
				binary.LittleEndian.PutUint64(p.samples[at+x:], uint64(sample)*0x0101010101010101)
			}
		}
	}
}
