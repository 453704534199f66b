package png8

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// Dithering is ordered: a pixel's entry depends only on its own colour and its
// place on the sprite's canvas. So no error spreads from one sprite to another,
// and what stays still in an animation keeps its pattern.

const (
	mixSize = 8
	// No entry further than this squared distance joins a mix, since it would
	// show as a speck.
	mostSpeck = 40 * 40
)

// pattern says which entry of a mix each place takes. It is Bayer's matrix, halved.
var pattern = [4][4]uint8{{0, 4, 1, 5}, {6, 2, 7, 3}, {1, 5, 0, 4}, {7, 3, 6, 2}}

// A mix is entries whose mean is close to a colour, from dark to light.
type mix struct {
	pixel   color
	known   bool
	indexes [mixSize]uint8
}

// mixFor chooses each entry to make up for the error of those before it.
func (p *palette) mixFor(pixel color) mix {
	m := mix{pixel: pixel, known: true}
	nearest, squares := p.match(pixel, false)
	k, point := classify(pixel, false, p.premultiplied)
	want := channels(point)
	var owed [4]int64
	for i := range m.indexes {
		m.indexes[i] = nearest
		if squares == 0 || alpha(p.colors[nearest]) == 0 {
			continue
		}
		var aim color
		for c := range want {
			aim |= color(min(max(want[c]+owed[c], 0), 255)) << (8 * c)
		}
		index, _ := p.finders[k].nearest(aim)
		if entry := p.colors[index]; alpha(entry) > 0 && codec.SquaredError(point, p.shown(entry)) <= mostSpeck {
			m.indexes[i] = index
		}
		for c, got := range channels(p.shown(p.colors[m.indexes[i]])) {
			owed[c] += want[c] - got
		}
	}
	slices.SortFunc(m.indexes[:], func(a, b uint8) int {
		return cmp.Or(cmp.Compare(channelSum(p.colors[a]), channelSum(p.colors[b])), cmp.Compare(a, b))
	})
	return m
}

// ditherRun is mapRun for a run of the cell that starts at the given place on the page.
func (m *mapper) ditherRun(indexes, pixels []byte, cell *codec.Cell, start image.Point) (loss codec.Loss) {
	mask, at := uint32(len(m.mixes)-1), cell.OnCanvas(start)
	for x := range indexes {
		pixel := binary.LittleEndian.Uint32(pixels[4*x:])
		mix := &m.mixes[hash(pixel)&mask]
		if mix.pixel != pixel || !mix.known {
			*mix = m.mixFor(pixel)
		}
		indexes[x] = mix.indexes[pattern[at.Y&3][at.X&3]]
		at = at.Add(cell.Right)
		if alpha(pixel) > 0 {
			loss.Add(codec.Loss{Squares: int64(codec.SquaredError(m.shown(pixel), m.shown(m.colors[indexes[x]]))), Pixels: 1})
		}
	}
	return loss
}

// canvasDigest identifies where each cell lies on its canvas, which a page's
// own digest leaves out.
func canvasDigest(page *codec.Page) string {
	var hash xxh3.Hasher
	for i := range page.Cells {
		c := &page.Cells[i]
		_, _ = fmt.Fprint(&hash, c.Origin, c.Right, c.Down)
	}
	return fmt.Sprint(hash.Sum128())
}
