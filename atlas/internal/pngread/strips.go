package pngread

import (
	"context"
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// decodeStrips decodes a file from pngwrite on all cores. It takes nothing on
// trust: if the file is not as [pngchunk.StripRows] describes, it returns
// false and leaves the verdict to the ordinary path.
func (c *contents) decodeStrips(m *image.NRGBA, pace Pace) bool {
	if c.stripRows == 0 || !c.isPlainRGBA() || len(c.compressed) != 2+(c.size.Y+c.stripRows-1)/c.stripRows {
		return false
	}
	last := len(c.compressed) - 1
	head, strips, tail := c.compressed[0], c.compressed[1:last], c.compressed[last]
	rowsOf := func(i int) *image.NRGBA {
		return pixel.Sub(m, image.Rect(0, i*c.stripRows, c.size.X, (i+1)*c.stripRows))
	}
	sums := make([]uint32, len(strips))
	err := parallel.For(context.Background(), len(strips), func(_ *struct{}, i int) error {
		return pace.Run(c.size.X*c.stripRows, func() (err error) {
			sums[i], err = c.decodeStrip(strips[i], rowsOf(i))
			return err
		})
	})
	if err != nil {
		return false
	}
	sum := adler.Empty
	for i := range strips {
		sum = adler.Join(sum, sums[i], rowsOf(i).Rect.Dy()*(1+m.Stride))
	}
	return string(head) == pngchunk.StripsStart &&
		string(tail) == string(binary.BigEndian.AppendUint32([]byte(pngchunk.StripsEnd), sum))
}

// decodeStrip fails unless strip holds just these rows and needs no others.
func (c *contents) decodeStrip(strip []byte, rows *image.NRGBA) (sum uint32, err error) {
	s := openStream(c.pause, strip, []byte(pngchunk.StripsEnd))
	defer s.close()
	first, err := readRGBA(s, rows)
	if err != nil || first.UsesRowAbove() || !s.atEnd() {
		return 0, errCompression
	}
	if _, err := s.buffered.Peek(1); err == nil {
		return 0, errCompression
	}
	return s.sum, nil
}
