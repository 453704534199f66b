package blockwrite

import (
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A worker encodes bands on one goroutine, and keeps its buffers between them.
type worker struct {
	*job
	encoder blockEncoder
	side    int

	pixels  []byte
	window  window
	source  source
	weighed linefit.Block
	last    block // here, since the call to decode would put a local one on the heap
	decoded []byte

	// Solid blocks come in runs, so the last one is kept.
	solidPixel uint32
	solidBlock block
}

func (w *worker) start(j *job) {
	side := j.texture.Format.Side()
	*w = worker{
		job: j, encoder: j.newEncoder(j.options.Effort), side: side, solidBlock: j.solid([4]uint8{}),
		source: make(source, side*side*sourceTexelBytes), decoded: make([]byte, 4*side*side),
		weighed: linefit.Block{Texels: make([]linefit.Texel, side*side)},
	}
}

// encodeBand returns a band's blocks, level after level, and the first level's loss.
func (w *worker) encodeBand(j *job, b *band) (codec.Chunk, error) {
	if w.job == nil {
		w.start(j)
	}
	p, err := w.paint(b)
	if err != nil {
		return codec.Chunk{}, err
	}
	loss, length := codec.Loss{Pixels: p.visible(b.area)}, 0
	for level := range j.texture.Levels {
		size := j.blocksAt(b, level).Size()
		length += size.X * size.Y * container.BlockBytes
	}
	out := make([]byte, 0, length)
	for level := range j.texture.Levels {
		if level > 0 {
			p = p.halved()
		}
		blocks := j.blocksAt(b, level)
		for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
			for x := blocks.Min.X; x < blocks.Max.X; x++ {
				e := w.encodeAt(&p, image.Pt(x, y).Mul(w.side))
				out = append(out, e.block[:]...)
				if level == 0 {
					loss.Squares += int64(e.squares)
				}
			}
		}
	}
	return codec.Chunk{Data: out, Losses: []codec.Loss{loss}}, nil
}

func (w *worker) paint(b *band) (picture, error) {
	cell := &w.page.Cells[b.cell]
	pixels, err := w.page.PaintInto(&w.pixels, b.reads)
	p := picture{NRGBA: pixels, sprite: cell.Sprite.Intersect(w.page.Bounds())}
	if cell.Data {
		p.kind = data
	} else if w.page.Premultiplied {
		p.kind = premultiplied
	}
	return p, err
}

// encodeAt encodes the block with the given corner, by the cheapest means that serve.
func (w *worker) encodeAt(p *picture, corner image.Point) encoded {
	if pixel, flat := p.flat(corner, w.side); flat {
		if p.kind == straight && pixel>>24 == 0 {
			pixel = 0
		}
		return w.encodeSolid(pixel)
	}
	p.read(&w.window, corner, w.side)
	w.source.fill(p, &w.window, corner, w.side)
	if pixel, solid := w.source.solid(); solid {
		return w.encodeSolid(pixel)
	}
	return w.memo.recall(w.source, w.encodeSource)
}

// If a texel that is clear or opaque does not stay so, its block is encoded again
// with that alpha weighing so much more, at most so many times.
const insistence, retries = 4, 6

func (w *worker) encodeSource() encoded {
	w.source.weigh(&w.weighed)
	for try := 0; ; try++ {
		w.last = w.encoder.Encode(&w.weighed)
		w.decode(w.last[:], w.decoded)
		squares, strays := w.source.compare(w.decoded)
		if strays == 0 || try == retries {
			return encoded{w.last, squares}
		}
		for ; strays != 0; strays &= strays - 1 {
			w.weighed.Texels[bits.TrailingZeros64(strays)].AlphaWeight *= insistence
		}
	}
}

func (w *worker) encodeSolid(pixel uint32) encoded {
	if pixel != w.solidPixel {
		w.solidPixel = pixel
		w.solidBlock = w.solid([4]uint8{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), uint8(pixel >> 24)})
	}
	return encoded{block: w.solidBlock}
}
