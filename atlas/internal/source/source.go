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
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// Art is the content of one file.
type Art struct {
	// Frames are at least one. They have one size, unless they are of a slice that changes.
	Frames []Frame
	Tags   []Tag
	// Repeat is how often the whole plays, as in [atlas.Animation].
	Repeat int
	// Columns is how many frames made a row of the sheet, after [Art.Cut].
	Columns int

	// slicedFrom is the size of the file's canvas, if the frames are of a slice.
	slicedFrom image.Point
}

// A Frame is a whole picture, with what the artist marked on it.
type Frame struct {
	// Image starts at 0,0. Its rows may lie apart, and other frames may share
	// its pixels. It may be nil unless the frame came from [Decoder.Decode];
	// [Frame.Picture] never is.
	Image *image.NRGBA
	// Duration is 0 if the file gives none.
	Duration time.Duration
	Pivot    *atlas.Pivot
	Borders  *atlas.Borders
	// ContentPadding is nil where the borders place the content.
	ContentPadding *atlas.Borders
	Boxes          []atlas.Box

	// drawing is set for a frame of an SVG.
	drawing *drawing
	// sparse holds the pixels of a frame that has neither an image nor a drawing.
	sparse pixel.Sparse
	// origin is where the frame starts on its file's canvas.
	origin image.Point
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
	// Admit, if set, is told the bytes that a picture will take before they are
	// allocated. It may wait until there is room.
	Admit func(bytes int64)

	png      pngread.Decoder
	aseprite aseprite.Renderer
	lzw      lzw.Reader
	// pixels backs the frames; packed and unpacked hold one picture's data.
	pixels, packed, unpacked []byte
	// mostPixels, if set, stands in for [limit.ImagePixels] in tests.
	mostPixels int64
}

// checkFrames refuses n frames of the given size if they pass a limit.
func (d *Decoder) checkFrames(size image.Point, n int) error {
	if err := limit.CheckImage(size.X, size.Y); err != nil {
		return err
	}
	switch {
	case n < 1:
		return badfile.Damaged("it holds no picture")
	case n > limit.Frames:
		return fmt.Errorf("it has more frames than the limit of %d; split it", limit.Frames)
	case int64(size.X*size.Y)*int64(n) > cmp.Or(d.mostPixels, limit.ImagePixels):
		return fmt.Errorf("%d frames of %d×%d are over the limit of %d×%[4]d pixels in all; split it or scale it down",
			n, size.X, size.Y, limit.PageSide)
	}
	if d.Admit != nil {
		d.Admit(4 * int64(size.X*size.Y) * int64(n))
	}
	return nil
}

// newFrames returns a frame for each area, within the limits. Only that area of
// its canvas is stored, and the pixels there are arbitrary.
func (d *Decoder) newFrames(size image.Point, areas ...image.Rectangle) ([]Frame, error) {
	if err := d.checkFrames(size, len(areas)); err != nil {
		return nil, err
	}
	frames, total := make([]Frame, len(areas)), 0
	for i, area := range areas {
		area = area.Intersect(image.Rectangle{Max: size})
		frames[i].sparse = pixel.Sparse{Part: &image.NRGBA{Stride: 4 * area.Dx(), Rect: area}, Size: size}
		total += 4 * area.Dx() * area.Dy()
	}
	pixels := binread.Reuse(&d.pixels, total)
	for _, frame := range frames {
		part := frame.sparse.Part
		n := part.Stride * part.Rect.Dy()
		part.Pix, pixels = pixels[:n:n], pixels[n:]
	}
	return frames, nil
}

// newImage is [Decoder.newFrames] for a still that is stored whole.
func (d *Decoder) newImage(size image.Point) (*image.NRGBA, error) {
	frames, err := d.newFrames(size, image.Rectangle{Max: size})
	if err != nil {
		return nil, err
	}
	return frames[0].sparse.Part, nil
}

func still(m *image.NRGBA, err error) (Art, error) {
	if err != nil {
		return Art{}, err
	}
	return Art{Frames: []Frame{{Image: m}}}, nil
}
