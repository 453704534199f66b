// Package pack turns images in memory into an atlas. It touches no files.
//
// [Files] does the whole job, and [Pack] stops at pages in memory, which
// [Encode] can then store. Their stages, [Cutter.Cut], [Arrange] and
// [Layout.Encode], serve callers that cannot hold every source image and page
// at once, or that reuse the work of an earlier run.
//
// The same images and options give the same bytes, in any order and on any
// number of cores.
package pack

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// An Image is a sprite to pack. Its measurements are in its own pixels.
type Image struct {
	Name, ID string
	// Image may be a [Drawing], and so may a companion.
	Image image.Image
	// Companions has a map of the same size, or nil, for each of
	// [Options.Companions]. It may be shorter.
	Companions []image.Image

	Pivot *atlas.Pivot
	// Borders make the sprite a nine-slice, which is never trimmed or turned.
	Borders *atlas.Borders
	// ContentPadding places a nine-slice's content. Without Borders it makes a
	// nine-slice that stretches whole.
	ContentPadding *atlas.Borders
	Boxes          []atlas.Box

	// SheetCell matters only with [Options.Columns].
	SheetCell SheetCell

	// NoTrim keeps the clear margins.
	NoTrim bool
	// TrimThreshold is the highest alpha that trimming counts as clear.
	TrimThreshold uint8
	// KeepColor keeps the colour under clear pixels, for data textures. It
	// implies NoTrim.
	KeepColor bool
}

// A Drawing is an image, such as an SVG, that is drawn afresh at each scale instead of being resized.
type Drawing interface {
	image.Image
	// DrawAt returns it at the given size, starting at the origin. The result is only read.
	DrawAt(size image.Point) (*image.NRGBA, error)
}

// Pack returns an atlas of the images, with its pages in memory. Each
// animation stays on one page if it fits; [Sequences] finds numbered ones. The
// error names every image that cannot be packed.
func Pack(ctx context.Context, images []Image, animations []atlas.Animation, o Options) (*atlas.Atlas, error) {
	layout, err := arrangeImages(ctx, images, animations, o)
	if err != nil {
		return nil, err
	}
	if err := layout.paintPages(ctx); err != nil {
		return nil, err
	}
	// The pages are laid out for the textures, but are not stored in them.
	layout.Atlas.Textures = nil
	return layout.Atlas, nil
}

// Files packs the images as [Pack] does, and returns the atlas's native files
// in each of [Options.Textures]: its pages and then its sidecar, or its single file.
func Files(ctx context.Context, images []Image, animations []atlas.Animation, o Options, naming Naming) ([]atlas.File, error) {
	layout, err := arrangeImages(ctx, images, animations, o)
	if err != nil {
		return nil, err
	}
	artifacts, err := layout.Encode(ctx, naming, nil)
	if err != nil {
		return nil, err
	}
	return naming.withSidecar(layout.Atlas, artifacts)
}

func arrangeImages(ctx context.Context, images []Image, animations []atlas.Animation, o Options) (*Layout, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	pieces, problems := make([]Piece, len(images)), make([]error, len(images))
	var distinct Distinct
	err := parallel.For(ctx, len(images), func(cutter *Cutter, i int) (err error) {
		if pieces[i], err = cutter.Cut(images[i], o); err != nil {
			problems[i] = fmt.Errorf("sprite %q: %w", images[i].Name, err)
		} else {
			distinct.Share(&pieces[i])
		}
		return nil
	})
	if err = errors.Join(err, errors.Join(problems...)); err != nil {
		return nil, err
	}
	return Arrange(ctx, pieces, animations, o, nil)
}
