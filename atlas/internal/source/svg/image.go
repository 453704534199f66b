package svg

import (
	"encoding/base64"
	"fmt"
	"image"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// image returns an <image>, which must hold its picture as a data address.
func (b *builder) image(e *element, c context) part {
	if e.attr("href") == "" || c.clipping || c.is(visibility, "hidden", "collapse") {
		return part{}
	}
	picture := b.bitmap(e)
	if picture == nil {
		return part{}
	}
	own, size := vector.RectOf(picture.Rect), b.point(e, "width", "height", c)
	switch hasWidth, hasHeight := isLength(e.attr("width")), isLength(e.attr("height")); {
	case !hasWidth && !hasHeight:
		size = own.Max
	case !hasWidth:
		size.X = size.Y * own.Max.X / own.Max.Y
	case !hasHeight:
		size.Y = size.X * own.Max.Y / own.Max.X
	}
	frame := vector.RectAt(b.point(e, "x", "y", c), size)
	if !frame.HasArea() {
		return part{}
	}
	m := fit(e, own, frame)
	paint := scene.Bitmap{Image: picture, Transform: m, Blocky: c.is(imageRendering, "pixelated", "crisp-edges", "optimizespeed")}
	shown := own.Under(m).Intersect(frame)
	return part{Node: scene.Leaf(&scene.Shape{Path: shown.Path(), Paint: paint}, shown), box: frame}
}

// bitmap returns the element's picture, premultiplied, or nil after an error.
func (b *builder) bitmap(e *element) *image.RGBA {
	if picture, done := e.resource.(*image.RGBA); done {
		return picture
	}
	head, encoded, _ := strings.Cut(e.attr("href"), ",")
	switch {
	case !strings.HasPrefix(head, "data:"):
		b.fail(outside(e.line, head))
	case !strings.HasSuffix(head, "base64"), strings.Contains(head, "svg"):
		b.refuse(e, "an <image> of "+head)
	}
	if b.err != nil {
		return nil
	}
	encoded = strings.NewReplacer(" ", "", "\t", "", "=", "", "%0A", "", "%20", "").Replace(encoded)
	data, err := base64.RawStdEncoding.DecodeString(encoded)
	var picture *image.NRGBA
	if err != nil {
		err = badfile.Damaged("%v", err)
	} else {
		picture, err = b.decode(data)
	}
	if err != nil {
		b.fail(fmt.Errorf("line %d: its <image>: %w", e.line, err))
		return nil
	}
	b.bitmapPixels += picture.Rect.Dx() * picture.Rect.Dy()
	if b.bitmapPixels > limit.ImagePixels {
		b.fail(fmt.Errorf("its embedded pictures are over the limit of %d×%[1]d pixels in all; scale them down", limit.PageSide))
	}
	pixel.Premultiply(picture)
	e.resource = (*image.RGBA)(picture)
	return (*image.RGBA)(picture)
}
