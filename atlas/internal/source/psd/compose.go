package psd

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// passThrough is the mode of a group whose members blend with what lies below it.
const passThrough = "pass"

// modeKeys has Photoshop's name for each blend mode.
var modeKeys = []string{
	blend.Normal: "norm", blend.Multiply: "mul ", blend.Screen: "scrn", blend.Overlay: "over", blend.Darken: "dark", blend.Lighten: "lite",
	blend.Dodge: "div ", blend.Burn: "idiv", blend.HardLight: "hLit", blend.SoftLight: "sLit", blend.Difference: "diff",
	blend.Exclusion: "smud", blend.Hue: "hue ", blend.Saturation: "sat ", blend.Colorize: "colr", blend.Luminosity: "lum ",
	blend.Addition: "lddg", blend.Subtract: "fsub", blend.Divide: "fdiv", blend.LinearBurn: "lbrn", blend.VividLight: "vLit",
	blend.LinearLight: "lLit", blend.PinLight: "pLit", blend.HardMix: "hMix", blend.DarkerColor: "dkCl", blend.LighterColor: "lgCl",
}

func (l *layer) mixer() blend.Mixer {
	return blend.Mode(max(slices.Index(modeKeys, l.mode), 0)).Mixer()
}

// A Layer is a visible layer or group that lies in no group.
type Layer struct {
	Name string
	// Painted holds all of the layer's pixels. It may overhang the canvas.
	Painted image.Rectangle
	// Render overwrites any part of the canvas with the layer alone.
	Render func(canvas *image.NRGBA) error
}

// Layers returns them from the bottom. A flattened file has none.
func (f *File) Layers() (layers []Layer, err error) {
	top, err := f.readLayers()
	if err != nil {
		return nil, err
	}
	c := newComposer(f)
	for _, l := range top {
		if !l.hidden {
			layers = append(layers, Layer{l.name, l.extent(), func(canvas *image.NRGBA) error { return c.drawAlone(canvas, l) }})
		}
	}
	if len(layers) == 0 && len(top) > 0 {
		return nil, badfile.ErrAllHidden
	}
	return layers, nil
}

// flatten stands in for a merged picture that was not saved.
func (f *File) flatten(canvas *image.NRGBA) error {
	top, err := f.readLayers()
	if err != nil {
		return err
	}
	if len(top) == 0 {
		return badfile.Damaged("it holds no picture")
	}
	clear(canvas.Pix)
	if err := newComposer(f).drawAll(canvas, top); err != nil {
		return fmt.Errorf(`%w, or save the file with "Maximize Compatibility"`, err)
	}
	return nil
}

// A composer draws layers as the editor does.
type composer struct {
	*File
	// work is how many pixels may still be unpacked or blended, and room how many may still be held at once.
	work, room int64
}

func newComposer(f *File) *composer { return &composer{f, limit.LayerPixels, 2 * limit.ImagePixels} }

func pixelsIn(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

var errTooLarge = errors.New("its layers are over the limit for one file; merge some or split it")

// newPicture returns a clear one, which the caller frees.
func (c *composer) newPicture(r image.Rectangle) (*image.NRGBA, error) {
	c.work, c.room = c.work-pixelsIn(r), c.room-pixelsIn(r)
	if c.work < 0 || c.room < 0 {
		return nil, errTooLarge
	}
	return image.NewNRGBA(r), nil
}

func (c *composer) free(m *image.NRGBA) { c.room += pixelsIn(m.Rect) }

// drawAlone draws a layer with nothing below it, and only as far as its base shows it.
func (c *composer) drawAlone(canvas *image.NRGBA, l *layer) error {
	clear(canvas.Pix)
	if err := c.draw(canvas, l, nil); err != nil || l.base == nil {
		return err
	}
	base, err := c.newPicture(canvas.Rect)
	if err != nil {
		return err
	}
	defer c.free(base)
	err = c.draw(base, l.base, nil)
	for i := 3; i < len(canvas.Pix); i += 4 {
		canvas.Pix[i] = byte(blend.Mul(int32(canvas.Pix[i]), int32(base.Pix[i])))
	}
	return err
}

func (c *composer) drawAll(dst *image.NRGBA, layers []*layer) error {
	for len(layers) > 0 {
		n := 1
		for n < len(layers) && layers[n].base == layers[0] {
			n++
		}
		clipped := slices.DeleteFunc(slices.Clone(layers[1:n]), func(l *layer) bool { return l.hidden })
		if !layers[0].hidden {
			if err := c.draw(dst, layers[0], clipped); err != nil {
				return err
			}
		}
		layers = layers[n:]
	}
	return nil
}

// check refuses a layer that this package would not draw as the editor does.
func (c *composer) check(l *layer, hasClipped bool) error {
	// In these modes a layer's fill weakens the effect in a way of its own.
	special := []string{"div ", "idiv", "lddg", "lbrn", "vLit", "lLit", "hMix", "diff"}
	feature := l.feature
	switch {
	case l.mode == "diss":
		feature = "the Dissolve mode"
	case l.mode != passThrough && !slices.Contains(modeKeys, l.mode):
		feature = fmt.Sprintf("the blend mode %q", l.mode)
	case l.fill < 255 && (hasClipped || slices.Contains(special, l.mode)):
		feature = "a Fill under 100% with its blend mode or clipping"
	case l.apart && hasClipped:
		feature = "clipped layers that do not blend as a group"
	case c.mode == cmykMode && l.mode != passThrough && l.mode != "norm":
		feature = "a blend mode in CMYK"
	case feature == "":
		return nil
	}
	return fmt.Errorf("layer %q uses %s, which atlaspack cannot compose; rasterize, merge or hide the layer", l.name, feature)
}

// draw lays a layer on dst, together with those that are clipped to it.
func (c *composer) draw(dst *image.NRGBA, l *layer, clipped []*layer) error {
	through := l.isGroup() && l.mode == passThrough && len(clipped) == 0
	var below *image.NRGBA
	if through {
		below = dst
	}
	m, err := c.picture(l, len(clipped) > 0, dst.Rect, below)
	if err != nil {
		return err
	}
	defer c.free(m)
	for _, upper := range clipped {
		if err := c.drawClipped(m, upper); err != nil {
			return err
		}
	}
	mixer := l.mixer()
	if through {
		return c.apply(dst, m, l, crossfade)
	}
	return c.apply(dst, m, l, func(below, above blend.Color, strength int32) blend.Color {
		return mixer.Over(below, fade(above, strength))
	})
}

// drawClipped recolours base with a layer, and keeps its alpha.
func (c *composer) drawClipped(base *image.NRGBA, l *layer) error {
	m, err := c.picture(l, false, base.Rect, nil)
	if err != nil {
		return err
	}
	defer c.free(m)
	mixer := l.mixer()
	return c.apply(base, m, l, func(below, above blend.Color, strength int32) blend.Color {
		return mixer.Over(below.WithAlpha(255), fade(above, strength)).WithAlpha(below.A())
	})
}

// picture returns a layer's content inside area, before its mask and opacity.
// A group's members are drawn on a copy of below, if there is one.
func (c *composer) picture(l *layer, hasClipped bool, area image.Rectangle, below *image.NRGBA) (*image.NRGBA, error) {
	if err := c.check(l, hasClipped); err != nil {
		return nil, err
	}
	m, err := c.newPicture(area.Intersect(l.extent()))
	switch {
	case err != nil:
		return nil, err
	case l.isGroup():
		if below != nil {
			pixel.Blit(m, below.Rect.Min, below, pixel.NoTurn)
		}
		return m, c.drawAll(m, l.members)
	case m.Rect.Empty():
		return m, nil
	}
	channels := make([]*channel, 1+c.colorChannels())
	for i := range channels {
		if channels[i], err = c.open(l, i+alphaChannel, l.bounds); err != nil {
			return nil, err
		}
	}
	return m, c.paint(m, l.bounds, channels[1:], channels[0])
}

// extent returns the bounds of a layer, or of a group's visible members.
func (l *layer) extent() (r image.Rectangle) {
	if !l.isGroup() {
		return l.bounds
	}
	for _, member := range l.members {
		if !member.hidden {
			r = r.Union(member.extent())
		}
	}
	return r
}

// open returns nil for a channel that a layer lacks.
func (c *composer) open(l *layer, number int, stored image.Rectangle) (*channel, error) {
	if l.channels[number] == nil || stored.Empty() {
		return nil, nil
	}
	if err := limit.CheckImage(stored.Dx(), stored.Dy()); err != nil {
		return nil, fmt.Errorf("layer %q: %w", l.name, err)
	}
	c.work -= pixelsIn(stored) / 4
	channels, err := c.openChannels(l.channels[number], 1, 1, stored.Dx(), stored.Dy())
	if err != nil {
		return nil, err
	}
	return channels[0], nil
}
