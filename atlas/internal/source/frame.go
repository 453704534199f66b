package source

import (
	"cmp"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// Canvas returns the size of the file's whole picture, for art that no grid has cut.
func (a Art) Canvas() image.Point { return cmp.Or(a.slicedFrom, a.Frames[0].Area().Size()) }

// Picture returns the frame in whichever form it has. That of an SVG can be
// drawn at any size, and that of a layer or an animation may be a [pixel.Sparse].
func (f *Frame) Picture() image.Image {
	switch {
	case f.drawing != nil:
		return f.drawing
	case f.Image != nil:
		return f.Image
	}
	return f.sparse
}

func (f *Frame) bounds() image.Rectangle { return f.Picture().Bounds() }

// rasterize gives the frame its image.
func (f *Frame) rasterize() (err error) {
	switch {
	case f.Image != nil:
	case f.drawing != nil:
		f.Image, err = f.drawing.DrawAt(f.drawing.part.Size())
	default:
		f.Image, f.sparse = pixel.Straight(f.sparse), pixel.Sparse{}
	}
	return err
}

// Area returns the part of its file's canvas that a frame shows.
func (f *Frame) Area() image.Rectangle { return f.bounds().Add(f.origin) }

// Crop returns a frame of the part r of f, with no marks. What lies outside f is clear.
func (f *Frame) Crop(r image.Rectangle) Frame {
	part := Frame{Duration: f.Duration, origin: f.origin.Add(r.Min)}
	switch stored := cmp.Or(f.Image, f.sparse.Part); {
	case f.drawing != nil:
		part.drawing = &drawing{file: f.drawing.file, part: r.Add(f.drawing.part.Min)}
	case r.In(stored.Rect):
		part.Image = view(stored, r)
	default:
		inside := pixel.Sub(stored, r)
		inside.Rect = inside.Rect.Sub(r.Min).Intersect(image.Rectangle{Max: r.Size()})
		part.sparse = pixel.Sparse{Part: inside, Size: r.Size()}
	}
	return part
}

// view returns the part r of m as an image that starts at 0,0.
func view(m *image.NRGBA, r image.Rectangle) *image.NRGBA {
	return &image.NRGBA{Pix: m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], Stride: m.Stride, Rect: image.Rectangle{Max: r.Size()}}
}
