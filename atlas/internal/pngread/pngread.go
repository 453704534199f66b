// Package pngread decodes PNG files to 8-bit straight alpha, values as stored:
// no gamma is applied, 16-bit samples keep their high byte, and clear pixels
// keep their colour.
package pngread

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// Size returns the size in the file's header, if it is within the limits.
func Size(file []byte) (image.Point, error) {
	h, err := parseHeader(file)
	return h.size, err
}

// A Decoder decodes one file after another, into the same memory. The zero
// value is ready.
type Decoder struct {
	// Pace, if set, is given each piece of the work to run.
	Pace Pace
	// Pause, if set, is called every few rows.
	Pause pause.Func

	pix []byte
}

// Decode returns the file's picture, which is valid until the next call.
func (d *Decoder) Decode(file []byte) (*image.NRGBA, error) {
	c := contents{pause: d.Pause}
	var m *image.NRGBA
	err := d.Pace.Run(0, func() (err error) {
		if err = c.parse(file); err == nil {
			m = &image.NRGBA{Pix: resize(&d.pix, 4*c.size.X*c.size.Y), Stride: 4 * c.size.X, Rect: image.Rectangle{Max: c.size}}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if c.decodeStrips(m, d.Pace) {
		return m, nil
	}
	if err := d.Pace.Run(c.size.X*c.size.Y, func() error { return c.decode(m) }); err != nil {
		return nil, err
	}
	return m, nil
}

func (c *contents) decode(m *image.NRGBA) error {
	s := openStream(c.pause, c.compressed...)
	defer s.close()
	err := s.readHeader()
	if err != nil {
		return err
	}
	if c.isPlainRGBA() {
		_, err = readRGBA(s, m)
	} else {
		err = c.readPasses(s, m)
	}
	if err != nil {
		return err
	}
	return s.verify()
}

func (h header) isPlainRGBA() bool { return h.colorType == rgba && h.depth == 8 && !h.interlaced }

// readRGBA unfilters rows straight into m, and returns the filter of the first.
func readRGBA(s *stream, m *image.NRGBA) (first pngfilter.Filter, err error) {
	above := resize(&s.scratch, 4*m.Rect.Dx())
	clear(above)
	err = s.eachRow(m.Rect.Dy(), len(above), func(y int, f pngfilter.Filter, filtered []byte) {
		if y == 0 {
			first = f
		}
		row := pixel.Row(m, m.Rect.Min.Y+y)
		f.Undo(row, filtered, above, 4)
		above = row
	})
	return first, err
}

// A pass is the pixels on a grid, stored as an image of their own.
type pass struct{ left, top, stepX, stepY int }

var (
	onePass = []pass{{0, 0, 1, 1}}
	adam7   = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
)

func (c *contents) readPasses(s *stream, m *image.NRGBA) error {
	e := &s.expander
	e.reset(c)
	passes := onePass
	if c.interlaced {
		passes = adam7
	}
	for _, p := range passes {
		if err := p.read(s, e, m); err != nil {
			return err
		}
	}
	return nil
}

func (p pass) read(s *stream, e *expander, m *image.NRGBA) error {
	width := (e.size.X - p.left + p.stepX - 1) / p.stepX
	height := (e.size.Y - p.top + p.stepY - 1) / p.stepY
	if width == 0 {
		return nil
	}
	length, step := e.rowBytes(width), e.rowBytes(1)
	scratch := resize(&s.scratch, 2*length+4*width)
	row, above, expanded := scratch[:length], scratch[length:2*length], scratch[2*length:]
	clear(above)
	return s.eachRow(height, length, func(y int, f pngfilter.Filter, filtered []byte) {
		f.Undo(row, filtered, above, step)
		dst := pixel.Row(m, p.top+y*p.stepY)
		if p.stepX == 1 {
			e.expand(dst, row)
		} else {
			e.expand(expanded, row)
			for x := range width {
				*(*[4]byte)(dst[4*(p.left+x*p.stepX):]) = [4]byte(expanded[4*x:])
			}
		}
		row, above = above, row
	})
}
