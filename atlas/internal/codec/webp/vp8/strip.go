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
	recorder      recorder
	record, shown []byte
}

// A column is what a strip knows of the macroblock above.
type column struct {
	border
	// known has a bit for each lane that was set in this strip.
	known uint16
}

var encoders parallel.Pool[encoder]

// bandRows is how much of a strip is read at once, so that it stays in the CPU's cache.
const bandRows = 64

// encodeStrip also returns the loss of each cell that touches the area.
func (e *encoder) encodeStrip(page *codec.Page, area image.Rectangle, s settings) (*strip, []codec.Loss, error) {
	c := &e.coder
	c.tuning, c.effort, c.thrift = s.tuning, s.effort, s.thrift
	across := macroblocks(area.Dx())
	resetPlanes(&c.decoded, 16*across, 16*macroblocks(area.Dy()))
	for i := range c.decoded {
		c.decoded[i].fillMargins()
	}
	out, above, cells := new(strip), make([]column, across), page.Touching(area)
	losses := make([]codec.Loss, len(cells))
	for top := area.Min.Y; top < area.Max.Y; top += bandRows {
		band := image.Rect(0, top, area.Dx(), top+bandRows).Intersect(area)
		if err := e.source.load(page, band); err != nil {
			return nil, nil, err
		}
		for range macroblocks(band.Dy()) {
			c.y = len(out.rows)
			c.atTop, c.blind = c.y == 0 && top == 0, c.y == 0 && top > 0
			out.rows = append(out.rows, e.encodeRow(above, &out.counts))
		}
		shown := e.show(band, top-area.Min.Y)
		for _, cell := range page.Touching(band) {
			i, _ := slices.BinarySearch(cells, cell)
			losses[i].Add(page.Measure(cell, e.source.art, shown))
		}
	}
	return out, losses, nil
}

func (e *encoder) encodeRow(above []column, counts *tokenCounts) row {
	c := &e.coder
	// The page's odds are not known yet, so those of the rows so far stand in.
	// They settle as the rows add up.
	if c.y&(c.y-1) == 0 {
		c.rates.set(counts.bestOdds())
	}
	all := make([]macroblock, len(above))
	c.left, e.record = border{}, e.record[:0]
	for x := range all {
		m := &all[x]
		c.x, c.above = x, above[x].border
		e.encodeMacroblock(m, above[x].known)
		e.record = e.recorder.flush(e.record, counts)
		above[x] = column{c.above, above[x].known | (1<<dcLane - 1) | uint16(bit(!m.byBlocks))<<dcLane}
	}
	// Past the right edge, a decoder repeats the last sample.
	last := c.decoded[0].row(16*c.y + 15)[16*len(all)-1:]
	binary.LittleEndian.PutUint32(last[1:], uint32(last[0])*0x01010101)
	return row{all, slices.Clone(e.record)}
}

func (e *encoder) encodeMacroblock(m *macroblock, known uint16) {
	c, s, y := &e.coder, &e.source, e.coder.y%(bandRows/16)
	var weights [len(c.weights)]block
	s.lumaWeights.read(weights[:], 4, 16*c.x, 16*y)
	s.chromaWeights.read(weights[firstChroma:], 2, 8*c.x, 8*y)
	if weights == [len(weights)]block{} {
		c.skip(m)
		c.pass(m)
		return
	}
	for b := range weights {
		c.weights[b].each = weights[b]
	}
	c.summarize()
	eachPlane(&s.planes, c.x, y, &c.samples, (*plane).read)
	chosen := c.choose(m)
	eachPlane(&c.decoded, c.x, c.y, &chosen.decoded, (*plane).write)

	for _, b := range m.stored() {
		if lane := lanes[b].above; known>>lane&1 == 0 {
			e.recorder.addSeam(laneCount*c.x + int(lane))
			known |= 1 << lane
		}
		l := &chosen.levels[b]
		e.recorder.addBlock(l, &c.segment.quantizers[m.kind(b)], c.context(int(b)))
		c.setCoded(int(b), l.count > 0)
	}
	c.pass(m)
}

// eachPlane reads or writes the blocks of the macroblock at x, y.
func eachPlane(planes *[3]plane, x, y int, blocks *[dcBlock]block, move func(p *plane, blocks []block, side, x, y int)) {
	move(&planes[0], blocks[:], 4, 16*x, 16*y)
	move(&planes[1], blocks[firstChroma:], 2, 8*x, 8*y)
	move(&planes[2], blocks[firstChroma+4:], 2, 8*x, 8*y)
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
