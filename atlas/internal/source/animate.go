package source

import (
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A patch is one step of a GIF, APNG or WebP animation: a picture drawn on
// part of what the steps before it left.
type patch struct {
	area     image.Rectangle
	duration time.Duration
	disposal disposal
	draw     func(canvas *image.NRGBA) error
}

// A disposal is what becomes of a patch after it is shown.
type disposal int

const (
	keepPatch disposal = iota
	clearPatch
	undoPatch
)

// animate returns a whole frame for each patch.
func (d *Decoder) animate(size image.Point, patches []patch, repeat int) (Art, error) {
	frames, err := d.newFrames(size, paintedAreas(patches)...)
	if err != nil {
		return Art{}, err
	}
	// Each frame starts as base, with one area cleared.
	base, cleared := &image.NRGBA{}, image.Rectangle{}
	for i, p := range patches {
		canvas := frames[i].sparse.Part
		if base.Rect != canvas.Rect {
			clear(canvas.Pix)
		}
		pixel.Blit(canvas, base.Rect.Min, base, pixel.NoTurn)
		for part, y := pixel.Sub(canvas, cleared), 0; y < part.Rect.Dy(); y++ {
			clear(pixel.Row(part, part.Rect.Min.Y+y))
		}
		if err := p.draw(canvas); err != nil {
			return Art{}, err
		}
		frames[i].Duration = min(p.duration, limit.FrameDuration)
		switch p.disposal {
		case keepPatch:
			base, cleared = canvas, image.Rectangle{}
		case clearPatch:
			base, cleared = canvas, p.area
		case undoPatch:
		}
	}
	return Art{Frames: frames, Repeat: min(repeat, limit.Repeat)}, nil
}

// paintedAreas returns, for each patch, a rectangle that holds it and all that
// the earlier ones have left.
func paintedAreas(patches []patch) []image.Rectangle {
	areas := make([]image.Rectangle, len(patches))
	var left image.Rectangle
	for i, p := range patches {
		areas[i] = left.Union(p.area)
		switch {
		case p.disposal == keepPatch:
			left = areas[i]
		case p.disposal == clearPatch && left.In(p.area):
			left = image.Rectangle{}
		}
	}
	return areas
}

// place puts m at a point inside the canvas, over what is there or in its place.
func place(canvas *image.NRGBA, at image.Point, m *image.NRGBA, over bool) {
	if !over {
		pixel.Blit(canvas, at, m, pixel.NoTurn)
		return
	}
	for y := range m.Rect.Dy() {
		src, dst := pixel.Row(m, y), canvas.Pix[canvas.PixOffset(at.X, at.Y+y):]
		for ; len(src) >= 4; src, dst = src[4:], dst[4:] {
			switch s, d := (*[4]byte)(src), (*[4]byte)(dst); {
			case s[3] == 0:
			case s[3] == 255 || d[3] == 0:
				*d = *s
			default:
				blendOver(d, s)
			}
		}
	}
}

func blendOver(dst, src *[4]byte) {
	above, below := uint32(src[3])*255, uint32(dst[3])*uint32(255-src[3])
	sum := above + below
	for i := range 3 {
		dst[i] = byte((uint32(src[i])*above + uint32(dst[i])*below + sum/2) / sum)
	}
	dst[3] = byte((sum + 127) / 255)
}
