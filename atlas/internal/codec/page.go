package codec

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// bandRows is the height of the bands by which a page looks up its cells.
const bandRows = 64

// A Page is a picture that is not yet painted. Outside its cells it is clear
// and black, and is never drawn. Its methods are safe for concurrent use.
type Page struct {
	Size  image.Point
	Cells []Cell
	// Premultiplied says that colour is already multiplied by alpha.
	Premultiplied bool
	// Bleed is how far colour was spread under the clear pixels beside art.
	Bleed int

	paint func(dst *image.NRGBA, cell int) error
	bands [][]int // the cells that touch each band, in order
}

// A Cell is the place of a sprite, or of a part of one, that duplicates share.
type Cell struct {
	// Bounds is the place with its gutter. It may overhang the page.
	Bounds image.Rectangle
	// Sprite is the part of Bounds that is drawn.
	Sprite image.Rectangle
	// Digest identifies the pixels of Bounds, wherever on a page that lies.
	Digest [16]byte
	// Origin is the pixel of the sprite's canvas that lies at Sprite.Min.
	// Right and Down are the steps on the canvas for those steps on the page.
	Origin, Right, Down image.Point
	// Data marks a companion map or a keep-color sprite. Its channels are four
	// numbers that matter alike, even where alpha is 0.
	Data bool
}

// OnCanvas returns the pixel of the sprite's canvas that lies at p. A pattern
// tied to the canvas stays still from one frame of an animation to the next.
func (c *Cell) OnCanvas(p image.Point) image.Point {
	p = p.Sub(c.Sprite.Min)
	return c.Origin.Add(c.Right.Mul(p.X)).Add(c.Down.Mul(p.Y))
}

// NewPage returns a page of the cells. paint copies one of them to its place on
// dst, clipped to dst's bounds.
func NewPage(size image.Point, cells []Cell, paint func(dst *image.NRGBA, cell int) error) *Page {
	p := &Page{Size: size, Cells: cells, paint: paint, bands: make([][]int, (size.Y+bandRows-1)/bandRows)}
	for i := range cells {
		first, end := p.bandsOf(cells[i].Bounds)
		for band := first; band < end; band++ {
			p.bands[band] = append(p.bands[band], i)
		}
	}
	return p
}

// PageOf returns a page of the picture m, which starts at the origin. It has a
// cell with no gutter at each of the places, or else one that covers it.
func PageOf(m *image.NRGBA, places ...image.Rectangle) *Page {
	if len(places) == 0 {
		places = []image.Rectangle{m.Rect}
	}
	cells := make([]Cell, len(places))
	for i, place := range places {
		var hash xxh3.Hasher
		for y := place.Min.Y; y < place.Max.Y; y++ {
			_, _ = hash.Write(m.Pix[m.PixOffset(place.Min.X, y):][:4*place.Dx()])
		}
		cells[i] = Cell{Bounds: place, Sprite: place, Digest: hash.Sum128().Bytes(), Right: image.Pt(1, 0), Down: image.Pt(0, 1)}
	}
	return NewPage(m.Rect.Size(), cells, func(dst *image.NRGBA, cell int) error {
		pixel.Blit(dst, places[cell].Min, pixel.Sub(m, places[cell]), pixel.NoTurn)
		return nil
	})
}

// Bounds returns the page's rectangle, which starts at the origin.
func (p *Page) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

// HasData reports whether any cell is [Cell.Data].
func (p *Page) HasData() bool {
	return slices.ContainsFunc(p.Cells, func(c Cell) bool { return c.Data })
}

func (p *Page) bandsOf(r image.Rectangle) (first, end int) {
	r = r.Intersect(p.Bounds())
	return r.Min.Y / bandRows, (r.Max.Y + bandRows - 1) / bandRows
}

// Touching returns the indexes of the cells that overlap r, in order.
func (p *Page) Touching(r image.Rectangle) []int {
	var found []int
	first, end := p.bandsOf(r)
	for _, band := range p.bands[first:end] {
		for _, i := range band {
			if p.Cells[i].Bounds.Overlaps(r) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Paint fills dst with the part of the page that has dst's bounds. It may have
// to decode the sprites there, so ask the cache first.
func (p *Page) Paint(dst *image.NRGBA) error {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		clear(pixel.Row(dst, y))
	}
	for _, i := range p.Touching(dst.Rect) {
		if err := p.paint(dst, i); err != nil {
			return err
		}
	}
	return nil
}

// PaintInto is [Page.Paint] on an image with the bounds r. The image's pixels
// are *scratch, which grows as needed and may be used again.
func (p *Page) PaintInto(scratch *[]byte, r image.Rectangle) (*image.NRGBA, error) {
	size := 4 * r.Dx() * r.Dy()
	*scratch = slices.Grow((*scratch)[:0], size)[:size]
	m := &image.NRGBA{Pix: *scratch, Stride: 4 * r.Dx(), Rect: r}
	return m, p.Paint(m)
}

// Digest identifies the part r of the page without needing its pixels: its
// size, and the cells that touch it, but for their place on the canvas. Equal
// content has one digest wherever it lies.
func (p *Page) Digest(r image.Rectangle) [16]byte {
	touching := p.Touching(r)
	parts := appendInts(make([]byte, 0, 12+52*len(touching)), r.Dx(), r.Dy(), bit(p.Premultiplied))
	for _, i := range touching {
		c := &p.Cells[i]
		parts = appendInts(append(parts, c.Digest[:]...), bit(c.Data))
		for _, corner := range [...]image.Point{c.Bounds.Min, c.Bounds.Max, c.Sprite.Min, c.Sprite.Max} {
			parts = appendInts(parts, corner.X-r.Min.X, corner.Y-r.Min.Y)
		}
	}
	return xxh3.Hash128(parts).Bytes()
}

func appendInts(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
