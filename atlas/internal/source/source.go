// Package source decodes artists' files into frames of 8-bit straight alpha.
// Values are taken as stored, with no gamma or colour profile applied.
package source

import (
	"cmp"
	"compress/lzw"
	"fmt"
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/internal/source/scan"
)

// Art is the content of one file.
type Art struct {
	// Frames are at least one, all of one size.
	Frames []Frame
	Tags   []Tag
	// Repeat is how often the whole plays, as in [atlas.Animation].
	Repeat int
	// Columns is how many frames made a row of the sheet, after [Art.Cut].
	Columns int
}

// A Frame is a whole picture, with what the artist marked on it.
type Frame struct {
	// Image starts at 0,0. Its rows may lie apart, and other frames may share
	// its pixels.
	Image *image.NRGBA
	// Duration is 0 if the file gives none.
	Duration time.Duration
	Pivot    *atlas.Pivot
	Borders  *atlas.Borders
	// ContentPadding is nil where the borders place the content.
	ContentPadding *atlas.Borders
	Boxes          []atlas.Box
}

// A Tag names the frames From to To, both included. No two tags of a file
// have the same name.
type Tag struct {
	Name      string
	From, To  int
	Direction atlas.Direction
	Repeat    int
}

// A Decoder decodes one file after another. The zero value is ready to use,
// on one goroutine.
type Decoder struct {
	png      pngread.Decoder
	aseprite aseprite.Renderer
	lzw      lzw.Reader
	// pixels backs the frames; packed and unpacked hold one picture's data.
	pixels, packed, unpacked []byte
	// mostPixels, if set, stands in for [limit.ImagePixels] in tests.
	mostPixels int64
}

// Decode returns the art in data, whose images are valid until the next call.
// The format is known by content. The file's name serves to tell a .9.png and
// to explain a failure; errors do not repeat it.
func (d *Decoder) Decode(fileName string, data []byte) (art Art, err error) {
	if err := limit.CheckContent(data); err != nil {
		return Art{}, err
	}
	f, err := formatOf(fileName, data)
	if err != nil {
		return Art{}, err
	}
	if art, err = f.decode(d, data); err != nil || !IsNinePatch(fileName) {
		return art, err
	}
	for i := range art.Frames {
		if err := art.Frames[i].stripGuides(); err != nil {
			return Art{}, fmt.Errorf(`%w; mend it, or take ".9" out of the name if this is no nine-patch`, err)
		}
	}
	return art, nil
}

// checkFrames refuses n frames of the given size if they pass a limit.
func (d *Decoder) checkFrames(size image.Point, n int) error {
	if err := limit.CheckImage(size.X, size.Y); err != nil {
		return err
	}
	switch {
	case n < 1:
		return scan.Damaged("it holds no picture")
	case n > limit.Frames:
		return fmt.Errorf("it has more frames than the limit of %d; split it", limit.Frames)
	case int64(size.X*size.Y)*int64(n) > cmp.Or(d.mostPixels, limit.ImagePixels):
		return fmt.Errorf("%d frames of %d×%d are over the limit of %d×%[4]d pixels in all; split it or scale it down",
			n, size.X, size.Y, limit.PageSide)
	}
	return nil
}

// newFrames returns n frames within the limits, whose pixels are arbitrary.
func (d *Decoder) newFrames(size image.Point, n int) ([]Frame, error) {
	if err := d.checkFrames(size, n); err != nil {
		return nil, err
	}
	bytes := 4 * size.X * size.Y
	pixels := scan.Resize(&d.pixels, n*bytes)
	frames := make([]Frame, n)
	for i := range frames {
		frames[i].Image = &image.NRGBA{Pix: pixels[i*bytes:][:bytes:bytes], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	}
	return frames, nil
}

// newImage is [Decoder.newFrames] for a still.
func (d *Decoder) newImage(size image.Point) (*image.NRGBA, error) {
	frames, err := d.newFrames(size, 1)
	if err != nil {
		return nil, err
	}
	return frames[0].Image, nil
}

func still(m *image.NRGBA, err error) (Art, error) {
	if err != nil {
		return Art{}, err
	}
	return Art{Frames: []Frame{{Image: m}}}, nil
}

// view returns the part r of m as an image that starts at 0,0.
func view(m *image.NRGBA, r image.Rectangle) *image.NRGBA {
	return &image.NRGBA{Pix: m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], Stride: m.Stride, Rect: image.Rectangle{Max: r.Size()}}
}
