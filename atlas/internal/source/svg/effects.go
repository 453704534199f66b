package svg

import (
	"cmp"

	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

var blendModes = [...]string{
	blend.Normal: "normal", blend.Multiply: "multiply", blend.Screen: "screen", blend.Overlay: "overlay",
	blend.Darken: "darken", blend.Lighten: "lighten", blend.Dodge: "color-dodge", blend.Burn: "color-burn",
	blend.HardLight: "hard-light", blend.SoftLight: "soft-light", blend.Difference: "difference", blend.Exclusion: "exclusion",
	blend.Hue: "hue", blend.Saturation: "saturation", blend.Colorize: "color", blend.Luminosity: "luminosity",
}

func (b *builder) blendMode(e *element, name string) blend.Mode {
	for mode, known := range blendModes {
		if name == known {
			return blend.Mode(mode)
		}
	}
	b.refuse(e, "the blend mode "+name)
	return blend.Normal
}

// addEffects gives an element's node its clip path, mask, filter, opacity and
// blend mode. The box is the element's, in its own coordinates.
func (b *builder) addEffects(p *part, e *element, c context, box vector.Rect) {
	if clip := b.target(e, c, clipPath, "clipPath"); clip != nil {
		p.Masks = append(p.Masks, scene.Mask{Content: b.clip(clip, c, box)})
	}
	if c.clipping {
		return
	}
	if m := b.target(e, c, mask, "mask"); m != nil {
		p.Masks = append(p.Masks, scene.Mask{Content: b.mask(m, c, box), Luminance: !b.styleOf(m).is(maskType, "alpha")})
	}
	if f := b.target(e, c, filter, "filter"); f != nil {
		p.Filter = b.filter(f, c, box)
	}
	p.Opacity, p.Mode = b.fraction(e, c.values[opacity]), b.blendMode(e, c.values[blendMode])
	p.Isolated = p.blends && (c.is(isolation, "isolate") || p.Opacity < 1)
	p.blends = p.blends && !p.Isolated || p.Mode != blend.Normal
}

// contentOf returns the children of a clip path or mask, drawn in the given space.
func (b *builder) contentOf(e *element, in space) *scene.Node {
	in.style, in.toRoot = b.styleOf(e), in.toRoot.After(in.toUser)
	if content := b.group(e.children, in.context); content.Node != nil {
		return scene.Group(vector.Identity(), scene.Group(in.toUser, content.Node))
	}
	return scene.Group(vector.Identity())
}

func (b *builder) clip(e *element, c context, box vector.Rect) *scene.Node {
	if !b.enter(e) {
		return scene.Group(vector.Identity())
	}
	defer b.leave(e)
	c.style, c.clipping = b.styleOf(e), true
	in := spaceOf(e.attr("clipPathUnits"), c, box)
	in.toUser = b.transform(e, c.values[transform]).After(in.toUser)
	clip := part{Node: b.contentOf(e, in)}
	b.addEffects(&clip, e, c, box)
	return clip.Node
}

func (b *builder) mask(e *element, c context, box vector.Rect) *scene.Node {
	if !b.enter(e) {
		return scene.Group(vector.Identity())
	}
	defer b.leave(e)
	content := b.contentOf(e, spaceOf(e.attr("maskContentUnits"), c, box))
	content.ClipTo(b.region(e, spaceOf(cmp.Or(e.attr("maskUnits"), boxSpace), c, box), "-10%", "120%"))
	return content
}
