package dynamic

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// fitPage brings the page up to the size of the space.
func (a *Atlas) fitPage() {
	if a.page.Rect.Max == a.space.size {
		return
	}
	grown := image.NewNRGBA(image.Rectangle{Max: a.space.size})
	pixel.Blit(grown, image.Point{}, a.page, pixel.NoTurn)
	a.page = grown
	a.journal.forget()
}

// paint sets every pixel of cell: m in the middle, and its edges around it.
func paint(page *image.NRGBA, cell image.Rectangle, m image.Image) {
	inner := cell.Inset(Gutter)
	if mask, ok := m.(*image.Alpha); ok {
		paintMask(page, inner.Min, mask)
	} else {
		pixel.Blit(page, inner.Min, pixel.Straight(m), pixel.NoTurn)
	}
	row := func(y int) []byte { return pixel.Row(page, y)[4*cell.Min.X : 4*cell.Max.X] }
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		r := row(y)
		copy(r[:4], r[4:8])
		copy(r[len(r)-4:], r[len(r)-8:])
	}
	copy(row(cell.Min.Y), row(inner.Min.Y))
	copy(row(inner.Max.Y), row(inner.Max.Y-1))
}

// paintMask keeps clear pixels white too, so a filter cannot darken the edges.
func paintMask(page *image.NRGBA, at image.Point, mask *image.Alpha) {
	for y := range mask.Rect.Dy() {
		row := page.Pix[page.PixOffset(at.X, at.Y+y):]
		for x, alpha := range mask.Pix[y*mask.Stride:][:mask.Rect.Dx()] {
			binary.LittleEndian.PutUint32(row[4*x:], uint32(alpha)<<24|0xffffff)
		}
	}
}
