package vp8

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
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

// losses measures the strip just encoded, for each cell that touches it. It
// leaves out the decoder's smoothing of block edges, which changes little.
func (e *encoder) losses(page *codec.Page, area image.Rectangle) []codec.Loss {
	art, planes := e.source.art, &e.coder.decoded
	shown := ycbcr.FromWebP(&image.YCbCr{
		Y: planes[0].row(0), Cb: planes[1].row(0), Cr: planes[2].row(0), YStride: planes[0].stride, CStride: planes[1].stride,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: area,
	}, &e.shown)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copyAlpha(pixel.Row(shown, y), pixel.Row(art, y))
	}
	var losses []codec.Loss
	for _, cell := range page.Touching(area) {
		losses = append(losses, page.Measure(cell, art, shown))
	}
	return losses
}

// copyAlpha gives the opaque pixels of to the alpha of from.
func copyAlpha(to, from []byte) {
	const colors = 0x00ffffff_00ffffff
	for ; len(to) >= 8 && len(from) >= 8; to, from = to[8:], from[8:] {
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&(binary.LittleEndian.Uint64(from)|colors))
	}
	if len(to) > 0 {
		to[3] = from[3]
	}
}

const macroblockBytes = 15 // when marshalled

// marshal returns the strip as it is cached.
func (s *strip) marshal() []byte {
	size := 1 << 12
	for _, r := range s.rows {
		size += macroblockBytes*len(r.macroblocks) + 4 + len(r.levels)
	}
	data := make([]byte, 0, size)
	eachPlace(func(kind blockKind, band, context int) {
		for _, n := range s.counts[kind][band][context] {
			data = binary.AppendUvarint(data, uint64(n))
		}
	})
	for _, r := range s.rows {
		for _, m := range r.macroblocks {
			data = append(data, m.segment, byte(m.chromaMode), byte(bit(m.byBlocks)))
			data = binary.LittleEndian.AppendUint32(data, m.coded)
			for b := 0; b < len(m.modes); b += 2 {
				data = append(data, byte(m.modes[b]|m.modes[b+1]<<4))
			}
		}
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(r.levels))), r.levels...)
	}
	return data
}

func unmarshalStrip(data []byte, across int) *strip {
	s := new(strip)
	eachPlace(func(kind blockKind, band, context int) {
		for token := range tokenCount {
			n, size := binary.Uvarint(data)
			s.counts[kind][band][context][token], data = uint32(n), data[size:]
		}
	})
	for len(data) > 0 {
		r := row{macroblocks: make([]macroblock, across)}
		for x := range r.macroblocks {
			m := &r.macroblocks[x]
			m.segment, m.chromaMode, m.byBlocks, m.coded = data[0], mode(data[1]), data[2] != 0, binary.LittleEndian.Uint32(data[3:])
			for i, pair := range data[7:macroblockBytes] {
				m.modes[2*i], m.modes[2*i+1] = mode(pair&15), mode(pair>>4)
			}
			data = data[macroblockBytes:]
		}
		end := 4 + binary.LittleEndian.Uint32(data)
		r.levels, data = data[4:end], data[end:]
		s.rows = append(s.rows, r)
	}
	return s
}
