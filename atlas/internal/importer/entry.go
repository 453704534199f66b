package importer

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// An entry is what the cache holds of an asset: its import, less its pixels.
type entry struct {
	// content covers its files' bytes. state covers their states, and is zero
	// unless they had settled.
	content, state [16]byte
	imported       *Import
}

// decodeEntry returns a zero entry for no data.
func decodeEntry(data []byte) (e entry) {
	if data != nil {
		(&coder{data, true}).entry(&e)
	}
	return e
}

func (e *entry) encode() []byte {
	c := coder{data: make([]byte, 0, 160)}
	c.entry(e)
	return c.data
}

// A coder writes a value to data or reads it back, by one description of its
// fields. Package gob would take a third of a warm build's time. It trusts
// data, which the cache has checked.
type coder struct {
	data    []byte
	reading bool
}

func (c *coder) entry(e *entry) {
	c.digest(&e.content)
	c.digest(&e.state)
	codeOptional(c, &e.imported, func(im *Import) {
		codeList(c, &im.Pieces, func(pieces *[]pack.Piece) { codeList(c, pieces, c.piece) })
		codeList(c, &im.Animations, c.animation)
		c.text(&im.ID)
		c.play(&im.Own)
		c.play(&im.General)
	})
}

func (c *coder) piece(p *pack.Piece) {
	s := &p.Sprite
	c.digest(&p.Digest)
	c.flag(&p.KeepColor)
	codeInt(c, &p.Faint.Area)
	codeInt(c, &p.Faint.Threshold)
	codeList(c, &p.Companions, c.text)
	c.flag(&p.Solid)
	codeInt(c, &p.SheetCell.Index, &p.SheetCell.Columns)
	c.text(&s.Name)
	c.text(&s.ID)
	c.rectangle(&s.Rect)
	codeInt(c, &s.Offset.X, &s.Offset.Y, &s.Size.X, &s.Size.Y, &s.Unscaled.X, &s.Unscaled.Y)
	codeOptional(c, &s.Pivot, func(p *atlas.Pivot) {
		c.float(&p.X)
		c.float(&p.Y)
	})
	codeOptional(c, &s.Borders, c.borders)
	codeOptional(c, &s.ContentPadding, c.borders)
	codeList(c, &s.Boxes, func(b *atlas.Box) {
		c.text(&b.Name)
		c.rectangle(&b.Rect)
	})
}

func (c *coder) play(p *Play) {
	codeInt(c, &p.Duration)
	codeOptional(c, &p.Animate, c.flag)
	codeOptional(c, &p.Repeat, func(n *int) { codeInt(c, n) })
	codeOptional(c, &p.Direction, func(d *atlas.Direction) { codeInt(c, d) })
}

func (c *coder) animation(a *atlas.Animation) {
	c.text(&a.Name)
	codeInt(c, &a.Direction)
	codeInt(c, &a.Repeat)
	codeList(c, &a.Frames, func(f *atlas.Frame) {
		c.text(&f.Sprite)
		codeInt(c, &f.Duration)
	})
}

func (c *coder) borders(b *atlas.Borders) { codeInt(c, &b.Left, &b.Top, &b.Right, &b.Bottom) }

func (c *coder) rectangle(r *image.Rectangle) { codeInt(c, &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y) }

func (c *coder) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	codeInt(c, &n)
	if c.reading { // a rule's value is shared between workers
		*b = n == 1
	}
}

func (c *coder) digest(d *[16]byte) {
	if c.reading {
		*d, c.data = [16]byte(c.data), c.data[len(d):]
	} else {
		c.data = append(c.data, d[:]...)
	}
}

func (c *coder) text(s *string) {
	n := len(*s)
	codeInt(c, &n)
	if c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func (c *coder) float(f *float64) {
	bits := int64(math.Float64bits(*f))
	codeInt(c, &bits)
	if c.reading {
		*f = math.Float64frombits(uint64(bits))
	}
}

func codeInt[T ~int | ~int64 | ~uint8](c *coder, numbers ...*T) {
	for _, n := range numbers {
		if c.reading {
			value, size := binary.Varint(c.data)
			*n, c.data = T(value), c.data[size:]
		} else {
			c.data = binary.AppendVarint(c.data, int64(*n))
		}
	}
}

func codeList[T any](c *coder, list *[]T, each func(*T)) {
	n := len(*list)
	codeInt(c, &n)
	if c.reading && n > 0 {
		*list = make([]T, n)
	}
	for i := range *list {
		each(&(*list)[i])
	}
}

func codeOptional[T any](c *coder, value **T, code func(*T)) {
	present := 0
	if *value != nil {
		present = 1
	}
	codeInt(c, &present)
	if present == 0 {
		return
	}
	if c.reading {
		*value = new(T)
	}
	code(*value)
}
