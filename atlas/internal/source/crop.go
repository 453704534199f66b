package source

import (
	"cmp"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Canvas returns the size of the file's whole picture, for art that no grid has cut.
func (a Art) Canvas() image.Point { return cmp.Or(a.slicedFrom, a.Frames[0].Area().Size()) }

// Area returns the part of its file's canvas that a frame shows.
func (f *Frame) Area() image.Rectangle { return f.Picture().Bounds().Add(f.origin) }

// Crop returns a frame of the part r of f, with no marks. What lies outside f is clear.
func (f *Frame) Crop(r image.Rectangle) Frame {
	part := Frame{Duration: f.Duration, origin: f.origin.Add(r.Min)}
	switch {
	case f.Drawing != nil:
		part.Drawing = &Drawing{file: f.Drawing.file, part: r.Add(f.Drawing.part.Min)}
	case r.In(f.Image.Rect):
		part.Image = view(f.Image, r)
	default:
		part.Image = image.NewNRGBA(image.Rectangle{Max: r.Size()})
		pixel.Blit(part.Image, r.Min.Mul(-1), f.Image, pixel.NoTurn)
	}
	return part
}

// view returns the part r of m as an image that starts at 0,0.
func view(m *image.NRGBA, r image.Rectangle) *image.NRGBA {
	return &image.NRGBA{Pix: m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], Stride: m.Stride, Rect: image.Rectangle{Max: r.Size()}}
}
