// Package figures draws test art that is worth cutting into parts.
package figures

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Noise returns an opaque image in which nothing repeats.
func Noise(r *rand.Rand, width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range m.Pix {
		m.Pix[i] = uint8(r.Uint32())
		if i%4 == 3 {
			m.Pix[i] = 255
		}
	}
	return m
}

// Turned returns a copy of m that is mirrored or turned.
func Turned(m *image.NRGBA, turn pixel.Turn) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: turn.Size(m.Rect.Size())})
	pixel.Blit(out, image.Point{}, m, turn)
	return out
}

// Random returns figures that are opaque on a clear ground, of up to
// the given side, which is at least 16. Each is made of a few shapes from a
// common stock, at any place and in any orientation: round and square, noisy,
// striped and flat. Some are an earlier figure, turned or with one more shape.
func Random(r *rand.Rand, n, side int) []*image.NRGBA {
	stock := make([]*image.NRGBA, 8)
	for i := range stock {
		stock[i] = shape(r, 2+r.IntN(side*3/4), 2+r.IntN(side*3/4))
	}
	figures := make([]*image.NRGBA, n)
	for i := range figures {
		m, shapes := image.NewNRGBA(image.Rect(0, 0, side-r.IntN(side/2), side-r.IntN(side/2))), 1+r.IntN(4)
		if i > 0 && r.IntN(2) == 0 {
			m, shapes = Turned(figures[r.IntN(i)], pixel.Turn(r.IntN(8))), r.IntN(2)
		}
		for range shapes {
			added := Turned(stock[r.IntN(len(stock))], pixel.Turn(r.IntN(8)))
			at := image.Pt(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy())).Sub(added.Rect.Max.Div(2))
			for p := range added.Rect.Dx() * added.Rect.Dy() {
				x, y := p%added.Rect.Dx(), p/added.Rect.Dx()
				if c := added.NRGBAAt(x, y); c.A > 0 {
					m.SetNRGBA(at.X+x, at.Y+y, c)
				}
			}
		}
		figures[i] = m
	}
	return figures
}

func shape(r *rand.Rand, width, height int) *image.NRGBA {
	m := Noise(r, width, height)
	// What is outside this corner repeats its edge: nothing, stripes or one colour.
	pixel.Extend(m, [...]image.Rectangle{m.Rect, m.Rect, image.Rect(0, 0, 1, height), image.Rect(0, 0, 1, 1)}[r.IntN(4)])
	if r.IntN(2) == 0 {
		return m
	}
	for p := range width * height {
		x, y := p%width, p/width
		if dx, dy := (2*x+1-width)*height, (2*y+1-height)*width; dx*dx+dy*dy > width*width*height*height {
			m.SetNRGBA(x, y, color.NRGBA{})
		}
	}
	return m
}
