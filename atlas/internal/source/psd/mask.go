package psd

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// apply mixes a layer's picture into dst, which holds it. The strength at each
// pixel is the layer's opacity and mask.
func (c *composer) apply(dst, m *image.NRGBA, l *layer, mix func(below, above blend.Color, strength int32) blend.Color) error {
	shown := mask{outside: 255}
	if l.mask != nil {
		shown = *l.mask
	}
	stored, err := c.open(l, maskChannel, shown.bounds)
	if err != nil {
		return err
	}
	opacity, levels := blend.Mul(l.opacity, l.fill), make([]byte, m.Rect.Dx())
	inside := shown.bounds.Intersect(m.Rect)
	var narrow []byte
	for y := shown.bounds.Min.Y; stored != nil && !inside.Empty() && y < inside.Min.Y; y++ {
		stored.next()
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := range levels {
			levels[x] = shown.outside
		}
		if stored != nil && y >= inside.Min.Y && y < inside.Max.Y {
			copy(levels[inside.Min.X-m.Rect.Min.X:], c.levels(stored.next(), inside.Min.X-shown.bounds.Min.X, inside.Dx(), &narrow))
		}
		below, above := dst.Pix[dst.PixOffset(m.Rect.Min.X, y):], pixel.Row(m, y)
		for x, level := range levels {
			if color := colorAt(above, x); color.A() != 0 {
				binary.LittleEndian.PutUint32(below[4*x:], uint32(mix(colorAt(below, x), color, blend.Mul(opacity, int32(level)))))
			}
		}
	}
	return firstError(stored)
}

func colorAt(row []byte, x int) blend.Color {
	return blend.Color(binary.LittleEndian.Uint32(row[4*x:]))
}

func fade(c blend.Color, strength int32) blend.Color { return c.WithAlpha(blend.Mul(c.A(), strength)) }

// crossfade goes from one colour to another, weighing each by its alpha.
func crossfade(from, to blend.Color, strength int32) blend.Color {
	ofFrom, ofTo := from.A()*(255-strength), to.A()*strength
	sum := ofFrom + ofTo
	if sum == 0 {
		return 0
	}
	level := func(from, to int32) int32 { return (from*ofFrom + to*ofTo + sum/2) / sum }
	return blend.RGBA(level(from.R(), to.R()), level(from.G(), to.G()), level(from.B(), to.B()), (sum+127)/255)
}
