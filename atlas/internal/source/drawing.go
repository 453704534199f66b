package source

import (
	"bytes"
	"errors"
	"image"
	"image/color"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg"
)

// A drawing is a frame that has no pixels of its own: it is drawn afresh at
// each size. As an [image.Image] it is at the size that its file states.
type drawing struct {
	file *svg.Drawing
	// part is of the file's canvas.
	part image.Rectangle
	// pixels and err are what drawing it at its own size gave, once that is needed.
	pixels *image.NRGBA
	err    error
}

// DrawAt returns the drawing, stretched to a size. The caller must not change it.
func (d *drawing) DrawAt(size image.Point) (*image.NRGBA, error) {
	if size != d.part.Size() {
		return d.file.Draw(d.part, size)
	}
	if d.pixels == nil && d.err == nil {
		d.pixels, d.err = d.file.Draw(d.part, size)
	}
	return d.pixels, d.err
}

// Bounds starts at 0,0.
func (d *drawing) Bounds() image.Rectangle { return image.Rectangle{Max: d.part.Size()} }

// ColorModel is that of straight alpha.
func (d *drawing) ColorModel() color.Model { return color.NRGBAModel }

// At is clear if [drawing.DrawAt] fails.
func (d *drawing) At(x, y int) color.Color {
	m, err := d.DrawAt(d.part.Size())
	if err != nil {
		return color.NRGBA{}
	}
	return m.NRGBAAt(x, y)
}

// isSVG passes what may be XML in any encoding, or gzip.
func isSVG(data []byte) bool {
	return hasAt(data, 0, "\x1f\x8b") || hasAt(bytes.TrimLeft(data, "\x00\t\n\r \ufeff\xfe\xff"), 0, "<")
}

func (d *Decoder) decodeSVG(data []byte) (Art, error) {
	file, err := svg.Parse(data, func(embedded []byte) (*image.NRGBA, error) {
		f := findFormat(matching(embedded), imageFormats)
		if f == nil {
			return nil, errors.New("it is in no format that atlaspack reads; embed it as PNG")
		}
		art, err := f.decode(&Decoder{mostPixels: d.mostPixels}, embedded)
		if err != nil {
			return nil, err
		}
		return art.Frames[0].Image, nil
	})
	if err != nil {
		return Art{}, err
	}
	return Art{Frames: []Frame{{drawing: &drawing{file: file, part: image.Rectangle{Max: file.Size}}}}}, nil
}
