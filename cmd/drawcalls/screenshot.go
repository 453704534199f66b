package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
)

// capture reads what has been drawn and not yet swapped. It turns the rows over
// in place, since an allocation would count against the frame.
func (w *window) capture(m *image.RGBA) {
	if m.Rect.Max != w.size {
		*m = *image.NewRGBA(image.Rectangle{Max: w.size})
	}
	w.readPixels(m.Pix)
	for y := range w.size.Y / 2 {
		top, bottom := m.Pix[y*m.Stride:][:m.Stride], m.Pix[(w.size.Y-1-y)*m.Stride:]
		for i := range top {
			top[i], bottom[i] = bottom[i], top[i]
		}
	}
}

// save leaves an earlier file as it was if encode fails.
func save(file string, encode func(io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return writeFile(file, data.Bytes())
}

func savePNG(file string, m image.Image) error {
	return save(file, func(w io.Writer) error { return png.Encode(w, m) })
}
