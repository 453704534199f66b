package text

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/text/internal/raster"
)

// glyphID names a glyph among a font's faces, each of which has at most 65,536.
func glyphID(face int, glyph font.GID) uint32 { return uint32(face)<<16 | uint32(glyph)&0xffff }

// A painter answers the batch's requests for glyphs.
type painter struct {
	faces      []*font.Face
	rasteriser raster.Rasteriser
	// curves are kept so that drawing a glyph at a new size allocates nothing.
	curves map[uint32][]font.Segment
}

func (p *painter) answer(r batch.GlyphRequest) (m image.Image, err error) {
	defer catchDamage(&err)
	return p.paint(r), nil
}

func (p *painter) paint(r batch.GlyphRequest) image.Image {
	const mostCurves = 4096
	face, glyph := p.faces[r.ID>>16], font.GID(r.ID&0xffff)
	curves, known := p.curves[r.ID]
	if !known {
		if len(p.curves) == mostCurves {
			clear(p.curves)
		}
		outline, _ := face.GlyphDataOutline(glyph)
		curves, p.curves[r.ID] = outline.Segments, outline.Segments
	}
	scale := r.Size / float32(face.Upem())
	if mask := p.rasteriser.Mask(curves, scale, r.Shift, r.Outline); mask != nil {
		return mask
	}
	if r.Outline > 0 {
		return nil
	}
	return paintPicture(face, glyph, float64(scale), float64(r.Shift))
}

// paintPicture scales a glyph that is stored as a PNG, as colour emoji are.
// It returns nil for any other.
func paintPicture(face *font.Face, glyph font.GID, scale, shift float64) image.Image {
	const longest = 2048
	bitmap, _ := face.GlyphDataBitmap(glyph)
	config, err := png.DecodeConfig(bytes.NewReader(bitmap.Data))
	if err != nil || max(config.Width, config.Height) > longest {
		return nil
	}
	extents, _ := face.GlyphExtents(glyph)
	left, top := float64(extents.XBearing)*scale+shift, -float64(extents.YBearing)*scale
	width, height := float64(extents.Width)*scale, -float64(extents.Height)*scale
	stored, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil || min(width, height) <= 0 || max(width, height) > longest {
		return nil
	}
	bounds := image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(left+width)), int(math.Ceil(top+height)))
	picture := image.NewRGBA(bounds.Inset(-1))
	fit := f64.Aff3{width / float64(config.Width), 0, left, 0, height / float64(config.Height), top}
	draw.BiLinear.Transform(picture, fit, stored, stored.Bounds(), draw.Src, nil)
	return picture
}
